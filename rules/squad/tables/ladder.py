"""The damage ladder, along which a die is upgraded and downgraded."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.common.tables.table import Row, RuleTable
from rules.common.wording import counted
from rules.engine import Choice, Line, Value

FLAT = "1"
"""The damage one step below the ladder's lowest die, since a hit always deals some."""


def _one_die(text: str) -> str:
    if not re.fullmatch(r"d([2-9]|[1-9][0-9]|100)", text.lower()):
        raise ValueError("must be one die from d2 to d100, such as d8")
    return text.lower()


DamageDie = Annotated[Line, AfterValidator(_one_die)]
Threshold = Annotated[int, Field(ge=1, le=99)]


def sides_of(die: str) -> int:
    return int(die.removeprefix("d"))


class Blow(Value):
    """Damage that has yet to be rolled. Steps are summed before the ladder's ends limit them."""

    die: DamageDie
    steps: int = 0

    def stepped(self, by: int) -> "Blow":
        return self.but(steps=self.steps + by)

    def __str__(self) -> str:
        way = "up" if self.steps > 0 else "down"
        return f"{self.die}, {counted(abs(self.steps), 'step')} {way}" if self.steps else self.die


class Rung(Row):
    die: DamageDie = Field(title="Die")

    @property
    def key(self) -> str:
        return self.die


class Ladder(RuleTable[Rung]):
    kind = "damage_ladder"
    title = "Damage ladder"

    @property
    def dice(self) -> list[str]:
        return sorted({rung.die for rung in self.rows}, key=sides_of)

    def die_for(self, blow: Blow) -> str:
        """The die to roll. One that is not on the ladder steps to the nearest that are."""
        own = sides_of(blow.die)
        if blow.steps >= 0:
            way = [blow.die, *(die for die in self.dice if sides_of(die) > own)]
        else:
            way = [blow.die, *(die for die in self.dice[::-1] if sides_of(die) < own), FLAT]
        return way[min(abs(blow.steps), len(way) - 1)]

    def choices_with(self, *others: str) -> tuple[Choice, ...]:
        dice = sorted({*self.dice, *others}, key=sides_of)
        return tuple(Choice(value=die, label=die) for die in dice)


RUNGS = (
    Rung(id="light", name="Light", die="d4"),
    Rung(id="solid", name="Solid", die="d6"),
    Rung(id="heavy", name="Heavy", die="d8"),
    Rung(id="savage", name="Savage", die="d10"),
    Rung(id="ruinous", name="Ruinous", die="d12"),
)
