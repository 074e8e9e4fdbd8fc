"""A dice expression as a tree, which can be rolled and can say how it was read."""

import operator
from dataclasses import dataclass, field

from rules.dice.cup import Cup, DiceError, Die

MOST_DICE = 1_000
MOST_SIDES = 10_000
LARGEST_TOTAL = 10**15

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass
class Throw:
    """The dice that one expression has rolled so far."""

    cup: Cup
    dice: list[Die] = field(default_factory=list)

    def roll(self, sides: int, label: str = "") -> int:
        if len(self.dice) == MOST_DICE:
            raise DiceError(f"One roll can have at most {MOST_DICE:,} dice.")
        self.dice += self.cup.roll(1, sides, label)
        return self.dice[-1].face


@dataclass(frozen=True)
class Number:
    value: int

    def total(self, throw: Throw) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Dice:
    count: "Expression"
    sides: int

    def total(self, throw: Throw) -> int:
        count = self.count.total(throw)
        if count < 0:
            raise DiceError(f"{self} asks for a negative number of dice.")
        return sum(self._one(throw) for _ in range(count))

    def _one(self, throw: Throw) -> int:
        if self.sides == 66:
            return 10 * throw.roll(6, "tens") + throw.roll(6, "units")
        return throw.roll(self.sides)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


@dataclass(frozen=True)
class Negative:
    inner: "Expression"

    def total(self, throw: Throw) -> int:
        return -self.inner.total(throw)

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Brackets:
    inner: "Expression"

    def total(self, throw: Throw) -> int:
        return self.inner.total(throw)

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Arithmetic:
    """Operations of equal precedence, worked from left to right."""

    first: "Expression"
    rest: tuple[tuple[str, "Expression"], ...]

    def total(self, throw: Throw) -> int:
        result = self.first.total(throw)
        for sign, operand in self.rest:
            value = operand.total(throw)
            if sign == "/" and value == 0:
                raise DiceError(f"{self} divides by zero.")
            result = OPERATIONS[sign](result, value)
            if abs(result) > LARGEST_TOTAL:
                raise DiceError("A total can have at most 15 digits.")
        return result

    def __str__(self) -> str:
        return str(self.first) + "".join(f" {sign} {operand}" for sign, operand in self.rest)


Expression = Number | Dice | Negative | Brackets | Arithmetic
