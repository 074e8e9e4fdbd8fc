"""Reads what people type, such as `2d6+1 to open the hatch`, into an expression."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.cup import DiceError
from rules.dice.expression import (
    MOST_DICE,
    MOST_SIDES,
    Arithmetic,
    Brackets,
    Dice,
    Expression,
    Negative,
    Number,
)

LONGEST = 500
DEEPEST = 20

PLAIN_SIGNS = str.maketrans("−–×＋÷\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", "--*+/  ")
NUMBER = re.compile(r"\s*([0-9]+)")
SIDES = re.compile(r"\s*[dw]([0-9]+|%)", re.IGNORECASE)
# A word after a space starts the comment, unless it looks like more dice or a modifier.
COMMENT = re.compile(r"\s*#\s*|\s+(?![^\W\d]{1,2}[0-9])(?=[^\W\d])|\s*$")


@dataclass(frozen=True)
class Notation:
    expression: Expression
    comment: str


def read(text: str) -> Notation:
    if len(text) > LONGEST:
        raise DiceError(f"A dice expression can have at most {LONGEST} characters.")
    if not text.strip():
        raise DiceError("Say which dice to roll, such as 2d6+1.")
    reader = _Reader(text.translate(PLAIN_SIGNS))
    expression = reader.sum()
    if reader.take(COMMENT) is None:
        raise reader.stuck()
    return Notation(expression, comment=text[reader.position :].strip())


class _Reader:
    """A recursive-descent parser with one method for each level of precedence."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.depth = 0

    def sum(self) -> Expression:
        return self._chain("+-", self._product)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def stuck(self) -> DiceError:
        rest = self.text[self.position :].strip()
        if not rest:
            return DiceError(f"“{self.text.strip()}” stops too early: something is missing.")
        return DiceError(f"“{rest[:20]}” is not dice notation that I know. Try the likes of 2d6+1.")

    def _product(self) -> Expression:
        return self._chain("*/", self._signed)

    def _chain(self, signs: str, operand: Callable[[], Expression]) -> Expression:
        first = operand()
        rest = []
        while sign := self._sign(signs):
            rest.append((sign, operand()))
        return Arithmetic(first, tuple(rest)) if rest else first

    def _signed(self) -> Expression:
        negative = False
        while sign := self._sign("+-"):
            negative ^= sign == "-"
        return Negative(self._dice()) if negative else self._dice()

    def _dice(self) -> Expression:
        count = self._amount()
        match = self.take(SIDES)
        if match is None:
            if count is None:
                raise self.stuck()
            return count
        sides = 100 if match[1] == "%" else int(match[1])
        if not 1 <= sides <= MOST_SIDES:
            raise DiceError(f"A die has from 1 to {MOST_SIDES:,} sides.")
        if isinstance(count, Number) and count.value > MOST_DICE:
            raise DiceError(f"One roll can have at most {MOST_DICE:,} dice.")
        return Dice(count or Number(1), sides)

    def _amount(self) -> Expression | None:
        if match := self.take(NUMBER):
            if len(match[1]) > 15:
                raise DiceError("A number can have at most 15 digits.")
            return Number(int(match[1]))
        if not self._sign("("):
            return None
        self.depth += 1
        if self.depth > DEEPEST:
            raise DiceError(f"Brackets can be at most {DEEPEST} deep.")
        inner = self.sum()
        if not self._sign(")"):
            raise self.stuck()
        self.depth -= 1
        return Brackets(inner)

    def _sign(self, signs: str) -> str | None:
        match = self.take(re.compile(rf"\s*([{re.escape(signs)}])"))
        return match[1] if match else None
