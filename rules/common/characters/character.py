"""What every game's character has, and who may see and change it."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count
from typing import Annotated, ClassVar, Literal, Self, TypeVar, cast

from pydantic import JsonValue

from rules.engine import (
    ALL_SEEING,
    EVERYONE,
    Audience,
    Entities,
    Entity,
    Id,
    Mark,
    Name,
    NotAllowed,
    Ref,
    Refusal,
    Seat,
    SeatRef,
    Text,
    Tone,
    Value,
    View,
    World,
    fields_of,
    merged,
)

Colour = Literal["teal", "blue", "orchid", "lime", "sand", "rose", "red"]


class Badge(Value):
    """A state that shows on a token, to anyone who sees the token."""

    state: str
    """Which state it is, such as "prone". Screens go by this, and never by the label."""
    label: str
    tone: Tone = "harm"


DEAD = Badge(state="dead", label="Dead")


class Character(Entity):
    """A game subclasses this with its sheet. A field listed nowhere below is the GM's alone."""

    kind = "character"

    public: ClassVar[tuple[str, ...]] = ("name", "seat", "npc", "colour", "portrait")
    private: ClassVar[tuple[str, ...]] = ("notes",)
    """Seen by the character's player and the GM."""
    editable: ClassVar[tuple[str, ...]] = ("name", "colour", "portrait", "notes")
    gm_editable: ClassVar[tuple[str, ...]] = ("gm_notes",)
    name_if_unseen: ClassVar[str] = ""
    """What `tell_of` calls it for a seat that cannot see it. If empty, that seat is not told."""

    name: Name
    seat: SeatRef = None
    npc: bool = False
    """One of the GM's own, whose sheet no player sees."""
    colour: Colour = "teal"
    portrait: Id | None = None
    """The name of an uploaded picture."""
    notes: Text = ""
    gm_notes: Text = ""

    mine: Mark[bool] = False

    @property
    def initials(self) -> str:
        return initials_of(self.name)

    @property
    def subtitle(self) -> str:
        """A few words that help someone choose this character."""
        return ""

    @property
    def stats(self) -> Mapping[str, int]:
        """The numbers that a dice expression can name, such as `aim`."""
        return {}

    @property
    def is_dead(self) -> bool:
        return False

    @property
    def is_creature(self) -> bool:
        """Whether anyone who looks can tell that it is no person."""
        return False

    @property
    def is_free(self) -> bool:
        return self.seat is None and not self.npc and not self.is_dead

    @property
    def in_reserve(self) -> bool:
        """Whether the game's rules skip it until somebody plays it."""
        return False

    @property
    def fights_for(self) -> str | None:
        """The key of the side whose secrets its player sees, in a campaign that has sides."""
        return None

    @property
    def why_helpless(self) -> str:
        """What keeps it from acting, such as "is dead"."""
        return ""

    @property
    def why_immobile(self) -> str:
        """What keeps its player from moving it, such as "is helpless". The GM always can."""
        return self.why_helpless

    @property
    def badges(self) -> tuple[Badge, ...]:
        return ()

    @property
    def audience(self) -> Audience:
        """Who hears about changes to the public part of this sheet."""
        return ALL_SEEING if self.npc else EVERYONE

    @property
    def confidants(self) -> Audience:
        """Who hears about changes to the private part: its player, and whoever sees all."""
        return ALL_SEEING | Audience(seats=(self.seat,) if self.seat else ())

    @property
    def players(self) -> Audience:
        """Whoever plays it, or commands its side."""
        sides = (self.fights_for,) if self.fights_for else ()
        return Audience(seats=(self.seat,) if self.seat else (), sides=sides)

    def has_secrets(self, world: World) -> bool:
        """Whether its player reads anything that other players cannot."""
        return any(getattr(self, field) for field in self.private)

    def joining(self, view: View) -> Self:
        """Adjust a sheet that this seat is adding. A game with sides gives it one, or refuses."""
        return self

    def require_editable(self, view: View, changes: Mapping[str, JsonValue], /) -> None:
        """A game overrides this where some changes cannot be made at some times."""

    def edited(self, changes: Mapping[str, JsonValue]) -> Self:
        """The sheet after an edit. A game overrides this where one field depends on another."""
        return self.model_validate(merged(fields_of(self), changes))


C = TypeVar("C", bound=Character)


class PerCharacter(Entity):
    """A kind of which each character has one at most, such as a token."""

    character: Annotated[Id, Ref("character")]

    @classmethod
    def of(cls, entities: Entities, character: str) -> Self | None:
        return cast("Self | None", entities.recall(_one_of, cls, character))


def _one_of(entities: Entities, kind: type[PerCharacter], character: str) -> PerCharacter | None:
    return entities.recall(_by_character, kind).get(character)


def _by_character(entities: Entities, kind: type[PerCharacter]) -> Mapping[str, PerCharacter]:
    """A view may show one of these without saying whose it is."""
    return {each.character: each for each in entities.all(kind) if each.shows("character")}


def initials_of(name: str) -> str:
    words = [word for word in name.split() if word.lower() != "the"] or [name]
    letters = (next((letter for letter in word if letter.isalnum()), word[0]) for word in words)
    return "".join(letters).upper()[:2]


def shown_characters(world: World, seat: Seat) -> Iterator[Character]:
    for character in world.all(Character):
        mine = character.seat == seat.id
        if seat.sees_all or mine or not character.npc:
            yield _shown(character, seat.sees_all, mine)


@lru_cache(maxsize=2_048)
def _shown(character: Character, whole: bool, mine: bool) -> Character:
    """Cached, so that seats share copies, and editing one sheet does not rebuild the others."""
    if whole:
        return character.showing_all(mine=mine)
    return character.showing((*character.public, *(character.private if mine else ())), mine=mine)


def in_control(view: View, character: Character) -> bool:
    return character.mine or view.seat.is_gm


def controlled(view: View, kind: type[C], id: str) -> C:
    """A character that this seat may act for."""
    character = view.get(kind, id)
    if not in_control(view, character):
        raise NotAllowed(f"You do not play {character.name}.")
    return character


def require_alive(character: Character) -> None:
    if character.is_dead:
        raise Refusal(f"{character.name} is dead.")


def unused_name(entities: Entities, name: str) -> str:
    """The name itself if no character has it, or else a numbered one, such as "Crawler 2"."""
    return first_unused(name, {character.name for character in entities.all(Character)})


def first_unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name[:70]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def by_name(view: View) -> list[Character]:
    return sorted(view.all(Character), key=lambda character: character.name.casefold())
