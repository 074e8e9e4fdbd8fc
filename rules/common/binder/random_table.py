"""A table of the GM's own, to roll on."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.common.binder.markup import keeps_asides
from rules.common.binder.page import PageRef
from rules.dice.cup import DiceError
from rules.dice.notation import read
from rules.dice.terms import MOST_SIDES
from rules.engine import Entity, Name, Text, Value

MOST_TABLES = 1_000
MOST_ROWS = 1_000
MOST_CHARACTERS = 200_000
"""In all of a table's rows. Each edit stores the whole table in the log."""
LARGEST_NUMBER = 999_999_999

Bound = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class RandomRow(Value):
    """`15+` has no `high`, and `2 or less` no `low`. A row with neither never comes up."""

    id: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]*$", max_length=64)] = ""
    """The table gives one to each row that has none."""
    low: Bound | None = None
    high: Bound | None = None
    text: Text = Field(default="", description="Markdown, with `[[rolls]]` and `[[links]]`.")

    @model_validator(mode="after")
    def _runs_upwards(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError(f"cannot run from {self.low} down to {self.high}")
        return self

    @property
    def is_numbered(self) -> bool:
        return self.low is not None or self.high is not None

    @property
    def weight(self) -> int:
        return 0 if self.low is None or self.high is None else self.high - self.low + 1

    def holds(self, total: int) -> bool:
        is_below = self.low is not None and total < self.low
        is_above = self.high is not None and total > self.high
        return self.is_numbered and not (is_below or is_above)


def _with_ids(rows: tuple[RandomRow, ...]) -> tuple[RandomRow, ...]:
    if sum(len(row.text) for row in rows) > MOST_CHARACTERS:
        raise ValueError(f"can hold at most {MOST_CHARACTERS:,} characters in all")
    taken = {row.id for row in rows if row.id}
    if len(taken) < sum(bool(row.id) for row in rows):
        raise ValueError("cannot share an id")
    free = (id for number in count(1) if (id := f"r{number}") not in taken)
    return tuple(row if row.id else row.but(id=next(free)) for row in rows)


def _only_dice(text: str) -> str:
    try:
        notation = read(text)
    except DiceError as error:
        raise ValueError(f"cannot be read: {str(error).rstrip('.')}") from error
    if notation.comment or not notation.fewest_dice:
        raise ValueError("must be dice and nothing else, such as 2d6, d66 or d100")
    return text


Dice = Annotated[Name, AfterValidator(_only_dice)]
Rows = Annotated[tuple[RandomRow, ...], Field(max_length=MOST_ROWS)]


class RandomTable(Entity):
    kind = "random_table"

    title: Name
    dice: Dice
    rows: Annotated[Rows, AfterValidator(_with_ids)] = ()
    weighted: bool = False
    """Whether it is edited by weights. Its dice and ranges then follow from them: see `weighed`."""
    page: PageRef = None
    """The page that lists it."""

    def can_merge(self, first: str, second: str, both: str) -> bool:
        return keeps_asides(first, second, both)


def weighed(rows: Iterable[tuple[RandomRow, int]]) -> tuple[str, tuple[RandomRow, ...]]:
    """The die, and the ranges on it, that make each row as likely as its weight."""
    numbered = tuple(_numbered(rows))
    sides = sum(row.weight for row in numbered)
    if sides > MOST_SIDES:
        raise DiceError(f"Weights can add up to at most {MOST_SIDES:,}, and these make {sides:,}.")
    return die_with(max(sides, 1)), numbered


def die_with(sides: int) -> str:
    """A “d66” is two dice, for tens and units, so 66 even chances need another name."""
    return "d67rr67" if sides == 66 else f"d{sides}"


def _numbered(rows: Iterable[tuple[RandomRow, int]]) -> Iterator[RandomRow]:
    last = 0
    for row, weight in rows:
        yield row.but(low=last + 1, high=last + weight) if weight else row.but(low=None, high=None)
        last += weight
