"""A dice expression as a tree, which can be rolled and can say how it was read."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.dice.cup import DiceError
from rules.dice.terms import DieKind, Keep, Modifiers, Throw

LARGEST_TOTAL = 10**15

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}

Finish = Callable[[], int]


class Expression(ABC):
    def total(self, throw: Throw) -> int:
        return self.start(throw)()

    @abstractmethod
    def start(self, throw: Throw) -> Finish:
        """Throw the first dice. As with real dice, re-rolls and explosions come afterwards."""


@dataclass(frozen=True)
class Number(Expression):
    value: int

    def start(self, throw: Throw) -> Finish:
        return lambda: self.value

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Stat(Expression):
    """A number from the speaker's sheet."""

    name: str
    value: int

    def start(self, throw: Throw) -> Finish:
        throw.notes.append(f"{self} is {self.value}.")
        return lambda: self.value

    def __str__(self) -> str:
        return f"@{self.name}"


@dataclass(frozen=True)
class Dice(Expression):
    count: Expression
    kind: DieKind
    modifiers: Modifiers
    label: str = ""

    @property
    def is_a_count(self) -> bool:
        return bool(self.modifiers.success or self.modifiers.failure or self.kind.counts_sixes)

    @property
    def is_one_die(self) -> bool:
        return self.count == Number(1) or self.modifiers.keep in (Keep("kh", 1), Keep("kl", 1))

    def start(self, throw: Throw) -> Finish:
        count = self.count.total(throw)
        if count < 0:
            raise DiceError(f"{self} asks for a negative number of dice.")
        roll_another = partial(self.kind.roll, throw, self.label)
        results = [roll_another() for _ in range(count)]
        throw.terms.append(results)
        throw.notes += self.modifiers.explained(self.kind)
        return partial(self.modifiers.total, self.kind, results, roll_another)

    def __str__(self) -> str:
        return f"{self.count}d{self.kind.name}{self.modifiers}"


@dataclass(frozen=True)
class Labelled(Expression):
    inner: Expression
    label: str

    def start(self, throw: Throw) -> Finish:
        return self.inner.start(throw)

    def __str__(self) -> str:
        return f"{self.inner}[{self.label}]"


@dataclass(frozen=True)
class Negative(Expression):
    inner: Expression

    def start(self, throw: Throw) -> Finish:
        finish = self.inner.start(throw)
        return lambda: -finish()

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Brackets(Expression):
    inner: Expression

    def start(self, throw: Throw) -> Finish:
        return self.inner.start(throw)

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Arithmetic(Expression):
    """Operations of equal precedence, worked from left to right."""

    first: Expression
    rest: tuple[tuple[str, Expression], ...]

    def start(self, throw: Throw) -> Finish:
        first = self.first.start(throw)
        rest = [(sign, operand.start(throw)) for sign, operand in self.rest]
        return lambda: self._worked_out(first(), [(sign, finish()) for sign, finish in rest])

    def _worked_out(self, result: int, rest: list[tuple[str, int]]) -> int:
        for sign, value in rest:
            if sign == "/" and value == 0:
                raise DiceError(f"{self} divides by zero.")
            result = OPERATIONS[sign](result, value)
            if abs(result) > LARGEST_TOTAL:
                raise DiceError("A total can have at most 15 digits.")
        return result

    def __str__(self) -> str:
        return str(self.first) + "".join(f" {sign} {operand}" for sign, operand in self.rest)
