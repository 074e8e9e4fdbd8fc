"""What the vitals of every game's characters have in common."""

from rules.common.characters.character import Character
from rules.engine import Gauge, Vitals

WORST_STRAIN = 3


def vitals_of(character: Character) -> Vitals:
    """Who it is and what state it is in. A game adds its own health and gauges."""
    return Vitals(
        id=character.id,
        name=character.name,
        colour=character.colour,
        mine=character.mine,
        is_out=character.is_dead,
        states=tuple(Gauge(badge.label, tone=badge.tone) for badge in character.badges),
    )


def strain_of_wounds(left: int, full: int) -> int:
    """For a game with no stress: one step for each quarter of health that is gone."""
    return min(WORST_STRAIN, (WORST_STRAIN + 1) * (full - left) // full)


def ammo_gauge(rounds: int) -> Gauge:
    return Gauge("Ammo", str(rounds), "plain" if rounds else "harm")
