"""How the computer values a hex: progress, a field of fire, and cover."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.boards.hexes.grid import Hex, bearing, distance
from rules.boards.hexes.paths import explore
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Ground
from rules.colonials.combat.attacks import is_spared, salvos_of
from rules.colonials.combat.guns import guns_of
from rules.colonials.movement.routes import step_cost
from rules.colonials.tables.soldiers import SEALS
from rules.colonials.tables.terrain import COVER_PENALTY

ENEMIES_WEIGHED = 5
FIREPOWER = 0.6
"""Hexes of progress that one point of expected harm is worth."""
COVER = 1.2
CAMOUFLAGE = 3.5
EXPOSURE = 0.25
FAR = 1_000
ON_FOOT = Unit(id="walker", side="olive", name="Walker", tag="", type="trooper")


def best_position(field: Battlefield, unit: Unit, hexes: Sequence[Hex]) -> Hex:
    goal = _goal(field, unit)
    enemies = nearest_enemies(field, unit.side, unit.at)
    is_objective = goal in field.ground.board.objectives
    costs = _costs_to(field.ground, goal, _walker(unit)) if is_objective else {}

    def worth(hex: Hex) -> float:
        to_go = costs.get(hex, FAR + distance(hex, goal)) if is_objective else distance(hex, goal)
        watchers = sum(field.ground.sees(hex, enemy.at) for enemy in enemies)
        cover = 0 if unit.is_specialist else COVER_PENALTY[field.ground[hex].cover]
        hidden = cover and unit.type in SEALS
        return (
            FIREPOWER * _firepower(field, unit, hex, enemies)
            + (CAMOUFLAGE if hidden else COVER * cover) * bool(watchers)
            - EXPOSURE * watchers
            - max(1, to_go)
        )

    return max(hexes, key=worth)


def nearest_enemies(field: Battlefield, side: str, hex: Hex) -> list[Unit]:
    standing = field.active_enemies_of(side)
    return sorted(standing, key=lambda each: distance(hex, each.at))[:ENEMIES_WEIGHED]


def _goal(field: Battlefield, unit: Unit) -> Hex:
    friends = [each for each in field.of(unit.side) if each.hex and each.id != unit.id]
    if unit.is_specialist:
        needy = [
            each for each in friends if (each.wounded if unit.type == "medic" else each.damage)
        ]
        company = needy or [each for each in friends if each.team] or [unit]
        return min((each.at for each in company), key=lambda hex: distance(hex, unit.at))

    def remoteness(objective: Hex) -> int:
        """The distance, plus 1 for each friend from another team who is nearer to it."""
        away = distance(unit.at, objective)
        others = (
            each for each in friends if each.is_active and (each.team != unit.team or not each.team)
        )
        return away + sum(distance(each.at, objective) < away for each in others)

    at_stake = [hex for hex in field.ground.board.objectives if _is_at_stake(field, unit, hex)]
    enemies = [each.at for each in nearest_enemies(field, unit.side, unit.at)]
    return min(at_stake, key=remoteness) if at_stake else next(iter(enemies), unit.at)


def _is_at_stake(field: Battlefield, unit: Unit, objective: Hex) -> bool:
    threats = nearest_enemies(field, unit.side, objective)[:1]
    threatened = any(distance(enemy.at, objective) <= 5 for enemy in threats)
    return threatened or field.battle.holder_of(objective) != unit.side


def _firepower(field: Battlefield, unit: Unit, hex: Hex, enemies: Sequence[Unit]) -> float:
    """The points of harm that its team could expect to do from there."""
    targets = [
        each for each in enemies if not is_spared(field, each) and field.ground.sees(hex, each.at)
    ]
    if not targets or (unit.type == "gunner" and hex != unit.hex):
        return 0
    there = unit.model_copy(update={"hex": hex, "facing": bearing(hex, targets[0].at)})
    best = max(
        (
            salvo.chance_to_harm(field) * salvo.targets[0].points
            for gun in guns_of(field.stats, unit)[:1]
            for salvo in salvos_of(field, there, gun, targets[:3])
        ),
        default=0,
    )
    return best * (2 if unit.team else 1)


def _walker(unit: Unit) -> Unit:
    """A stand-in that crosses ground as this unit does, so that all such units share one map."""
    return ON_FOOT.but(type=unit.type, design=unit.design) if unit.is_vehicle else ON_FOOT


@lru_cache(maxsize=64)
def _costs_to(ground: Ground, goal: Hex, walker: Unit) -> Mapping[Hex, float]:
    found = explore(goal, 2 * FAR, lambda here, there: step_cost(ground, walker, there))
    # Beside an objective is as good as in it.
    return {hex: route.cost / 2 if len(route.hexes) > 2 else 0 for hex, route in found.items()}
