"""Exact odds for an attack, assuming that re-rolls are used on dice that would be wasted."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.engine import Chance
from rules.firefight.tables.locations import Exposure, Hit

Goal = Callable[[Hit], bool]
FACES = range(1, 11)


@lru_cache(maxsize=4096)
def chances(
    exposure: Exposure, shots: int, hitting_faces: int, locations: int, rerolls: int
) -> tuple[Chance, ...]:
    """The chances that something reaches the body, and that something gets through the armor."""
    each = Fraction(hitting_faces, 6)
    spread = [
        comb(shots, hits) * each**hits * (1 - each) ** (shots - hits) for hits in range(shots + 1)
    ]

    def chance(goal: Goal) -> float:
        reached = by_number_of_dice(exposure, goal, shots * locations, rerolls)
        return float(sum(share * reached[hits * locations] for hits, share in enumerate(spread)))

    lands, wounds = chance(lambda hit: hit.lands), chance(lambda hit: hit.damage > 0)
    return (Chance(of="hit", chance=lands), Chance(of="wound", chance=wounds))


def by_number_of_dice(exposure: Exposure, goal: Goal, most: int, rerolls: int) -> list[Fraction]:
    """For each number of location dice up to the most, the chance that one meets a goal."""
    wasted = Fraction(sum(map(exposure.is_wasted, FACES)), len(FACES))
    met = sum(
        Fraction(goal(exposure.hit(spot)), len(FACES) * len(spots))
        for spots in map(exposure.spots, FACES)
        for spot in spots
    )
    kept_but_failing = 1 - met - wasted
    # The chance that all of the dice so far fail, by the number of re-rolls in hand.
    failing = [Fraction(1)] * (rerolls + 1)
    reached = [Fraction(0)]
    for _ in range(most):
        failing[0] *= 1 - met
        for spare in range(1, rerolls + 1):
            failing[spare] = kept_but_failing * failing[spare] + wasted * failing[spare - 1]
        reached.append(1 - failing[rerolls])
    return reached
