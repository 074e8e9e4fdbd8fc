"""Moving and turning."""

from typing import Literal

from pydantic import Field

from rules.boards.hexes.grid import COMPASS, Direction, Hex, bearing, distance
from rules.boards.hexes.paths import Route
from rules.colonials.battle.field import field_of
from rules.colonials.battle.orders import Order
from rules.colonials.battle.unit import Unit, update_turn
from rules.colonials.combat.beams import shake_off_beams
from rules.colonials.movement.bridges import bridges_on, cross_bridges, crossing_preview
from rules.colonials.movement.routes import route_to, routes
from rules.colonials.tables.terrain import COVER_PENALTY
from rules.common.wording import listed
from rules.engine import Play, Preview, Refusal, RollingCommand, View


class MoveUnit(Order, RollingCommand):
    """Move a unit by its cheapest route, once a turn. A passenger steps out of his vehicle.

    A Tiger IV goes round a bridge if it can, and otherwise rolls a die for each one.
    """

    type: Literal["move_unit"] = "move_unit"
    to: Hex
    facing: Direction | None = Field(default=None, description="By default, the way it went.")

    def check(self, view: View) -> None:
        route_to(*self.given(view, "movement"), self.to)

    def preview(self, view: View) -> Preview:
        field, unit = self.read(view)
        return crossing_preview(field.ground, unit, route_to(field, unit, self.to))

    def has_dice(self, view: View) -> bool:
        """Whether any route crosses a bridge, since the sender may yet choose another hex."""
        field, unit = self.read(view)
        ways = routes(field, unit).values() if unit.type == "tiger" else ()
        return any(bridges_on(field.ground, unit, route) for route in ways)

    def run(self, play: Play) -> None:
        field, unit = self.read(play.world)
        verb = "steps out to" if unit.carrier else "moves to"
        play.tell(f"{unit.name} {verb} {self.to}.")
        if travel(play, unit, route_to(field, unit, self.to)) and self.facing is not None:
            play.change(unit, facing=self.facing)


class MoveTeam(Order):
    """Move a soldier, and have the rest of his fire team come as close to him as they can."""

    type: Literal["move_team"] = "move_team"
    to: Hex

    def check(self, view: View) -> None:
        field, unit = self.given(view, "movement")
        if not unit.team:
            raise Refusal(f"{unit.name} is not in a fire team.")
        route_to(field, unit, self.to)

    def run(self, play: Play) -> None:
        field, leader = self.read(play.world)
        travel(play, leader, route_to(field, leader, self.to))
        followers = [each for each in field.teammates(leader) if each.carrier == leader.carrier]
        ends = [self.to, *filter(None, (self._follow(play, each) for each in followers))]
        play.tell(f"Team {leader.team} moves to {listed(ends)}.")

    def _follow(self, play: Play, unit: Unit) -> Hex | None:
        field = field_of(play.world)
        ways = routes(field, unit)
        if not ways:
            return None

        def remoteness(hex: Hex) -> tuple[int, int, int]:
            cover = COVER_PENALTY[field.ground[hex].cover]
            return distance(hex, self.to), -cover, ways[hex].cost if hex in ways else 0

        may_stay = [unit.hex] if unit.hex and not unit.stacked else []
        best = min([*may_stay, *ways], key=remoteness)
        if best == unit.hex:
            update_turn(play, unit, passed="movement")
            return None
        travel(play, unit, ways[best])
        return best


class TurnUnit(Order):
    """Turn a unit where it stands. That is free, before or after its move."""

    type: Literal["turn_unit"] = "turn_unit"
    facing: Direction

    def check(self, view: View) -> None:
        _, unit = self.given(view, "movement", "deployment")
        if unit.hex is None:
            raise Refusal(f"{unit.name} is not on the board.")
        if 2 in unit.damage or unit.turn.grounded:
            raise Refusal(f"{unit.name} cannot move, and so cannot turn.")

    def run(self, play: Play) -> None:
        unit = play.change(play.get(Unit, self.unit), facing=self.facing)
        play.tell(f"{unit.name} faces {COMPASS[self.facing]}.")


def travel(play: Play, unit: Unit, route: Route) -> bool:
    """Take a unit along a route, and say whether it arrived."""
    start, *_, end = route.hexes
    if not cross_bridges(play, unit, route):
        return False
    shake_off_beams(play, unit)
    play.change(
        unit,
        hex=end,
        facing=bearing(route.hexes[-2], end),
        carrier=None,
        stacked=False,
        turn=unit.turn.but(origin=start, hexes=len(route.hexes) - 1, spent=route.cost),
    )
    return True
