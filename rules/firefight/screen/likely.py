"""What a fighter is likeliest to do with their action: the best shot at the nearest enemy."""

import math

from rules.common.screen.likely import Likely, OtherTarget, with_chance
from rules.engine import Offer, Panel, View, open_offers
from rules.firefight import offers
from rules.firefight.actions import Fire
from rules.firefight.fight import Fight
from rules.firefight.ground.pieces import Token, metres_between
from rules.firefight.ground.threats import aim_of


def likely(view: View) -> Panel | None:
    """Whoever they have aimed at comes before the nearest."""
    token = view.find(Token, view.the(Fight).up)
    if token is None or not token.is_controlled(view):
        return None
    aim, enemies = aim_of(view, token.id), offers.enemies(view, token)
    aimed_at = aim.target if aim else ""
    enemies.sort(key=lambda enemy: (enemy.id != aimed_at, math.dist(token.at, enemy.at)))
    for target in enemies:
        attacks = open_offers(view, offers.attacks(view, token, target))
        if shots := [each for each in attacks if isinstance(each.command, Fire)]:
            best, others = max(shots, key=_chances), (each for each in enemies if each != target)
            return Likely(
                token.id,
                target=target.name,
                target_token=target.id,
                detail=f"{metres_between(token.at, target.at):g} m",
                first=with_chance(best.label, best),
                more=tuple(each for each in attacks if each is not best),
                other_targets=tuple(
                    OtherTarget(each.name, f"target={each.id}&pick=") for each in others
                ),
            ).panel
    return None


def _chances(shot: Offer) -> list[float]:
    """The chance to wound, and then the chance to hit."""
    return [odds.chance for odds in reversed(shot.preview.odds)]
