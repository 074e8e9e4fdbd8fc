"""Ordering a move, and what its maker can foresee of it."""

import math
from typing import Literal

from pydantic import Field

from rules.boards.ground.geometry import Path, Point, distance_to
from rules.boards.ground.routes import ELBOW_ROOM, route
from rules.common.wording import listed
from rules.engine.command import NOTHING_TO_PREVIEW, Command
from rules.engine.play import Play
from rules.engine.reckoning import Preview
from rules.engine.refusals import Malformed, Refusal
from rules.engine.view import View
from rules.firefight.fighters.fighter import Fighter
from rules.firefight.ground.fog import truth
from rules.firefight.ground.pieces import Ground, Place, Token, metres_between, walls
from rules.firefight.movement.advance import crossings
from rules.firefight.movement.threats import THREATS, give_up
from rules.firefight.shooting.shots import Shot, line_up
from rules.firefight.turn.fight import HouseRules, Pace
from rules.firefight.turn.phases import Advance, acting, spend_action

SLACK = 0.05
"""Distances are shown to the tenth of a metre, and a move that reads as in reach is."""
WALL_THICKNESS = 0.1


class Move(Command):
    """Move by the shortest way round walls. It halts wherever it draws fire, and goes on if it can.

    A trot with a `target` is an assault, which ends in one snap at −1.
    """

    type: Literal["move_token"] = "move_token"
    token: str
    to: Place
    pace: Pace = "walk"
    target: str | None = Field(default=None, description="The token to assault.")

    def check(self, view: View) -> None:
        self._path(view)
        self._assault(view)
        for other in view.all(Token):
            if (
                other.id != self.token
                and not other.down
                and math.dist(other.at, self.to) < ELBOW_ROOM
            ):
                raise Refusal(f"{other.name} is standing there.")

    def preview(self, view: View) -> Preview:
        shot = self._assault(view)
        preview = shot.preview if shot else NOTHING_TO_PREVIEW
        return preview.but(warning=dangers(view, view.get(Token, self.token), self._path(view)))

    def run(self, play: Play) -> None:
        path = self._path(truth(play))
        token = spend_action(play, self.token, self.pace)
        give_up(play, token, *THREATS)
        play.create(Advance, token=token.id, pace=self.pace, path=path, assault=self.target)

    def _path(self, view: View) -> Path:
        token = acting(view, self.token)
        if self.pace != "crawl" and view.get(Fighter, token.character).skin.is_lame:
            raise Refusal(f"{token.name} has a leg out of use, and can only crawl.")
        require_footing(view, self.to)
        metres, most = metres_between(token.at, self.to), view.the(HouseRules).metres(self.pace)
        if metres == 0:
            raise Refusal(f"{token.name} is already there.")
        path = way_to(view, token, self.to, most)
        if path is None:
            why = f"That is {metres:g} m away" if metres > most else "A wall is in the way"
            raise Refusal(f"{why}, and a {self.pace} covers {most} m.")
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


def way_to(view: View, token: Token, goal: Point, most: float) -> Path | None:
    if math.dist(token.at, goal) > most + SLACK:
        return None
    ground = view.the(Ground)
    return route(token.at, goal, walls(view), most + SLACK, (ground.width, ground.depth))


def dangers(view: View, token: Token, path: Path) -> str:
    """A warning of the fire that a path would draw, from those whom the seat can see."""
    named = [
        f"{view.get(Token, threat.token).name}'s {threat.noun}"
        for _, threat in crossings(view, token, path)
    ]
    return f"This crosses {listed(named)}." if named else ""
