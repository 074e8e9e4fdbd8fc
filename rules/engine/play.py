"""The draft that a command works on."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import NamedTuple, TypeVar, cast

from rules.dice.cup import Cup, Source
from rules.engine.entity import Entity
from rules.engine.entry import Entry, Past
from rules.engine.events import (
    ALL_SEEING,
    EVERYONE,
    NOBODY,
    Audience,
    Event,
    Figure,
    Mention,
    Moment,
    Post,
    Roll,
    Tone,
    Words,
)
from rules.engine.seat import GALLERY, Seat
from rules.engine.view import Rulebook, View, view_of
from rules.engine.world import Change, World

E = TypeVar("E", bound=Entity)


@dataclass(frozen=True)
class Surroundings:
    """All that the rules need from outside themselves."""

    dice: Source
    new_id: Callable[[], str]
    history: Callable[[], Iterable[Past]] = tuple
    """The campaign's undoable entries and its undos, newest first."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Every seat's name by id, removed seats included."""
    entry: Callable[[int], Entry | None] = lambda seq: None


class Happening(NamedTuple):
    """Something that other rules may be waiting for, such as that a token has entered a zone."""

    what: str
    news: str
    """It in a sentence, for the GM."""
    which: tuple[str, ...] = ()
    """What it happened to, such as the zone's id or the turn's number."""
    is_open: bool = True
    """Whether every seat knows of it."""


class Subcommand(NamedTuple):
    """One of several commands that were played as one."""

    type: str
    before: World
    after: World


class Play:
    """Collects one command's changes and events. Nothing is real until the caller stores them."""

    def __init__(
        self, system: Rulebook, world: World, seat: Seat, outside: Surroundings, dice: Cup
    ) -> None:
        self.system = system
        self.before = world
        self.world = world
        self.seat = seat
        self.outside = outside
        self.dice = dice
        self.events: list[Event] = []
        self.created: list[Entity] = []
        self.amended: list[Entry] = []
        self.happenings: list[Happening] = []
        self.subcommands: list[Subcommand] = []
        self.is_undo = False
        """Whether this is an undo or a redo, which only restores what an entry holds."""
        self._touched: dict[str, type[Entity]] = {}
        self._taken: dict[str, Entity] = {}

    @property
    def actor(self) -> Mention:
        return Mention(seat=self.seat.id)

    @property
    def changes(self) -> tuple[Change, ...]:
        pairs = (
            Change(self.before.find(kind, id), self.world.find(kind, id))
            for id, kind in self._touched.items()
        )
        return tuple(change for change in pairs if change.before != change.after)

    def has_changed(self, *kinds: type[Entity]) -> bool:
        """Whether anything of these kinds may have changed."""
        now, before = self.world._shelves, self.before._shelves
        return any(now.get(kind.kind) is not before.get(kind.kind) for kind in kinds)

    def touched(self, kind: type[E]) -> list[E]:
        """The entities of one kind that are new or may have changed, in their usual order."""
        return [each for id in sorted(self._touched) if (each := self.world.find(kind, id))]

    def take_changes(self, kind: type[E]) -> list[tuple[E | None, E]]:
        """Each entity that has changed since this was last asked, as it was then and as it is."""
        pairs = [
            (cast("E | None", self._taken.get(each.id)) or self.before.find(kind, each.id), each)
            for each in self.touched(kind)
        ]
        self._taken.update({each.id: each for _, each in pairs})
        return [(was, each) for was, each in pairs if was != each]

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block fails, the draft goes back to how it was, and what it told is untold."""
        saved = (self.world, [*self.events], [*self.created], [*self.happenings], {**self._taken})
        try:
            yield
        except Exception:
            self.world, self.events, self.created, self.happenings, self._taken = saved
            raise

    def get(self, kind: type[E], id: str) -> E:
        return self.world.get(kind, id)

    def create(self, kind: type[E], /, **fields: object) -> E:
        id = fields["id"] if "id" in fields else self.outside.new_id()
        entity = self.put(kind.model_validate({**fields, "id": id}))
        self.created.append(entity)
        return entity

    def put(self, entity: E) -> E:
        self.apply(Change(None, entity))
        return entity

    def put_all(self, entities: Sequence[Entity]) -> None:
        """Like `put` for each, which would copy their shelf each time."""
        self._touched.update({entity.id: type(entity) for entity in entities})
        self.world = self.world.changed(put=entities)

    def change(self, entity: E, /, **fields: object) -> E:
        """Change some fields of an entity as it stands now, even if the copy in hand is older."""
        return self.put(self.get(type(entity), entity.id).but(**fields))

    def remove(self, *entities: Entity) -> None:
        """Remove entities, and every entity that requires one of them."""
        for entity in entities:
            self.apply(Change(entity, None))
            self.drop_references_to(entity)

    def drop_references_to(self, target: Entity) -> None:
        for holder, name in self.holders_of(target):
            if self.world.find(type(holder), holder.id) is None:
                continue
            if type(holder).model_fields[name].is_required():
                self.remove(holder)
            else:
                self.change(holder, **{name: None})

    def holders_of(self, *targets: Entity) -> list[tuple[Entity, str]]:
        """Each entity that refers to one of these, with the field that does."""
        ids, wanted = {each.id for each in targets}, {each.kind for each in targets}
        kinds = {kind.kind: kind for kind in self.system.kinds if wanted & {*kind.refs().values()}}
        return [
            (holder, name)
            for kind in sorted(kinds)
            for holder in self.world.all(kinds[kind])
            for name, id in holder.references()
            if id in ids
        ]

    def apply(self, change: Change) -> None:
        """Make exactly this change, leaving references to the entity as they are."""
        self._touched[change.entity.id] = type(change.entity)
        self.world = self.world.after([change])

    def take_on(self, subcommand: Subcommand, changes: Iterable[Change]) -> None:
        """Take on the changes of a command that was resolved from this draft as it stands."""
        self._touched.update({change.entity.id: type(change.entity) for change in changes})
        self.world = subcommand.after
        self.subcommands.append(subcommand)

    def note(self, what: str, news: str, *which: object, is_open: bool = True) -> None:
        """Note a `Happening`, for the steps of upkeep to read. Nobody is told."""
        self.happenings.append(Happening(what, news, tuple(map(str, which)), is_open))

    def tell(
        self,
        *sentence: Words,
        to: Audience = EVERYONE,
        kind: str = "note",
        tone: Tone = "plain",
        roll: Roll | None = None,
        post: Post | None = None,
        figure: Figure | None = None,
        about: str | None = None,
        slot: str | None = None,
        sound: str | None = None,
        concerns: Audience = NOBODY,
        moment: Moment | None = None,
    ) -> None:
        if to == NOBODY:
            return
        self.events.append(
            Event(
                kind="roll" if roll else kind,
                sentence=sentence,
                audience=to,
                tone=tone,
                roll=roll,
                post=post,
                figure=figure,
                about=about,
                slot=slot,
                sound=sound,
                concerns=concerns,
                moment=moment,
            )
        )

    def tell_each(
        self,
        sentence_for: Callable[[Seat], str],
        *,
        tone: Tone = "plain",
        sound: str | None = None,
        concerns: Audience = NOBODY,
        moment: Moment | None = None,
    ) -> None:
        """Tell each point of view its own version of a partly secret act, or nothing if empty."""
        listeners: dict[str, list[Seat]] = {}
        for seat in self.viewpoints():
            if sentence := sentence_for(seat):
                listeners.setdefault(sentence, []).append(seat)
        for sentence, seats in listeners.items():
            to = Audience.of(seats)
            self.tell(sentence, to=to, tone=tone, sound=sound, concerns=concerns, moment=moment)

    def tell_edit(
        self, edited: str, /, *sentence: Words, to: Audience = EVERYONE, about: str | None = None
    ) -> None:
        """Tell of bookkeeping, as in `tell_edit("the cast", "Ruth: agility 2 → 3.")`.

        From a GM who sees everything it is preparation, which no player is told of. A GM who
        plays a side edits in the open, like anyone else.
        """
        if self.seat.sees_all:
            to = ALL_SEEING if to.everyone or to.all_seeing else Audience(seats=(self.seat.id,))
        self.events.append(
            Event(kind="note", sentence=sentence, audience=to, edited=edited, about=about)
        )

    def viewpoints(self) -> list[Seat]:
        """Every distinct point of view in the campaign."""
        seats = (seat for seat in self.world.all(Seat) if not seat.is_spectator)
        return [*(self.system.seating(self.world, seat) for seat in seats), GALLERY]

    def view(self, seat: Seat) -> View:
        return view_of(self.system, self.world, seat)

    def view_before(self, seat: Seat) -> View:
        return view_of(self.system, self.before, seat)

    def those_who_see(self, kind: type[Entity], *ids: str) -> Audience:
        """The seats whose views hold all of these entities."""
        return Audience.of(
            seat for seat in self.viewpoints() if all(self.view(seat).find(kind, id) for id in ids)
        )


Step = Callable[[Play], None]


def consequence(step: Step) -> Step:
    """Mark a step of upkeep as one that an undo or redo skips.

    The entry being restored already holds what followed from it, so it must not follow again.
    """

    @wraps(step)
    def unless_undoing(play: Play) -> None:
        if not play.is_undo:
            step(play)

    return unless_undoing
