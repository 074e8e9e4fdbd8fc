"""Moving tokens: a player along a path that they know, and the GM anywhere.

Every way of moving comes down to `MoveToken`, so a game's action rules apply to them all.
"""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.boards.zones.paths import Step, is_secret, shortest_path
from rules.boards.zones.plan import Zone, ways_of
from rules.common.characters.character import Character
from rules.common.wording import counted, listed
from rules.common.zones.entering import note_entry
from rules.common.zones.memory import remember
from rules.common.zones.options import require_unpaused
from rules.common.zones.sightings import tell_of_move
from rules.common.zones.token import Token
from rules.engine import (
    ALL_SEEING,
    Action,
    Audience,
    Command,
    NotFound,
    Play,
    Preview,
    Reckoning,
    Refusal,
    View,
    World,
    run_command,
)


class MoveToken(Command):
    """Move a token by the shortest way that its player knows. The GM moves any straight there.

    A player's move stops early where something new comes into sight, at a door that turns out to
    be locked, and in a cluttered or cramped zone.
    """

    type: Literal["move_token"] = "move_token"
    token: str
    to: str = Field(description="A zone, or the border or link that leads to one not yet explored.")

    def check(self, view: View) -> None:
        token = Token.controlled(view, self.token)
        goal = self.goal(view, token)
        if goal == token.zone:
            raise Refusal(f"{token.name} is already there.")
        if view.seat.is_gm:
            view.get(Zone, goal)
            return
        require_unpaused(view)
        if self.path(view) is None:
            raise _no_way(view, token, goal)
        if reason := view.get(Character, token.character).why_immobile:
            raise Refusal(f"{token.name} {reason}.")

    def preview(self, view: View) -> Preview:
        path = self.path(view) or ()
        passed = listed([view.get(Zone, step.zone).name for step in path[:-1]])
        way = counted(len(path), "zone") + (passed and f", by way of {passed}")
        return Preview(reckoning=Reckoning().plus(len(path), "Zones"), summary=way if path else "")

    def as_action(self, view: View) -> Action | None:
        """When the GM moves a player's token, that is a ruling and costs nothing."""
        character = view.get(Character, view.get(Token, self.token).character)
        if view.seat.is_gm and character.seat is not None:
            return None
        return Action(self, character.id, "move", len(self.path(view) or ()) or 1)

    def path(self, view: View) -> tuple[Step, ...] | None:
        token = view.get(Token, self.token)
        return view.recall(shortest_path, token.zone, self.goal(view, token))

    def run(self, play: Play) -> None:
        token, view = play.get(Token, self.token), play.view(play.seat)
        if play.seat.is_gm:
            move_straight(play, token, self.goal(view, token))
        else:
            _walk(play, token, self.path(view) or ())

    def goal(self, view: View, token: Token) -> str:
        way = next((way for way in ways_of(view, token.zone) if way.id == self.to), None)
        return way.beyond(token.zone) if way else self.to


class GroupMove(Command):
    @abstractmethod
    def singly(self, view: View) -> tuple[Command, ...]: ...

    def run(self, play: Play) -> None:
        for single in self.singly(play.view(play.seat)):
            run_command(play, single)


def moves_to(zone: str, tokens: Iterable[Token]) -> tuple[MoveToken, ...]:
    """The party goes first, so that it is told of whatever follows it."""
    away = sorted((each for each in tokens if each.zone != zone), key=lambda each: each.npc)
    return tuple(MoveToken(token=token.id, to=zone) for token in away)


class MoveTokens(GroupMove):
    """Move several tokens straight to one zone (GM)."""

    type: Literal["move_tokens"] = "move_tokens"
    tokens: Annotated[tuple[str, ...], Field(min_length=1, max_length=200)]
    to: str

    def check(self, view: View) -> None:
        moves = self.singly(view)
        view.require_gm("move several tokens at once")
        view.get(Zone, self.to)
        if not moves:
            raise Refusal("They are all there already.")

    def singly(self, view: View) -> tuple[MoveToken, ...]:
        return moves_to(self.to, [view.get(Token, id) for id in dict.fromkeys(self.tokens)])


def move_straight(play: Play, token: Token, zone: str) -> None:
    """Put a token straight into a zone, and tell of it. No rule of the game can hold this up."""
    if token.zone != zone:
        token = play.change(token, zone=zone, peeking=None)
        note_entry(play, token)
        remember(play)
        tell_of_move(play, token)


def _walk(play: Play, token: Token, path: tuple[Step, ...]) -> None:
    worlds: list[World] = []
    reason = ""
    for step in path:
        way = next((way for way in ways_of(play.world, token.zone) if way.id == step.way.id), None)
        if way is None or is_secret(way):
            reason = "the way is gone"
            break
        reason = _reason_to_pause(play, token) if worlds else ""
        if reason := reason or (f"the next {way.type} is locked" if way.locked else ""):
            break
        token = play.change(token, zone=way.beyond(token.zone), peeking=None)
        note_entry(play, token)
        remember(play)
        worlds.append(play.world)
    if worlds:
        tell_of_move(play, token, *worlds[:-1])
    if reason:
        name = play.get(Character, token.character).name
        play.tell(f"{name} stops: {reason}.", to=ALL_SEEING | Audience(seats=(play.seat.id,)))


def _reason_to_pause(play: Play, token: Token) -> str:
    """Why its player might not want to go on from where a token has got to."""
    before, now = play.view_before(play.seat), play.view(play.seat)
    strangers = [each for each in now.all(Token) if each.npc and not before.find(Token, each.id)]
    if strangers or len(now.all(Zone)) > len(before.all(Zone)):
        return "something new is in sight"
    zone = play.get(Zone, token.zone)
    return f"{zone.name} is slow going" if zone.cluttered or zone.cramped else ""


def _no_way(view: View, token: Token, goal: str) -> Refusal:
    if path := shortest_path(view, token.zone, goal, through_locks=True):
        door = next(step.way for step in path if step.way.locked)
        is_near = door is path[0].way
        return Refusal(
            f"That {door.type} is locked." if is_near else "A locked door is in the way."
        )
    if zone := view.find(Zone, goal):
        return Refusal(f"{token.name} knows no way to {zone.name}.")
    return NotFound("There is no such zone.")
