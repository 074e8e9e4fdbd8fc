"""Peeking through doors, propping them open and locking them."""

from typing import Literal

from rules.boards.zones.plan import Border, Zone
from rules.common.zones.memory import remember
from rules.common.zones.token import Token, controlled_token
from rules.engine.command import Command
from rules.engine.play import Play
from rules.engine.refusals import Malformed, Refusal
from rules.engine.seat import Seat
from rules.engine.view import View


class Peek(Command):
    """Stand at a door and look into the one zone behind it, until the token moves."""

    type: Literal["peek"] = "peek"
    token: str
    border: str

    def check(self, view: View) -> None:
        token = controlled_token(view, self.token)
        door = _door(view, self.border)
        if token.zone not in door.zones:
            raise Refusal(f"{token.name} is not at that {door.type}.")
        if door.locked:
            raise Refusal(f"That {door.type} is locked.")
        if door.propped:
            raise Refusal(f"That {door.type} stands open.")
        if token.peeking == door.id:
            raise Refusal(f"{token.name} is already peeking there.")

    def run(self, play: Play) -> None:
        token = play.change(play.get(Token, self.token), peeking=self.border)
        remember(play)
        _tell_of(play, token, f"peeks through a {play.get(Border, self.border).type}")


class StopPeeking(Command):
    """Step back from a door."""

    type: Literal["stop_peeking"] = "stop_peeking"
    token: str

    def check(self, view: View) -> None:
        token = controlled_token(view, self.token)
        if token.peeking is None:
            raise Refusal(f"{token.name} is not peeking.")

    def run(self, play: Play) -> None:
        _tell_of(play, play.change(play.get(Token, self.token), peeking=None), "stops peeking")


class SetDoor(Command):
    """Prop a door open or shut it, from a zone beside it. The GM can also lock and unlock it."""

    type: Literal["set_door"] = "set_door"
    border: str
    state: Literal["propped", "shut", "locked"]

    def check(self, view: View) -> None:
        door = _door(view, self.border)
        if self.state == "locked":
            view.require_gm("lock a door")
        if not view.seat.is_gm:
            if not any(token.mine and token.zone in door.zones for token in view.all(Token)):
                raise Refusal(f"You are not at that {door.type}.")
            if door.locked:
                raise Refusal(f"That {door.type} is locked.")
        if self.state == state_of(door):
            raise Refusal(f"That {door.type} is already {self.state}.")

    def run(self, play: Play) -> None:
        door = play.get(Border, self.border)
        play.change(
            door,
            propped=self.state == "propped",
            locked=self.state == "locked",
            revision=door.revision + 1,
        )
        for token in play.world.all(Token):
            if token.peeking == door.id:
                play.change(token, peeking=None)
        remember(play)
        happens = {"propped": "is propped open", "locked": "locks"}.get(
            self.state, "unlocks" if door.locked else "shuts"
        )

        def sentence_for(seat: Seat) -> str:
            sides = (play.view_before(seat).find(Zone, zone) for zone in door.zones)
            seen = next((zone for zone in sides if zone and zone.in_sight), None)
            return f"A {door.type} in {seen.name} {happens}." if seen else ""

        play.tell_each(sentence_for)


def state_of(door: Border) -> str:
    return "locked" if door.locked else "propped" if door.propped else "shut"


def _door(view: View, id: str) -> Border:
    border = view.get(Border, id)
    if not border.is_door:
        raise Malformed("That border is not a door or hatch.")
    return border


def _tell_of(play: Play, token: Token, deed: str) -> None:
    def sentence_for(seat: Seat) -> str:
        seen = play.view(seat).find(Token, token.id) or play.view_before(seat).find(Token, token.id)
        return f"{seen.name} {deed}." if seen else ""

    play.tell_each(sentence_for)
