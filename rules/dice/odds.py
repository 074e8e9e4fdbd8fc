"""Exact odds, as fractions."""

from fractions import Fraction


def at_least_one(dice: int) -> Fraction:
    """The chance that one given face shows on any of these six-sided dice."""
    return 1 - Fraction(5, 6) ** dice


def percent(chance: Fraction | float) -> str:
    """A whole percentage that never rounds a risk away or promises what is only likely."""
    rounded = round(chance * 100)
    if rounded == 100 and chance < 1:
        return ">99%"
    if rounded == 0 and chance > 0:
        return "<1%"
    return f"{rounded}%"
