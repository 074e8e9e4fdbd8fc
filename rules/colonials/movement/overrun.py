"""Driving through a soldier's hex."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from rules.boards.hexes.grid import Hex, bearing, neighbours
from rules.boards.hexes.paths import Route
from rules.colonials.battle.field import Battlefield, has_room
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.aiming import Salvo, aim_at, require_enemy
from rules.colonials.combat.attacks import TargetedAttack, doctrine_warning
from rules.colonials.combat.firing import fire
from rules.colonials.combat.guns import Gun
from rules.colonials.movement import routes
from rules.colonials.movement.bridges import bridges_on, chance_to_cross, crossing_preview
from rules.colonials.movement.moves import travel
from rules.engine import Chance, Play, Preview, Refusal, RollingCommand, View


class Overrun(TargetedAttack, RollingCommand):
    """Use a vehicle's move to drive through an enemy soldier's hex, attacking him once."""

    type: Literal["overrun"] = "overrun"
    target: str

    def check(self, view: View) -> None:
        field, unit = self.given(view, "movement")
        target = view.get(Unit, self.target)
        overrun_route(field, unit, target)
        self.require_doctrine(field, [target])

    def preview(self, view: View) -> Preview:
        field, unit = self.read(view)
        target = view.get(Unit, self.target)
        route = overrun_route(field, unit, target)
        attack = _salvo(field, unit, target).preview(field)
        crossing = crossing_preview(field.ground, unit, route)
        odds = _after_bridges(attack.odds, bridges_on(field.ground, unit, route), target)
        sentences = (f"Ends in {route.hexes[-1]}.", crossing.dice, attack.dice)
        return attack.but(
            odds=(*crossing.odds, *odds),
            dice=" ".join(filter(None, sentences)),
            warning=f"{crossing.warning} {doctrine_warning(field, [target])}".strip(),
        )

    def run(self, play: Play) -> None:
        field, unit = self.read(play.world)
        target = play.get(Unit, self.target)
        route = overrun_route(field, unit, target)
        self.log_breach(play, [target])
        play.tell(f"{unit.name} drives through {target.at} to {route.hexes[-1]}.")
        if travel(play, unit, route):
            fire(play, _salvo(field, unit, target))
        else:
            play.dice.set_aside(1, label="hit")  # A face entered for the attack goes unused.


def overrun_route(field: Battlefield, vehicle: Unit, target: Unit) -> Route:
    require_enemy(vehicle, target)
    if not vehicle.is_vehicle or target.is_vehicle:
        raise Refusal("Only a vehicle can overrun, and only a soldier can be overrun.")
    routes.require_mobile(field, vehicle)
    route = _best(field, vehicle, target, _approach_routes(field, vehicle))
    if route is None:
        raise Refusal(f"{vehicle.name} cannot get through {target.at} to a free hex beyond.")
    return route


def overrun_targets(field: Battlefield, vehicle: Unit) -> list[Unit]:
    """The soldiers whom a vehicle can overrun. The caller checks that it is free to move."""
    approaches = _approach_routes(field, vehicle)
    soldiers = (each for each in field.enemies_of(vehicle.side) if not each.is_vehicle)
    return [each for each in soldiers if _best(field, vehicle, each, approaches)]


def _approach_routes(field: Battlefield, vehicle: Unit) -> list[Mapping[Hex, Route]]:
    """The routes up to a target. A Tiger tries bridges too, as going round may cost too much."""
    choices = (True, False) if vehicle.type == "tiger" else (True,)
    return [routes.cheapest_ways(field, vehicle, by_bridges=each) for each in choices]


def _best(
    field: Battlefield, vehicle: Unit, target: Unit, approaches: Sequence[Mapping[Hex, Route]]
) -> Route | None:
    """Pick the route with the fewest bridges, then the cheapest, then the straightest."""
    return min(
        (way for each in approaches for way in _ways_through(field, vehicle, target.at, each)),
        key=lambda route: (
            len(bridges_on(field.ground, vehicle, route)),
            route.cost,
            _swerves(*route.hexes[-3:]),
        ),
        default=None,
    )


def _swerves(near: Hex, through: Hex, far: Hex) -> int:
    turn = (bearing(through, far) - bearing(near, through)) % 6
    return min(turn, 6 - turn)


def _ways_through(
    field: Battlefield, vehicle: Unit, hex: Hex, approaches: Mapping[Hex, Route]
) -> Iterator[Route]:
    """Zones of control limit the approach, but not the last two steps. Water limits both."""
    ground = field.ground
    if any(each.is_vehicle for each in field.at(hex)) or routes.is_wading(ground, vehicle, hex):
        return
    for near in neighbours(hex):
        run_up = approaches.get(near)
        if run_up is None or any(routes.is_wading(ground, vehicle, each) for each in run_up.hexes):
            continue
        step_in = routes.step_cost(ground, vehicle, hex)
        for far in neighbours(hex):
            step_out = routes.step_cost(ground, vehicle, far)
            if step_in is None or step_out is None or far == near:
                continue
            cost = run_up.cost + step_in + step_out
            if cost <= routes.allowance(field, vehicle) and has_room(field, vehicle, far):
                yield Route(cost, (*run_up.hexes, hex, far))


def _after_bridges(odds: Sequence[Chance], bridges: Sequence[Hex], target: Unit) -> list[Chance]:
    """Adjust the odds: the attack needs every bridge to hold, but a collapse can kill too."""
    attacks, falls = chance_to_cross(len(bridges)), 0.0
    if target.at in bridges:
        falls = chance_to_cross(bridges.index(target.at)) * (1 - chance_to_cross(1))
    return [
        each.but(chance=attacks * each.chance + (falls if each.of == "harm" else 0))
        for each in odds
    ]


def _salvo(field: Battlefield, vehicle: Unit, target: Unit) -> Salvo:
    on_top, treads = vehicle.but(hex=target.hex), Gun(field.stats.weapons["overrun"])
    return Salvo(on_top, treads, ((target, aim_at(field, on_top, treads, target)),))
