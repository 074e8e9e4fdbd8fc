"""Reads what people type, such as `2d6+1 to open the hatch`, into an expression."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rules.dice.cup import DiceError
from rules.dice.expression import (
    Arithmetic,
    Brackets,
    Dice,
    Expression,
    Labelled,
    Negative,
    Number,
    Stat,
)
from rules.dice.terms import MOST_DICE, MOST_SIDES, TOO_MANY_DICE, Handling, Keep, Kind, Match

LONGEST = 500
DEEPEST = 20
LONGEST_LABEL = 40

PLAIN_SIGNS = str.maketrans("−–×＋÷\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", "--*+/  ")
FLAGS = re.IGNORECASE | re.ASCII
NUMBER = re.compile(r"\s*([0-9]+)")
WORD = re.compile(r"\s*@?([^\W\d]\w*)")
# A letter for a die is not the start of a word, as in "2 dwarves".
SIDES = re.compile(r"\s*(?:[dw]([0-9]+|%)|d([fbs])(?=[kdxrc]|\b))", FLAGS)
KEEP = re.compile(r"(?:\s+(?=[kd][hl]?[0-9])(?!d[0-9]))?(k[hl]?|d[hl]|d(?=[0-9]))([0-9]*)", FLAGS)
MARK = re.compile(r"rr|ro?|!|x|cs|cf|(?=\s*[<>=])", FLAGS)
MATCH = re.compile(r"(?:\s*([<>]=?|=)\s*(-?[0-9]+)|([0-9]+))")
LABEL = re.compile(r"\s*\[([^][]*)\]")
# A word after a space starts the comment, unless it looks like more dice or a modifier.
COMMENT = re.compile(r"\s*#\s*|\s+(?![^\W\d]{1,2}[0-9])(?=[^\W\d])|\s*$")

MARKS = {
    **dict.fromkeys(("r", "ro"), "reroll"),
    "rr": "keep_rerolling",
    **dict.fromkeys(("!", "x"), "explode"),
    **dict.fromkeys(("cs", ""), "success"),
    "cf": "failure",
}


@dataclass(frozen=True)
class Notation:
    expression: Expression
    comment: str
    fewest_dice: int
    """Those that it names outright. Re-rolls, explosions and computed counts add to them."""


def read(text: str, stats: Mapping[str, int] | None = None) -> Notation:
    """`stats` are the numbers that a word may stand for, by their names in lower case."""
    if len(text) > LONGEST:
        raise DiceError(f"A dice expression can have at most {LONGEST} characters.")
    if not text.strip():
        raise DiceError("Say which dice to roll, such as 2d6+1.")
    reader = _Reader(text.translate(PLAIN_SIGNS), stats or {})
    expression = reader.sum()
    if reader.take(COMMENT) is None:
        raise reader.stuck()
    return Notation(expression, text[reader.position :].strip(), reader.fewest_dice)


class _Reader:
    """A recursive-descent parser with one method for each level of precedence."""

    def __init__(self, text: str, stats: Mapping[str, int]) -> None:
        self.text = text
        self.stats = stats
        self.position = 0
        self.depth = 0
        self.fewest_dice = 0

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
        if rest.startswith(("?{", "&{", "@{")):
            return DiceError(f"Roll20's {rest[:2]}…}} is not supported. Type the number itself.")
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
        return Negative(self._labelled()) if negative else self._labelled()

    def _labelled(self) -> Expression:
        term = self._stat() or self._dice()
        match = self.take(LABEL)
        if match is None:
            return term
        label = " ".join(match[1].split())
        if len(label) > LONGEST_LABEL:
            raise DiceError(f"A label can have at most {LONGEST_LABEL} characters.")
        return Labelled(replace(term, label=label) if isinstance(term, Dice) else term, label)

    def _stat(self) -> Stat | None:
        word = WORD.match(self.text, self.position)
        if word is None:
            return None
        if (name := word[1].lower()) in self.stats:
            self.position = word.end()
            return Stat(name, self.stats[name])
        if SIDES.match(self.text, self.position):
            return None
        known = f"It has {', '.join(self.stats)}." if self.stats else "Speak as a character first."
        raise DiceError(f"“{word[1][:20]}” is not dice, nor a stat on the speaker's sheet. {known}")

    def _dice(self) -> Expression:
        count = self._amount()
        match = self.take(SIDES)
        if match is None:
            if count is None:
                raise self.stuck()
            return count
        if match[2]:
            kind = Kind(match[2].lower().replace("f", "F"))
        elif 1 <= (sides := 100 if match[1] == "%" else int(match[1])) <= MOST_SIDES:
            kind = Kind(str(sides))
        else:
            raise DiceError(f"A die has from 1 to {MOST_SIDES:,} sides.")
        count = count or Number(1)
        self.fewest_dice += count.value if isinstance(count, Number) else 0
        if self.fewest_dice > MOST_DICE:
            raise DiceError(TOO_MANY_DICE)
        return Dice(count, kind, self._handling(kind))

    def _handling(self, kind: Kind) -> Handling:
        handling = Handling()
        while True:
            start = self.position
            if keep := self.take(KEEP):
                how = {"k": "kh", "d": "dl"}.get(keep[1].lower(), keep[1].lower())
                name, added = "keep", replace(handling, keep=Keep(how, int(keep[2] or 1)))
            elif mark := self.take(MARK):
                name = MARKS[mark[0].lower()]
                added = replace(handling, **{name: self._match(kind, name)})  # type: ignore[arg-type]
            else:
                handling.require_an_end(kind)
                return handling
            if self.position == start:
                raise self.stuck()
            if getattr(handling, name):
                again = self.text[start : self.position].strip()
                raise DiceError(f"“{again[:20]}” repeats what these dice are already told to do.")
            handling = added

    def _match(self, kind: Kind, purpose: str) -> Match:
        if match := self.take(MATCH):
            return Match(match[1] or "=", int(match[2] or match[3]))
        return Match("=", kind.values[-1 if purpose in ("explode", "success") else 0])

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
