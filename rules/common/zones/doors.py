"""Peeking through doors, propping them open and locking them."""

from typing import Literal

from rules.boards.zones.paths import is_secret
from rules.boards.zones.plan import Border, Zone
from rules.common.characters.character import Character
from rules.common.zones.memory import remember
from rules.common.zones.options import require_unpaused
from rules.common.zones.token import Token, is_in_sight
from rules.engine import Action, Command, Entities, Malformed, Play, Refusal, Seat, View


class Peek(Command):
    """Stand at a door and look into the one zone behind it, until the token moves."""

    type: Literal["peek"] = "peek"
    token: str
    border: str

    def check(self, view: View) -> None:
        token = Token.controlled(view, self.token)
        door = _door(view, self.border)
        if token.zone not in door.zones:
            raise Refusal(f"{token.name} is not at that {door.type}.")
        if reason := _why_unable(view, token):
            raise Refusal(f"{token.name} {reason}.")
        if door.locked:
            raise Refusal(f"That {door.type} is locked.")
        if door.propped:
            raise Refusal(f"That {door.type} stands open.")
        if is_secret(door):
            raise Refusal(f"Peeking would give that secret {door.type} away.")
        require_unpaused(view)
        if token.peeking == door.id:
            raise Refusal(f"{token.name} is already peeking there.")

    def as_action(self, view: View) -> Action:
        return Action(self, view.get(Token, self.token).character, "peek")

    def run(self, play: Play) -> None:
        token = play.change(play.get(Token, self.token), peeking=self.border)
        remember(play)
        _tell_of_peek(play, token, f"peeks through a {play.get(Border, self.border).type}")


class StopPeeking(Command):
    """Step back from a door."""

    type: Literal["stop_peeking"] = "stop_peeking"
    token: str

    def check(self, view: View) -> None:
        token = Token.controlled(view, self.token)
        if token.peeking is None:
            raise Refusal(f"{token.name} is not peeking.")

    def run(self, play: Play) -> None:
        _tell_of_peek(play, play.change(play.get(Token, self.token), peeking=None), "stops peeking")


class SetDoor(Command):
    """Prop a door open or shut it, from a zone beside it. The GM can also lock and unlock it.

    A secret door that is propped open is secret no longer.
    """

    type: Literal["set_door"] = "set_door"
    border: str
    state: Literal["propped", "shut", "locked"]

    def check(self, view: View) -> None:
        door = _door(view, self.border)
        if self.state == "locked":
            view.require_gm("lock a door")
        if not view.seat.is_gm:
            require_unpaused(view)
            hands = self._tokens_at_it(view)
            if not hands:
                raise Refusal(f"You are not at that {door.type}.")
            if all(_why_unable(view, token) for token in hands):
                raise Refusal(f"{hands[0].name} {_why_unable(view, hands[0])}.")
            if door.locked:
                raise Refusal(f"That {door.type} is locked.")
        if self.state == state_of(door):
            raise Refusal(f"That {door.type} is already {self.state}.")

    def as_action(self, view: View) -> Action | None:
        if view.seat.is_gm:
            return None
        return Action(self, self._tokens_at_it(view)[0].character, "door")

    def _tokens_at_it(self, view: View) -> list[Token]:
        zones = view.get(Border, self.border).zones
        return [token for token in view.recall(_own_tokens) if token.zone in zones]

    def run(self, play: Play) -> None:
        door = play.get(Border, self.border)
        play.change(
            door,
            propped=self.state == "propped",
            locked=self.state == "locked",
            secret=door.secret and self.state != "propped",
            revision=door.revision + 1,
        )
        end_blocked_peeks(play)
        remember(play)
        happens = {"propped": "is propped open", "locked": "locks"}.get(
            self.state, "unlocks" if door.locked else "shuts"
        )

        def sentence_for(seat: Seat) -> str:
            view = play.view_before(seat)
            seen = next((zone for zone in door.zones if is_in_sight(view, zone)), None)
            if seen is None or play.view(seat).find(Border, door.id) is None:
                return ""
            return f"A {door.type} in {view.get(Zone, seen).name} {happens}."

        play.tell_each(sentence_for, sound="door")


def end_blocked_peeks(play: Play) -> None:
    """A peek lasts only while there is a shut, unlocked door beside a peeker who can act."""
    for token in play.world.all(Token) if play.has_changed(Border, Character) else ():
        if door := play.world.find(Border, token.peeking):
            is_shut = door.is_door and state_of(door) == "shut" and not door.secret
            if not is_shut or token.zone not in door.zones or _why_unable(play.world, token):
                play.change(token, peeking=None)


def state_of(door: Border) -> str:
    return "locked" if door.locked else "propped" if door.propped else "shut"


def _why_unable(entities: Entities, token: Token) -> str:
    """Why a token cannot work a door, which takes both acting and moving. Empty if it can."""
    character = entities.get(Character, token.character)
    return character.why_helpless or character.why_immobile


def _own_tokens(view: View) -> tuple[Token, ...]:
    return tuple(token for token in view.all(Token) if token.mine)


def _door(view: View, id: str) -> Border:
    border = view.get(Border, id)
    if not border.is_door:
        raise Malformed("That border is not a door or hatch.")
    return border


def _tell_of_peek(play: Play, token: Token, deed: str) -> None:
    def sentence_for(seat: Seat) -> str:
        seen = play.view(seat).find(Token, token.id) or play.view_before(seat).find(Token, token.id)
        return f"{seen.name} {deed}." if seen else ""

    play.tell_each(sentence_for)
