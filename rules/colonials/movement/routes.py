"""Where a unit can go. Costs are in half points, because of the Whippet."""

from collections.abc import Mapping

from rules.boards.hexes.grid import Hex, distance, neighbours
from rules.boards.hexes.paths import Route, explore
from rules.colonials.battle.field import Battlefield, can_enter, has_room
from rules.colonials.battle.orders import objection
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Ground
from rules.colonials.tables.soldiers import SEALS
from rules.colonials.tables.terrain import ROADS, WATERS
from rules.engine import Refusal


def is_wading(ground: Ground, unit: Unit, hex: Hex) -> bool:
    return unit.is_vehicle and ground.hexes[hex].id in WATERS


def risks_a_bridge(ground: Ground, unit: Unit, here: Hex, there: Hex) -> bool:
    """Whether this step takes a Tiger IV onto a bridge. It rolls once, however long that is."""
    return unit.type == "tiger" and ground[there].id == "bridge" != ground[here].id


def step_cost(ground: Ground, unit: Unit, hex: Hex) -> int | None:
    terrain = ground.hexes.get(hex)
    if terrain is None or not can_enter(unit, terrain):
        return None
    if unit.type == "whippet" and terrain.id in ROADS:
        return terrain.cost
    return 2 * terrain.cost


def allowance(field: Battlefield, unit: Unit) -> int:
    return 2 * unit.speed(field.stats)


def used_full_movement(field: Battlefield, unit: Unit) -> bool:
    """One hex is all that a vehicle gets in water."""
    ends = filter(None, (unit.turn.origin, unit.hex))
    if unit.has_moved and any(is_wading(field.ground, unit, hex) for hex in ends):
        return True
    return unit.turn.spent >= allowance(field, unit) > 0


def zones_of_control(field: Battlefield, unit: Unit) -> set[Hex]:
    """The hexes that end this unit's move."""
    if unit.type in SEALS:
        return set()
    return {
        hex
        for enemy in field.active_enemies_of(unit.side)
        if not (unit.stacked and enemy.hex == unit.hex)
        for hex in neighbours(enemy.at)
    }


def require_mobile(field: Battlefield, unit: Unit) -> None:
    if field.position(unit) is None:
        raise Refusal(f"{unit.name} is not on the board.")
    if unit.wounded:
        raise Refusal(f"{unit.name} is wounded, and cannot act.")
    if unit.turn.grounded:
        raise Refusal(f"{unit.name} came down in rough ground, and cannot move this turn.")
    if unit.has_moved:
        raise Refusal(f"{unit.name} has already moved this turn.")
    if not allowance(field, unit):
        raise Refusal(f"{unit.name} is immobile.")


def approaches(field: Battlefield, unit: Unit) -> Mapping[Hex, Route]:
    """Every hex that a unit can get to, whether or not it could stop there.

    A Tiger IV takes a bridge only where it has no other way.
    """
    ways = cheapest_ways(field, unit)
    if unit.type == "tiger":
        return {**ways, **cheapest_ways(field, unit, by_bridges=False)}
    return ways


def cheapest_ways(
    field: Battlefield, unit: Unit, *, by_bridges: bool = True
) -> Mapping[Hex, Route]:
    ground = field.ground
    barred = {enemy.at for enemy in field.active_enemies_of(unit.side)}

    def cost_of(here: Hex, there: Hex) -> int | None:
        cost = None if there in barred else step_cost(ground, unit, there)
        is_avoided = cost and not by_bridges and risks_a_bridge(ground, unit, here, there)
        return None if is_avoided else cost

    if unit.carrier:
        start = field.units[unit.carrier].at
        steps = (hex for hex in neighbours(start) if cost_of(start, hex) is not None)
        return {hex: Route(allowance(field, unit), (start, hex)) for hex in steps}

    controlled = zones_of_control(field, unit)
    crawling = is_wading(ground, unit, unit.at)
    return explore(
        unit.at,
        allowance(field, unit),
        cost_of,
        halts=lambda hex: crawling or hex in controlled or is_wading(ground, unit, hex),
    )


def routes(field: Battlefield, unit: Unit) -> Mapping[Hex, Route]:
    """Every hex where a unit can end its move."""
    if objection(require_mobile, field, unit):
        return {}
    return {
        hex: route
        for hex, route in approaches(field, unit).items()
        if hex != unit.hex
        and has_room(field, unit, hex)
        and not (unit.stacked and field.at(hex))
        and not _advances_while_shaken(field, unit, hex)
    }


def route_to(field: Battlefield, unit: Unit, hex: Hex) -> Route:
    """The route to a hex. If there is none, the refusal says what prevents the move."""
    require_mobile(field, unit)
    terrain = field.ground[hex]
    if route := routes(field, unit).get(hex):
        return route
    if hex == unit.hex:
        raise Refusal(f"{unit.name} is already in {hex}.")
    if not can_enter(unit, terrain):
        raise Refusal(f"{unit.name} cannot enter {hex}: it is {terrain.name.lower()}.")
    if not has_room(field, unit, hex) or (unit.stacked and field.at(hex)):
        raise Refusal(f"{field.at(hex)[0].name} is in {hex}.")
    if hex in approaches(field, unit):
        require_not_advancing(field, unit, hex)
    if unit.carrier:
        raise Refusal(f"{unit.name} can only step out into a hex beside the vehicle.")
    speed = unit.speed(field.stats)
    reason = f"{unit.name} cannot reach {hex} with {speed} movement points."
    if zones_of_control(field, unit) & approaches(field, unit).keys():
        reason += " Coming next to an enemy ends a move."
    raise Refusal(reason)


def must_unstack(field: Battlefield, unit: Unit) -> bool:
    """Whether he shares the hex he landed in, and has a way out of it."""
    return unit.stacked and len(field.at(unit.hex)) > 1 and bool(routes(field, unit))


def require_not_advancing(field: Battlefield, unit: Unit, hex: Hex) -> None:
    if _advances_while_shaken(field, unit, hex):
        raise Refusal(f"{unit.name} is shaken, and will not go nearer the enemy.")


def _advances_while_shaken(field: Battlefield, unit: Unit, end: Hex) -> bool:
    start = field.position(unit)
    if not unit.shaken or start is None:
        return False
    enemies = [enemy.at for enemy in field.active_enemies_of(unit.side)]
    before, after = (
        min((distance(hex, enemy) for enemy in enemies), default=0) for hex in (start, end)
    )
    return after < before
