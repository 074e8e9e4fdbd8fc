"""The command to move, and the preview of the fire that it would draw."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.boards.ground.geometry import Path, Point, distance_to
from rules.boards.ground.routes import ELBOW_ROOM, route
from rules.common.wording import listed
from rules.engine import NOTHING_TO_PREVIEW, Malformed, Play, Preview, Refusal, RollingCommand, View
from rules.firefight.fight import HouseRules, Pace
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import full_view
from rules.firefight.ground.pieces import Ground, Place, Token, metres_between, walls
from rules.firefight.ground.threats import Lane, leave_position
from rules.firefight.movement.advance import COOL, crossings, part_way
from rules.firefight.movement.paces import metres_at
from rules.firefight.shooting.fire import TO_HIT
from rules.firefight.shooting.shots import Shot, lane_shot, line_up
from rules.firefight.turn.phases import Advance, Entered, acting, spend_action

SLACK = 0.05
"""Distances are shown to a tenth of a metre, so a move that looks in reach must be allowed."""
WALL_THICKNESS = 0.1


@dataclass(frozen=True)
class ExpectedRoll:
    """A roll that a move will cause, as far as its sender can see."""

    cause: str
    label: str
    count: int
    words: str


class Move(RollingCommand):
    """Move by the shortest way round walls. It halts wherever it draws fire, and goes on if it can.

    A trot with a `target` is an assault, which ends in one snap at −1. `faces` are for the fire
    lanes that the sender can see, nearest first and each after its cool test, then for the assault.
    """

    type: Literal["move_token"] = "move_token"
    token: str
    to: Place
    pace: Pace = "walk"
    target: str | None = Field(default=None, description="The token to assault.")

    def check(self, view: View) -> None:
        self._path(view)
        self._assault(view)
        require_room(view, view.get(Token, self.token), self.to)

    def has_dice(self, view: View) -> bool:
        return any(self._rolls(view))

    def preview(self, view: View) -> Preview:
        shot = self._assault(view)
        preview = shot.preview if shot else NOTHING_TO_PREVIEW
        return preview.but(
            dice="; then ".join(roll.words for roll in self._rolls(view)),
            warning=dangers(view, view.get(Token, self.token), self._path(view)),
        )

    def run(self, play: Play) -> None:
        path = self._path(full_view(play))
        entered = [
            Entered(cause=roll.cause, label=roll.label, dice=dice)
            for roll in self._rolls(play.view(play.seat))
            if (dice := play.dice.set_aside(roll.count, label=roll.label))
        ]
        token = spend_action(play, self.token, self.pace)
        leave_position(play, token)
        play.create(
            Advance, token=token.id, pace=self.pace, path=path, assault=self.target, entered=entered
        )

    def _rolls(self, view: View) -> Iterator[ExpectedRoll]:
        token, path = view.get(Token, self.token), self._path(view)
        for metres, lane in crossings(view, token, path):
            if not isinstance(lane, Lane):
                continue
            if metres > 0 and view.the(HouseRules).cool_test:
                yield ExpectedRoll(lane.id, COOL, 1, "1d6 for cool")
            shot = lane_shot(view, lane, part_way(token, path, metres))
            words = f"{view.get(Token, lane.token).name}'s fire lane: {shot.preview.dice}"
            yield ExpectedRoll(lane.id, TO_HIT, shot.dice, words)
        if assault := self._assault(view):
            yield ExpectedRoll(assault.target, TO_HIT, assault.dice, assault.preview.dice)

    def _path(self, view: View) -> Path:
        token = acting(view, self.token)
        if self.pace != "crawl" and view.get(Fighter, token.character).skin.is_lame:
            raise Refusal(f"{token.name} has a leg out of use, and can only crawl.")
        require_footing(view, self.to)
        metres = metres_between(token.at, self.to)
        most = metres_at(view, token.character, self.pace)
        if metres == 0:
            raise Refusal(f"{token.name} is already there.")
        path = way_to(view, token, self.to, most)
        if path is None:
            why = f"That is {metres:g} m away" if metres > most else "A wall is in the way"
            raise Refusal(f"{why}, and a {self.pace} covers {most:g} m.")
        return path

    def _assault(self, view: View) -> Shot | None:
        if self.target is None:
            return None
        arrived = view.get(Token, self.token).showing_all(at=self.to)
        target = view.get(Token, self.target)
        if self.pace != "trot":
            raise Malformed("An assault is made at a trot.")
        return line_up(view, arrived, target, "snap", assault=True)


def require_footing(view: View, point: Point) -> None:
    view.the(Ground).require_on(point)
    if any(distance_to(wall, point) < WALL_THICKNESS for wall in walls(view)):
        raise Refusal("That is inside a wall.")


def require_room(view: View, token: Token | None, point: Point) -> None:
    for other in view.all(Token):
        if other != token and not other.down and math.dist(other.at, point) < ELBOW_ROOM:
            raise Refusal(f"{other.name} is standing there.")


def way_to(view: View, token: Token, goal: Point, most: float) -> Path | None:
    if math.dist(token.at, goal) > most + SLACK:
        return None
    ground = view.the(Ground)
    return route(token.at, goal, walls(view), most + SLACK, (ground.width, ground.depth))


def dangers(view: View, token: Token, path: Path) -> str:
    """A warning of the fire that a path would draw, from those whom the seat can see."""
    named = dict.fromkeys(
        f"{view.get(Token, threat.token).name}'s {threat.noun}"
        for _, threat in crossings(view, token, path)
    )
    return f"This crosses {listed(list(named))}." if named else ""
