"""How far a pace takes a skin, by its speed and by what it carries."""

from rules.engine.shelves import Shelves
from rules.firefight.equipment.weapons import Weapons
from rules.firefight.fighters.fighter import Fighter
from rules.firefight.turn.fight import HouseRules, Pace

USUAL_SPEED = 3
"""The speed that covers the house distances. Each point more or less is a tenth of them."""


def load_of(shelves: Shelves, fighter: Fighter) -> int:
    cards = (shelves.the(Weapons).find(each.card) for each in (fighter.weapon, fighter.sidearm))
    return sum(weapon.weight for weapon in cards if weapon)


def speed_of(shelves: Shelves, fighter: Fighter) -> int:
    """Each point of load beyond its strength costs a skin a point of speed."""
    overload = max(0, load_of(shelves, fighter) - fighter.skin.strength)
    return max(0, fighter.skin.speed - overload)


def metres_at(shelves: Shelves, character: str, pace: Pace) -> float:
    tenths = 10 + speed_of(shelves, shelves.get(Fighter, character)) - USUAL_SPEED
    return shelves.the(HouseRules).metres(pace) * tenths / 10
