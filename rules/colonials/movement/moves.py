"""Moving and turning."""

from itertools import pairwise
from typing import Literal

from pydantic import Field

from rules.boards.hexes.grid import COMPASS, Direction, Hex, bearing, distance
from rules.boards.hexes.paths import Route
from rules.colonials.battle.field import survey
from rules.colonials.battle.orders import Order, chance_of, read_against, tell_card
from rules.colonials.battle.unit import Unit, exert, report
from rules.colonials.board.ground import Ground
from rules.colonials.combat.beams import shake_off_beams
from rules.colonials.combat.casualties import lose
from rules.colonials.movement.routes import route_to, routes
from rules.colonials.tables.terrain import COVER_PENALTY
from rules.common.wording import listed
from rules.engine.events import Verdict
from rules.engine.play import Play
from rules.engine.reckoning import Chance, Preview
from rules.engine.refusals import Refusal
from rules.engine.view import View

BRIDGE_HOLDS_ON = 3


class MoveUnit(Order):
    """Move a unit by its cheapest route, once a turn. A passenger steps out of his vehicle."""

    type: Literal["move_unit"] = "move_unit"
    to: Hex
    facing: Direction | None = Field(default=None, description="By default, the way it went.")

    def check(self, view: View) -> None:
        route_to(*self.given(view, "movement"), self.to)

    def preview(self, view: View) -> Preview:
        field, unit = self.read(view)
        if unit.type != "tiger":
            return Preview()
        crossings = len(_bridges(field.ground, unit, route_to(field, unit, self.to)))
        if not crossings:
            return Preview()
        collapse = Chance(of="collapse", chance=1 - chance_of(BRIDGE_HOLDS_ON) ** crossings)
        warning = f"The way to {self.to} crosses a bridge, which collapses under a Tiger on 1–2."
        return Preview(odds=(collapse,), warning=warning)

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
        field = survey(play.world)
        ways = routes(field, unit)
        if not ways:
            return None

        def remoteness(hex: Hex) -> tuple[int, int, int]:
            cover = COVER_PENALTY[field.ground[hex].cover]
            return distance(hex, self.to), -cover, ways[hex].cost if hex in ways else 0

        may_stay = [unit.hex] if unit.hex and not unit.stacked else []
        best = min([*may_stay, *ways], key=remoteness)
        if best == unit.hex:
            exert(play, unit, passed="movement")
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
    for bridge in _bridges(survey(play.world).ground, unit, route):
        if not _bridge_holds(play, unit, bridge):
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


def _bridges(ground: Ground, unit: Unit, route: Route) -> list[Hex]:
    """Where a Tiger IV drives onto a bridge. It rolls once, however long the bridge is."""
    steps = pairwise(route.hexes) if unit.type == "tiger" else ()
    return [there for here, there in steps if ground[there].id == "bridge" != ground[here].id]


def _bridge_holds(play: Play, tiger: Unit, hex: Hex) -> bool:
    (die,) = play.dice.follow_up(1, label="bridge")
    holds = die.face >= BRIDGE_HOLDS_ON
    field = survey(play.world)
    on_it = [] if holds else [tiger, *field.at(hex)]
    fallen = [*on_it, *(rider for each in on_it for rider in field.passengers(each))]
    note = f"Needs {BRIDGE_HOLDS_ON}+."
    if fallen:
        note += f" Lost: {listed([each.name for each in fallen])}."
        report(play, tiger, f"{tiger.name} goes down with the bridge at {hex}.")
        play.change(field.ground.board, terrain=field.ground.board.painted([hex], "river"))
    for each in fallen:
        lose(play, each)
    verdict = Verdict(
        text="It holds" if holds else "It collapses", tone="good" if holds else "harm"
    )
    dice = [read_against(die, BRIDGE_HOLDS_ON)]
    tell_card(play, tiger, f"the bridge at {hex}", dice, verdict, note=note)
    return holds
