"""What tokens have in common, whether they stand in zones or on open ground."""

from abc import abstractmethod
from typing import Literal, NamedTuple, Self

from rules.common.characters.character import Badge, Character, PerCharacter
from rules.engine import ALL_SEEING, Command, Json, Mark, NotAllowed, Play, View


class BaseToken(PerCharacter):
    """A character on a board. Each kind of board subclasses this to say where it stands."""

    kind = "token"

    hidden: bool = False
    """Unseen even in plain view, by all but its own player or side."""
    name: Mark[str] = ""
    colour: Mark[str] = ""
    portrait: Mark[str | None] = None
    badges: Mark[tuple[Badge, ...]] = ()
    mine: Mark[bool] = False

    @classmethod
    def controlled(cls, view: View, id: str) -> Self:
        """The token with this id, or a refusal if the seat may not act for it."""
        token = view.get(cls, id)
        if not token.is_controlled(view):
            raise NotAllowed(f"You do not play {token.name}.")
        return token

    def place_name(self, view: View) -> str:
        return "On the map"

    def is_controlled(self, view: View) -> bool:
        return self.mine or view.seat.sees_all


class BasePlaceToken(Command):
    """Each kind of board adds a field for the place, and says who may put a token there."""

    type: Literal["place_token"] = "place_token"
    character: str


class Destination(NamedTuple):
    """Somewhere on a board."""

    title: str
    """As in "in Galley"."""
    fields: Json
    """What says so in a command."""


class Newcomer(Command):
    """Makes one of the GM's characters. Each kind of board adds an optional place for it."""

    @classmethod
    @abstractmethod
    def destination(cls, view: View, pick: str) -> Destination:
        """The place that a pick on the board stands for."""

    @abstractmethod
    def check_place(self, view: View) -> None: ...

    @abstractmethod
    def place(self, play: Play, character: str) -> None: ...


class BaseRemoveToken(Command):
    """Each kind of board says who may remove a token, and tells those who see it go."""

    type: Literal["remove_token"] = "remove_token"
    token: str

    def run(self, play: Play) -> None:
        play.remove(play.get(BaseToken, self.token))


def set_hidden(play: Play, token: str, hidden: bool) -> None:
    changed = play.change(play.get(BaseToken, token), hidden=hidden)
    name = play.get(Character, changed.character).name
    play.tell_edit(
        "the map", f"{name} is {'hidden' if hidden else 'no longer hidden'}.", to=ALL_SEEING
    )
