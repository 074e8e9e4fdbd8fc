"""Putting tokens on the ground, hiding them and taking them off, none of which is an action."""

from collections.abc import Iterator
from typing import Literal

from rules.common.characters.character import controlled
from rules.engine import ALL_SEEING, Command, Comparison, Play, Reveal, View
from rules.firefight.fight import Fight
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import tell_of, truth
from rules.firefight.ground.pieces import Place, Token, token_of
from rules.firefight.ground.rulings import require_referee
from rules.firefight.ground.threats import leave_position
from rules.firefight.movement.moves import require_footing, require_room
from rules.firefight.turn.phases import ordered, require_no_question


def describe_token(views: Comparison, shown: Token) -> Iterator[Reveal]:
    """Enemies come into sight all through a fight, so only one that was hidden is a secret."""
    true = views.truth.find(Token, shown.id)
    if not shown.shows("character") and views.before.find(Token, shown.id) is None:
        yield Reveal(shown.name, secret=true is not None and true.hidden)


class PlaceToken(Command):
    """Stand a character anywhere, drawing no fire. During a fight, only the GM can."""

    warns = "of anything"

    type: Literal["place_token"] = "place_token"
    character: str
    at: Place

    def check(self, view: View) -> None:
        controlled(view, Fighter, self.character)
        _require_free_hand(view, "place a token")
        require_footing(view, self.at)
        require_room(view, token_of(view, self.character), self.at)

    def run(self, play: Play) -> None:
        if token := token_of(play.world, self.character):
            leave_position(play, token)
            play.change(token, at=self.at, actions=token.actions + 1)
        else:
            facing = 180 if play.get(Fighter, self.character).side == "red" else 0
            token = play.create(Token, character=self.character, at=self.at, facing=facing)
        tell_of(play, truth(play).get(Token, token.id), "takes up a position")


class RemoveToken(Command):
    """Take a token off the ground, keeping its character. During a fight, only the GM can."""

    type: Literal["remove_token"] = "remove_token"
    token: str

    def check(self, view: View) -> None:
        ordered(view, self.token)
        _require_free_hand(view, "take a token off the ground")

    def run(self, play: Play) -> None:
        token = truth(play).get(Token, self.token)
        tell_of(play, token, "leaves the ground")
        play.remove(play.get(Token, token.id))


class HideToken(Command):
    """Hide a token from its enemies wherever it stands, until it fires, or show it again (GM)."""

    type: Literal["hide_token"] = "hide_token"
    token: str
    hidden: bool = True

    def check(self, view: View) -> None:
        view.get(Token, self.token)
        require_referee(view, "hide a token")

    def run(self, play: Play) -> None:
        play.change(play.get(Token, self.token), hidden=self.hidden)
        name = truth(play).get(Token, self.token).name
        play.tell(f"{name} is {'hidden' if self.hidden else 'no longer hidden'}.", to=ALL_SEEING)


def _require_free_hand(view: View, deed: str) -> None:
    if view.the(Fight).on:
        require_referee(view, f"{deed} during a fight")
        require_no_question(view)
