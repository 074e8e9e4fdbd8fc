"""The computer's movement phase: drop, unstack, then one team or unit at a time."""

from rules.boards.hexes.grid import Hex, bearing, distance, neighbours, walk, within
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.unit import Unit
from rules.colonials.computer.choosing import (
    chance_of_harm,
    first_command,
    first_need_values,
    open_offers,
)
from rules.colonials.computer.positions import best_position, nearest_enemies
from rules.colonials.movement.moves import MoveTeam, MoveUnit, TurnUnit
from rules.colonials.movement.overrun import Overrun
from rules.colonials.movement.paradrops import ROUGH, Drop, PlanDrop, is_fatal, plan_for, stick_of
from rules.colonials.movement.routes import must_unstack
from rules.colonials.turn.phases import Hold, yet_to_act
from rules.engine import Command, View

DROPS_ON_TURN = 2
SOUTH = 3
WORTH_AN_OVERRUN = 0.3


def next_manoeuvre(view: View, field: Battlefield) -> Command | None:
    own = field.of(field.battle.side)
    if field.battle.turn >= DROPS_ON_TURN:
        for unit in own:
            if unit.aloft and (command := _drop(view, field, unit)):
                return command
    if waiting := list(yet_to_act(field)):
        return _move(view, field, min(waiting, key=lambda unit: not must_unstack(field, unit)))
    return next(filter(None, (_face_the_enemy(view, field, unit) for unit in own)), None)


def _move(view: View, field: Battlefield, unit: Unit) -> Command | None:
    offered = open_offers(view, unit)
    for offer in offered:
        is_fair = isinstance(offer.command, Overrun) and not offer.command.against_doctrine
        if is_fair and chance_of_harm(offer) >= WORTH_AN_OVERRUN and unit.armor(field.stats) > 3:
            return offer.command
    forced = must_unstack(field, unit)
    hexes = first_need_values(offered, MoveUnit)
    best = best_position(field, unit, hexes if forced else [unit.at, *hexes])
    alone = first_command(offered, MoveUnit)
    move = alone if forced else first_command(offered, MoveTeam) or alone
    if move and best != unit.hex:
        return move.but(to=best)
    hold = first_command(offered, Hold)
    return hold and hold.but(with_team=True)


def _face_the_enemy(view: View, field: Battlefield, unit: Unit) -> Command | None:
    if not (unit.hex and unit.is_vehicle):
        return None
    enemies = nearest_enemies(field, unit.side, unit.at)
    if not enemies or (facing := bearing(unit.at, enemies[0].at)) == unit.facing:
        return None
    turn = first_command(open_offers(view, unit), TurnUnit)
    return turn and turn.but(facing=facing)


def _drop(view: View, field: Battlefield, unit: Unit) -> Command | None:
    offered, board = open_offers(view, unit), field.ground.board
    goals = board.objectives or [each.at for each in field.of(unit.side) if each.hex][:1]
    starts = {hex for goal in goals for hex in within(goal, 3) if hex in field.ground.hexes}
    free = sorted(starts - set(field.battle.drop_hexes))
    start = min(free, key=lambda hex: _danger(field, unit, hex), default=None)
    plan = plan_for(view, unit)
    if plan and (plan.hex, plan.direction) == (start, SOUTH):
        return first_command(offered, Drop)
    planning = first_command(offered, PlanDrop)
    return planning.but(hex=start, direction=SOUTH) if planning and start else None


def _danger(field: Battlefield, unit: Unit, start: Hex) -> float:
    """Score a drop's risk of losing men, and of landing near enemies or far from objectives."""
    line = [walk(start, *[SOUTH] * place) for place in range(len(stick_of(field, unit)))]
    danger = 0.0
    for landing in (near for hex in line if hex for near in neighbours(hex)):
        terrain = field.ground.hexes.get(landing)
        danger += 10 if terrain is None or is_fatal(unit, terrain) else terrain.id in ROUGH
    danger += sum(10 * (6 - len(neighbours(hex) if hex else ())) for hex in line)
    enemies = nearest_enemies(field, unit.side, start)
    danger += sum(max(0, 8 - distance(start, enemy.at)) for enemy in enemies)
    wanted = [
        hex for hex in field.ground.board.objectives if field.battle.holder_of(hex) != unit.side
    ]
    return danger + min((distance(start, hex) for hex in wanted), default=0)
