"""Offers to deploy, drop, move, turn, board and overrun."""

from collections.abc import Iterable, Iterator

from rules.boards.hexes.grid import COMPASS, Hex, distance, hex_at
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.attacks import is_spared
from rules.colonials.movement.moves import MoveTeam, MoveUnit, TurnUnit
from rules.colonials.movement.overrun import Overrun, overrun_targets
from rules.colonials.movement.paradrops import Drop, PlanDrop, plan_for, ridgway_aloft
from rules.colonials.movement.routes import routes
from rules.colonials.movement.transport import BoardVehicle
from rules.colonials.muster.deployment import DeployUnit, places_for
from rules.colonials.tables.soldiers import PARATROOPS
from rules.common.needs import among
from rules.engine import Choice, Need, Offer, View

DIRECTIONS = tuple(
    Choice(value=str(way), label=name.capitalize()) for way, name in enumerate(COMPASS)
)


def hex_need(field: Battlefield, name: str, hexes: Iterable[Hex]) -> Need:
    choices = (Choice(value=hex, label=f"{hex} {field.ground[hex].name}") for hex in sorted(hexes))
    return among(name, "Hex", choices)


def deployment_offers(field: Battlefield, unit: Unit) -> Iterator[Offer]:
    if unit.type not in PARATROOPS and (places := places_for(field, unit)):
        deploy = DeployUnit(unit=unit.id, to=places[0])
        yield Offer("Deploy to…", deploy, (hex_need(field, "to", places),), asks=True)
    yield from _turn_or_board(field, unit)


def drop_offers(view: View, unit: Unit) -> Iterator[Offer]:
    field, plan = field_of(view), plan_for(view, unit)
    middle = hex_at(field.ground.board.columns // 2, field.ground.board.rows // 2)
    example = PlanDrop(unit=unit.id, hex=plan.hex if plan else middle)
    needs = (
        Need(field="hex", label="Starting hex, such as 0907", type="text"),
        among("direction", "The line runs", DIRECTIONS),
    )
    yield Offer("Plan the drop…", example, needs, asks=True)
    yield Offer("Drop", Drop(unit=unit.id))
    if unit.team and ridgway_aloft(field, unit.side):
        yield Offer("Drop with Ridgway", Drop(unit=unit.id, with_ridgway=True))


def movement_offers(field: Battlefield, unit: Unit) -> Iterator[Offer]:
    ways, here = routes(field, unit), field.position(unit)
    assert here is not None
    enemies = [enemy.at for enemy in field.enemies_of(unit.side)] or [here]
    nearest = min(enemies, key=lambda hex: distance(hex, here))
    # If the unit cannot move, the example is refused, and the refusal says why.
    onward = min(ways, key=lambda hex: distance(hex, nearest), default=here)
    where = (hex_need(field, "to", ways),)
    label = "Step out to…" if unit.carrier else "Move to…"
    yield Offer(label, MoveUnit(unit=unit.id, to=onward), where, asks=True)
    if unit.team and ways:
        yield Offer("Move team to…", MoveTeam(unit=unit.id, to=onward), where, asks=True)
    yield from _turn_or_board(field, unit)
    for target in overrun_targets(field, unit) if unit.is_vehicle and ways else ():
        spared = is_spared(field, target)
        overrun = Overrun(unit=unit.id, target=target.id, against_doctrine=spared)
        yield Offer(f"Overrun {target.name}", overrun)


def _turn_or_board(field: Battlefield, unit: Unit) -> Iterator[Offer]:
    if unit.hex is None:
        return
    facing = among("facing", "Face", DIRECTIONS)
    yield Offer("Face…", TurnUnit(unit=unit.id, facing=(unit.facing + 1) % 6), (facing,), True)
    for vehicle in () if unit.is_vehicle else field.of(unit.side):
        if not (vehicle.is_vehicle and vehicle.built.teams and vehicle.hex):
            continue
        if field.battle.phase == "deployment" or distance(unit.at, vehicle.at) <= 1:
            board = BoardVehicle(unit=unit.id, vehicle=vehicle.id)
            yield Offer(f"Board {vehicle.name}", board)
            if unit.team:
                yield Offer(f"Team boards {vehicle.name}", board.but(with_team=True))
