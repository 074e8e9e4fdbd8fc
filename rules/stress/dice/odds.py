"""Exact odds for a pool."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from pydantic import Field

from rules.dice.odds import at_least_one
from rules.engine import Chance, Value, plain_errors


def success(base: int, stress: int) -> Fraction:
    return at_least_one(base + stress)


def panic(stress: int) -> Fraction:
    return at_least_one(stress)


def success_with_push(base: int, stress: int) -> Fraction:
    """The chance of a six for someone who pushes whenever they fail and may."""
    fails_and_may_push = Fraction(5, 6) ** base * Fraction(4, 6) ** stress
    return success(base, stress) + fails_and_may_push * success(base, stress + 1)


@lru_cache(maxsize=1024)
def chances(base: int, stress: int, goal: str = "success") -> tuple[Chance, ...]:
    return (
        Chance(of=goal, chance=float(success(base, stress))),
        Chance(of="panic", chance=float(panic(stress))),
    )


class OddsQuery(Value):
    base: int = Field(ge=0, le=1_000)
    stress: int = Field(default=0, ge=0, le=1_000)


def first_roll_odds(query: Mapping[str, str]) -> Mapping[str, float]:
    with plain_errors():
        pool = OddsQuery.model_validate(query)
    return {
        "success": float(success(pool.base, pool.stress)),
        "panic": float(panic(pool.stress)),
        "success_with_push": float(success_with_push(pool.base, pool.stress)),
    }
