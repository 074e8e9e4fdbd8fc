"""How far a pace takes a skin, by its speed and by what it carries."""

from rules.engine import Entities
from rules.firefight.fight import HouseRules, Pace
from rules.firefight.fighter import Fighter
from rules.firefight.tables.weapons import Weapons

USUAL_SPEED = 3
"""The speed that covers the house distances. Each point more or less is a tenth of them."""


def load_of(entities: Entities, fighter: Fighter) -> int:
    cards = (entities.the(Weapons).find(each.card) for each in (fighter.weapon, fighter.sidearm))
    return sum(weapon.weight for weapon in cards if weapon)


def speed_of(entities: Entities, fighter: Fighter) -> int:
    """Each point of load beyond its strength costs a skin a point of speed."""
    overload = max(0, load_of(entities, fighter) - fighter.skin.strength)
    return max(0, fighter.skin.speed - overload)


def metres_at(entities: Entities, character: str, pace: Pace) -> float:
    tenths = 10 + speed_of(entities, entities.get(Fighter, character)) - USUAL_SPEED
    return entities.the(HouseRules).metres(pace) * tenths / 10
