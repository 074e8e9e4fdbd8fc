"""Whether some faces look like those of a fair die, by Pearson's chi-squared test."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

MOST_BARS = 20
FEWEST_EXPECTED = 5
"""The test means little unless each bar is expected to hold this many."""


@dataclass(frozen=True)
class Bar:
    faces: str
    count: int
    expected: float


@dataclass(frozen=True)
class Tally:
    sides: int
    dice: int
    mean: float
    bars: tuple[Bar, ...]
    chance: float | None
    """The chance that a fair die is at least this uneven, or None with too few rolls to say."""


def tally(sides: int, faces: Sequence[int]) -> Tally:
    """A die with many sides has its faces gathered into ranges."""
    width = 1 if sides <= MOST_BARS else math.ceil(sides / 10)
    bars = []
    for low in range(1, sides + 1, width):
        high = min(sides, low + width - 1)
        count = sum(low <= face <= high for face in faces)
        name = str(low) if low == high else f"{low}–{high}"
        bars.append(Bar(name, count, len(faces) * (high - low + 1) / sides))
    statistic = sum((bar.count - bar.expected) ** 2 / bar.expected for bar in bars)
    is_enough = len(bars) > 1 and min(bar.expected for bar in bars) >= FEWEST_EXPECTED
    chance = chi_squared_tail(statistic, len(bars) - 1) if is_enough else None
    return Tally(sides, len(faces), sum(faces) / len(faces), tuple(bars), chance)


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """For whole degrees of freedom the tail is a finite sum."""
    half, odd = statistic / 2, degrees % 2
    powers = (step + odd / 2 for step in range(degrees // 2))
    series = sum(half**power / math.gamma(power + 1) for power in powers)
    return min(1.0, odd * math.erfc(math.sqrt(half)) + math.exp(-half) * series)
