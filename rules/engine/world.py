"""The world: everything that is true in one campaign at one moment."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from rules.engine.entity import Entity
from rules.engine.seat import Seat
from rules.engine.shelves import EMPTY, E, Memos, Shelf, Shelves
from rules.engine.stamps import Kinds, Stamps, kinds_of


@dataclass(frozen=True)
class Change:
    """One entity before and after. It was created if `before` is None, removed if `after` is."""

    before: Entity | None
    after: Entity | None

    @property
    def entity(self) -> Entity:
        entity = self.after or self.before
        assert entity is not None
        return entity

    def reversed(self) -> "Change":
        return Change(self.after, self.before)


Lens = Callable[["World", Seat], Iterable[Entity]]
"""Yields what one seat is shown of one kind. A kind with no lens is shown to nobody."""


class Look(NamedTuple):
    """What one view has seen so far. It does not keep that world alive."""

    world: Mapping[str, object]
    """The world's stamps."""
    shelves: dict[str, Shelf]
    stamps: dict[str, object]
    sources: dict[str, Kinds]
    """For each shelf, the kinds in the world that it was made from."""

    def carried_to(self, world: "World") -> "Look":
        """With only those shelves that cannot have changed."""
        stirred = world.stirred_since(self.world)
        # A source is noted first and copied last, since another thread may still be looking.
        look = Look(world.stamps, self.shelves.copy(), self.stamps.copy(), self.sources.copy())
        for kind in [kind for kind, sources in look.sources.items() if sources & stirred]:
            look.shelves.pop(kind, None)
            look.stamps.pop(kind, None)
        return look


@dataclass(eq=False)
class Viewer:
    """One point of view through all versions of a world. As a key, it is quick to look up."""

    seat: Seat
    memos: Memos = field(default_factory=Memos)
    last: Look = field(default_factory=lambda: Look({}, {}, {}, {}))


class World(Shelves):
    """Immutable. A changed world shares its untouched shelves, and its memos, with the old one."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._stock(None, entities, ())

    def _stock(self, old: "World | None", put: Iterable[Entity], gone: Iterable[Entity]) -> None:
        shelves: dict[str, Shelf] = old._shelves if old is not None else {}
        fresh = _restocked(shelves, put, gone)
        self._shelves: dict[str, Shelf] = {**shelves, **fresh}
        self.stamps: dict[str, object] = {
            **(old.stamps if old is not None else {}),
            **{kind: shelf.stamp for kind, shelf in fresh.items()},
        }
        super().__init__(
            old._memos if old is not None else Memos(),
            Stamps(lambda kind: EMPTY.stamp, self.stamps),
        )
        self.viewers: dict[Seat, Viewer] = old.viewers if old is not None else {}
        self.views: dict[Entity, Shelves] = {}
        self._last_stirred: tuple[object, Kinds] = (None, 0)

    def stirred_since(self, stamps: Mapping[str, object]) -> Kinds:
        """Most views come from the same earlier world, so the last answer is kept."""
        asked, stirred = self._last_stirred
        if asked is not stamps:
            stirred = kinds_of([kind for kind, _ in self.stamps.items() ^ stamps.items()])
            self._last_stirred = (stamps, stirred)
        return stirred

    def through(self, lens: Lens, viewer: Viewer) -> tuple[Shelf, Kinds]:
        memo = self._memo(_through, (lens, viewer))
        return memo.result, memo.kinds

    def seen_through(self, lens: Callable[["World", Seat], Iterable[E]], seat: Seat) -> Iterable[E]:
        """For one lens that builds on another, which is then worked out only once."""
        shelf = self.recall(_through, lens, self.viewer_of(seat))
        return cast("Iterable[E]", shelf.by_id.values())

    def viewer_of(self, seat: Seat) -> Viewer:
        return self.viewers.get(seat) or self.viewers.setdefault(seat, Viewer(seat))

    def shelf(self, kind: str) -> Shelf:
        return self._shelves.get(kind, EMPTY)

    def changed(self, put: Iterable[Entity] = (), removed: Iterable[Entity] = ()) -> "World":
        world = object.__new__(World)
        world._stock(self, put, removed)
        return world

    def after(self, changes: Iterable[Change]) -> "World":
        changes = list(changes)
        return self.changed(
            put=[change.after for change in changes if change.after],
            removed=[change.entity for change in changes if change.after is None],
        )

    def __iter__(self) -> Iterator[Entity]:
        for kind in sorted(self._shelves):
            yield from self._shelves[kind].in_order

    def __len__(self) -> int:
        return sum(len(shelf.by_id) for shelf in self._shelves.values())


def _through(world: World, lens: Lens, viewer: Viewer) -> Shelf:
    return Shelf({entity.id: entity for entity in lens(world, viewer.seat)})


def _restocked(
    shelves: Mapping[str, Shelf], put: Iterable[Entity], removed: Iterable[Entity]
) -> dict[str, Shelf]:
    touched: dict[str, dict[str, Entity]] = {}

    def copy_of(kind: str) -> dict[str, Entity]:
        if kind not in touched:
            touched[kind] = dict(shelves.get(kind, EMPTY).by_id)
        return touched[kind]

    for entity in removed:
        copy_of(entity.kind).pop(entity.id, None)
    for entity in put:
        copy_of(entity.kind)[entity.id] = entity
    return {kind: Shelf(by_id) for kind, by_id in touched.items()}
