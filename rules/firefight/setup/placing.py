"""Putting tokens on the ground, hiding them and taking them off, none of which is an action."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field, TypeAdapter, ValidationError

from rules.boards.ground.geometry import Point
from rules.common.characters.character import controlled
from rules.common.telling import tell_of
from rules.common.tokens import BasePlaceToken, BaseRemoveToken, Destination, Newcomer, set_hidden
from rules.engine import Command, Comparison, NotFound, Play, Reveal, View
from rules.firefight.fight import Fight
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Place, Token
from rules.firefight.ground.rulings import require_referee
from rules.firefight.ground.threats import leave_position
from rules.firefight.movement.moves import require_footing, require_room
from rules.firefight.turn.phases import require_no_question

PLACE: TypeAdapter[Point] = TypeAdapter(Place)
HIDDEN = Field(default=False, description="Unseen by its enemies until it fires (GM).")


def point_in(pick: str) -> Point | None:
    """The point that a pick on the board stands for, if it is one."""
    try:
        return PLACE.validate_python(pick.split(","))
    except ValidationError:
        return None


def describe_token(views: Comparison, shown: Token) -> Iterator[Reveal]:
    """Enemies come into sight all through a fight, so only one that was hidden is a secret."""
    true = views.truth.find(Token, shown.id)
    if not shown.shows("character") and views.before.find(Token, shown.id) is None:
        yield Reveal(shown.name, secret=true is not None and true.hidden)


class PlaceToken(BasePlaceToken):
    """Stand a character anywhere, drawing no fire. During a fight, only the GM can."""

    warns = "of anything"

    at: Place
    hidden: bool = HIDDEN

    def check(self, view: View) -> None:
        controlled(view, Fighter, self.character)
        _require_placeable(view, Token.of(view, self.character), self.at, self.hidden)

    def run(self, play: Play) -> None:
        if token := Token.of(play.world, self.character):
            leave_position(play, token)
            hidden = token.hidden or self.hidden
            play.change(token, at=self.at, hidden=hidden, actions=token.actions + 1)
        else:
            facing = 180 if play.get(Fighter, self.character).side == "red" else 0
            token = play.create(
                Token, character=self.character, at=self.at, facing=facing, hidden=self.hidden
            )
        tell_of(play, token, "takes up a position.")


class NewcomerToGround(Newcomer):
    warns = "of anything"

    at: Place | None = None
    hidden: bool = HIDDEN

    @classmethod
    def destination(cls, view: View, pick: str) -> Destination:
        if (point := point_in(pick)) is None:
            raise NotFound("There is no such point on the ground.")
        _require_placeable(view, None, point, hidden=False)
        return Destination(f"at {point[0]:g} m east, {point[1]:g} m south", {"at": [*point]})

    def check_place(self, view: View) -> None:
        if self.at:
            _require_placeable(view, None, self.at, self.hidden)

    def place(self, play: Play, character: str) -> None:
        if self.at:
            PlaceToken(character=character, at=self.at, hidden=self.hidden).run(play)


class RemoveToken(BaseRemoveToken):
    """Take a token off the ground, keeping its character. During a fight, only the GM can."""

    def check(self, view: View) -> None:
        Token.controlled(view, self.token)
        _require_referee_in_fight(view, "take a token off the ground")

    def run(self, play: Play) -> None:
        tell_of(play, play.get(Token, self.token), "leaves the ground.")
        super().run(play)


class HideToken(Command):
    """Hide a token from its enemies wherever it stands, until it fires, or show it again (GM)."""

    type: Literal["hide_token"] = "hide_token"
    token: str
    hidden: bool = True

    def check(self, view: View) -> None:
        view.get(Token, self.token)
        require_referee(view, "hide a token")

    def run(self, play: Play) -> None:
        set_hidden(play, self.token, self.hidden)


def _require_placeable(view: View, token: Token | None, at: Point, hidden: bool) -> None:
    _require_referee_in_fight(view, "place a token")
    if hidden:
        require_referee(view, "hide a token")
    require_footing(view, at)
    require_room(view, token, at)


def _require_referee_in_fight(view: View, deed: str) -> None:
    if view.the(Fight).on:
        require_referee(view, f"{deed} during a fight")
        require_no_question(view)
