"""Whom the computer shoots at: whoever is worth the most points, times the chance to harm them."""

from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.attacks import Attack, FireTeam
from rules.colonials.combat.scatterpack import Bombard, burst_worth
from rules.colonials.computer.choosing import (
    chance_of_harm,
    first_command,
    first_need_values,
    open_offers,
)
from rules.colonials.turn.phases import Hold
from rules.engine import Command, Offer, View

BURST_HARMS = 0.3
"""Roughly how often a Scatterpack harms a soldier near the hex that it is aimed at."""


def best_attack(view: View, field: Battlefield, unit: Unit) -> Command | None:
    offered = open_offers(view, unit)
    best = max(offered, key=lambda offer: _worth(field, unit, offer))
    if _worth(field, unit, best) <= 0:
        return first_command(offered, Hold)
    if isinstance(best.command, Attack) and "hand-grenade" not in best.command.gun:
        target = field.units[best.command.targets[0]]
        together = first_command(offered, FireTeam)
        team_should_join = unit.type != "gunner" and not target.is_vehicle
        if together and team_should_join and target.id in first_need_values(offered, FireTeam):
            return together.but(target=target.id)
    return best.command


def _worth(field: Battlefield, unit: Unit, offer: Offer) -> float:
    match offer.command:
        case Attack(targets=(target,), against_doctrine=False):
            return chance_of_harm(offer) * field.units[target].points
        case Bombard(hex=hex):
            return BURST_HARMS * burst_worth(field, unit.side, hex)
    return 0
