"""Two dice plus a modifier: how a total reads, and the exact odds of each reading."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import get_args

from pydantic import Field

from rules.common.wording import signed
from rules.engine import Chance, Preview, Reckoning, Value, plain_errors
from rules.squad.tables.playbook import Result


def result_of(total: int) -> Result:
    return "success" if total >= 10 else "partial" if total >= 7 else "miss"


@lru_cache(maxsize=256)
def chances(modifier: int) -> tuple[Chance, ...]:
    results = [result_of(sum(faces) + modifier) for faces in product(range(1, 7), repeat=2)]
    return tuple(
        Chance(of=result, chance=results.count(result) / len(results))
        for result in get_args(Result)
    )


def preview_of(modifiers: Reckoning) -> Preview:
    dice = f"2d6{signed(modifiers.total)}" if modifiers.total else "2d6"
    return Preview(reckoning=modifiers, odds=chances(modifiers.total), dice=dice)


class OddsQuery(Value):
    modifier: int = Field(default=0, ge=-100, le=100)


def move_odds(query: Mapping[str, str]) -> Mapping[str, float]:
    with plain_errors():
        modifier = OddsQuery.model_validate(query).modifier
    return {odds.of: odds.chance for odds in chances(modifier)}
