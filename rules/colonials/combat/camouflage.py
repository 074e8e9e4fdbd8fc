"""Seal camouflage. It keeps a man from being hit, but never from being seen on the map."""

from rules.boards.hexes.grid import neighbours
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.unit import Unit
from rules.colonials.tables.soldiers import SEALS


def is_camouflaged(field: Battlefield, unit: Unit) -> bool:
    if unit.type not in SEALS or unit.is_burdened or unit.hex is None:
        return False
    return field.ground[unit.at].cover == "thick" or not any(
        other.side != unit.side and other.is_active and not other.is_vehicle
        for hex in (unit.at, *neighbours(unit.at))
        for other in field.at(hex)
    )


def concealment(field: Battlefield, unit: Unit) -> str:
    """How a Seal is hidden from all but frag weapons and overruns, or "" if he is not."""
    if not is_camouflaged(field, unit):
        return ""
    if not unit.has_moved and not unit.has_attacked:
        return "lying still"
    given_away = field.battle.terms.firing_exposes and unit.has_attacked
    return "in cover" if field.ground[unit.at].cover != "none" and not given_away else ""


def must_be_hit_twice(field: Battlefield, unit: Unit) -> bool:
    """Whether an attack needs two hits. Frag weapons and overruns ignore this."""
    if not is_camouflaged(field, unit):
        return False
    terms, in_cover = field.battle.terms, field.ground[unit.at].cover != "none"
    fired_from_cover = terms.firing_exposes and unit.has_attacked and in_cover
    stood_and_fired = terms.standing_camouflage and unit.has_attacked and not unit.has_moved
    return unit.turn.hexes == 1 or fired_from_cover or stood_and_fired
