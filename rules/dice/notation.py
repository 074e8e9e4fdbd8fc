"""Reads what people type, such as `2d6+1 to open the hatch`, into an expression."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rules.dice.comments import ADVANTAGE, PART_OF_A_SUM, require_only_words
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
from rules.dice.terms import MOST_DICE, MOST_SIDES, TOO_MANY_DICE, DieKind, Keep, Match, Modifiers

LONGEST = 500
DEEPEST = 20
LONGEST_LABEL = 40

PLAIN_SIGNS = str.maketrans(
    "−–‐‑－×＊＋÷／０１２３４５６７８９ｄＤ\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}",
    "-----**+//0123456789dD  ",
)
FLAGS = re.IGNORECASE | re.ASCII
NUMBER = re.compile(r"\s*([0-9]+)")
WORD = re.compile(r"\s*@?([^\W\d]\w*)")
# A letter does not mean a die when it starts a word, as in "2 dwarves".
SIDES = re.compile(r"\s*(?:[dw]\s*([0-9]+|%)|d\s*([fbs])(?=[kdxrc]|\b))", FLAGS)
# Nor does it mean a modifier, as in "2d6 rocket" or "2d6 x-ray". "2d6 CS gas" could be either.
GAP_BEFORE_MODIFIERS = re.compile(
    r"\s+(?![0-9]|[krx]\s+(?u:[^\W\d])|(?:!|c[sf]|r[ro]|kr)\s+(?u:[^\W\d]{3}))"
    r"(?=(?:k[hl]?|d[hl]|r[ro]?|c[sf]|[x!0-9])++(?!['’-]?(?u:[^\W\d])))",
    FLAGS,
)
GAP_BEFORE_A_NUMBER = re.compile(r"(?<!!)\s+(?=[0-9]++(?!\s*[dw]\s*[0-9%]))", FLAGS)
KEEP = re.compile(r"k[hl]?|d[hl]|d(?=[0-9])", FLAGS)
DIGITS = re.compile(r"[0-9]+")
TIMES = re.compile(r"\s*x(?=[\s0-9(@])", FLAGS)
TIMES_A_NUMBER = re.compile(r"\s*x\s*([0-9]++)(?!\s*[dw]\s*[0-9%])", FLAGS)
OPERAND = re.compile(r"[\s+-]*[0-9(@]|\s*[dw]\s*[0-9%]|\s*d[fbs]\b", FLAGS)
MARK = re.compile(r"rr|ro?|!|x|cs|cf|(?=\s*[<>=])", FLAGS)
MATCH = re.compile(r"(?:\s*([<>]=?|=)\s*(-?[0-9]+)|([0-9]+))")
LABEL = re.compile(r"\s*\[([^][]*)\]")
WORDS = re.compile(r"(?:\s+(?![xX]\b)[^\W\d_]+(?:['’-][^\W\d_]+)*\b)+")
SIGN_AFTER_WORDS = re.compile(r"\s*[+*]|\s+[-/x]|-(?=[0-9]*d[0-9])", FLAGS)
DASH_IN_PROSE = re.compile(r"\s+-\s*[0-9]+\s+[^\W\d]{2}")
DASH_BEFORE_A_PHRASE = re.compile(r"\s+-\s+[0-9]+(?:\s+[^\W\d]{2,}){2}")
DASH_BEFORE_A_WORD = re.compile(r"\s+[-/]\s+(?![dw]\s*[0-9%]|d[fbs]\b)(?u:[^\W\d])", FLAGS)
W_AS_A_WORD = re.compile(r"\s+w\s+[0-9]+\s+[^\W\d]{2}")
REPEATS = re.compile(r"\s*[0-9]+#[0-9]*[dw][0-9%f]", FLAGS)
END_OF_THE_SUM = re.compile(r"\s*(?:#|$)")
COMMENT = re.compile(
    r"\s*(#)\s*|(?:\s*[,:;]|\s+—)?\s+(?=[(\"'“„‘«¿¡]?[^\W\d]|[\U0001F300-\U0001FAFF])|\s*$"
)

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
    """The dice that it names outright. Re-rolls, explosions and computed counts add more."""


def read(text: str, stats: Mapping[str, int] | None = None) -> Notation:
    """`stats` are the numbers that a word may stand for, by their names in lower case."""
    if len(text) > LONGEST:
        raise DiceError(f"A dice expression can have at most {LONGEST} characters.")
    if not text.strip():
        raise DiceError("Say which dice to roll, such as 2d6+1.")
    if REPEATS.match(text):
        raise DiceError("# starts a comment. To repeat a roll, type it on several lines.")
    parser = _Parser(text.translate(PLAIN_SIGNS), stats or {})
    expression = parser.sum()
    if (opening := parser.take(COMMENT)) is None:
        raise parser.syntax_error()
    if not opening[1]:
        words = parser.text[parser.position :].strip()
        require_only_words(words, parser.stats)
        if ADVANTAGE.fullmatch(words) and re.search(r"\b1d20\b", str(expression)):
            raise DiceError("For advantage, type 2d20kh. For disadvantage, type 2d20kl.")
    return Notation(expression, text[parser.position :].strip(), parser.fewest_dice)


def _refuse_a_critical_range(expression: Expression) -> None:
    """In Roll20, `1d20cs>19+5` is the die plus 5, and `cs` only colours it."""
    if not isinstance(expression, Arithmetic) or expression.rest[0][0] not in "+-":
        return
    terms = (expression.first, *(term for _, term in expression.rest))
    bare = [term.inner if isinstance(term, Labelled) else term for term in terms]
    counts = [term for term in bare if isinstance(term, Dice) and term.is_a_count]
    for count in counts if len(counts) < len(bare) else ():
        if count.is_one_die and not count.kind.counts_sixes:
            raise DiceError(
                f"“{count}” counts a match, so it gives 0 or 1. To add to the die's face, leave "
                f"the condition out. To add to the count, write ({count})."
            )


class _Parser:
    """A recursive-descent parser with one method for each level of precedence."""

    def __init__(self, text: str, stats: Mapping[str, int]) -> None:
        self.text = text
        self.stats = stats
        self.position = 0
        self.depth = 0
        self.fewest_dice = 0
        self.labels_by_words = False

    def sum(self) -> Expression:
        expression = self._chain(lambda: self._sign("+-"), self._product)
        _refuse_a_critical_range(expression)
        return expression

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def syntax_error(self) -> DiceError:
        rest = self.text[self.position :].strip()
        if not rest:
            return DiceError(f"“{self.text.strip()}” stops too early: something is missing.")
        if rest.startswith(("?{", "&{", "@{")):
            return DiceError(f"Roll20's {rest[:2]}…}} is not supported. Type the number itself.")
        return DiceError(f"“{rest[:20]}” is not dice notation that I know. Try the likes of 2d6+1.")

    def _product(self) -> Expression:
        return self._chain(lambda: self._sign("*/") or self._times(), self._signed)

    def _times(self) -> str | None:
        return "*" if self._is_ahead(TIMES) and self.take(TIMES) else None

    def _is_ahead(self, sign: re.Pattern[str], start: int | None = None) -> bool:
        """Whether this sign comes next, followed by an operand."""
        match = sign.match(self.text, self.position if start is None else start)
        if match is None:
            return False
        word = WORD.match(self.text, match.end())
        return bool(
            OPERAND.match(self.text, match.end()) or (word and word[1].lower() in self.stats)
        )

    def _chain(
        self, signs: Callable[[], str | None], operand: Callable[[], Expression]
    ) -> Expression:
        first = operand()
        rest = []
        while sign := signs():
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
        words = match[1] if match else self._label_in_words()
        if words is None:
            return term
        label = " ".join(words.split())
        if len(label) > LONGEST_LABEL:
            raise DiceError(f"A label can have at most {LONGEST_LABEL} characters.")
        return Labelled(replace(term, label=label) if isinstance(term, Dice) else term, label)

    def _label_in_words(self) -> str | None:
        """Words are a label if the sum goes on after them, as in "1d8 fire + 1d6 cold"."""
        words = WORDS.match(self.text, self.position)
        if words is None or PART_OF_A_SUM.search(words[0].strip()):
            return None
        end, is_one_word = words.end(), len(words[0].split()) == 1
        prose = (DASH_BEFORE_A_PHRASE if is_one_word else DASH_IN_PROSE, DASH_BEFORE_A_WORD)
        if any(dash.match(self.text, end) for dash in prose):
            return None  # "2d6 hide - 2 guards are near", "2d6 attack - aim for the head"
        is_last = self.labels_by_words and is_one_word and END_OF_THE_SUM.match(self.text, end)
        if not (is_last or self.depth or self._is_ahead(SIGN_AFTER_WORDS, end)):
            return None
        self.position, self.labels_by_words = end, True
        return words[0]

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
        if self.fewest_dice and W_AS_A_WORD.match(self.text, self.position):
            raise DiceError("Is “w” a die? If so, close the gaps. If not, put # before it.")
        match = self.take(SIDES)
        if match is None:
            if count is None:
                raise self.syntax_error()
            return count
        if match[2]:
            kind = DieKind(match[2].lower().replace("f", "F"))
        elif 1 <= (sides := 100 if match[1] == "%" else int(match[1])) <= MOST_SIDES:
            kind = DieKind(str(sides))
        else:
            raise DiceError(f"A die has from 1 to {MOST_SIDES:,} sides.")
        count = count or Number(1)
        self.fewest_dice += count.value if isinstance(count, Number) else 0
        if self.fewest_dice > MOST_DICE:
            raise DiceError(TOO_MANY_DICE)
        start, modifiers = self.position, self._modifiers(kind)
        typed = self.text[start : self.position]
        kept = modifiers.keep.number if modifiers.keep else 0
        too_many = isinstance(count, Number) and kept > count.value and not modifiers.explode
        if too_many and typed[:1].isspace():  # "2d6 K9 unit"
            raise DiceError(
                f"“{typed.strip()[:20]}” names more dice than are rolled. "
                "If it is a comment, start it with #."
            )
        return Dice(count, kind, modifiers)

    def _modifiers(self, kind: DieKind) -> Modifiers:
        modifiers = Modifiers()
        while not self._multiplies(kind, modifiers):
            start = self.position
            is_spaced = self.take(GAP_BEFORE_MODIFIERS)
            if not (mark := self.take(KEEP) or self.take(MARK)):
                break
            if is_spaced:
                self.take(GAP_BEFORE_A_NUMBER)
            name = MARKS.get(mark[0].lower(), "keep")
            modifier = self._keep(mark[0].lower()) if name == "keep" else self._match(kind, name)
            if self.position == start:
                raise self.syntax_error()
            if getattr(modifiers, name):
                again = self.text[start : self.position].strip()
                raise DiceError(f"“{again[:20]}” repeats what these dice are already told to do.")
            modifiers = replace(modifiers, **{name: modifier})  # type: ignore[arg-type]
        modifiers.validate(kind)
        return modifiers

    def _multiplies(self, kind: DieKind, modifiers: Modifiers) -> bool:
        """Whether an `x` comes next that means "times". Before the top face, it explodes."""
        number = TIMES_A_NUMBER.match(self.text, self.position)
        if number is None or modifiers.explode or int(number[1]) not in kind.values:
            return self._is_ahead(TIMES)
        if number[0].lower() != f"x{kind.values[-1]}":
            raise DiceError(
                f"Type *{number[1]} to multiply by {number[1]}, or !{number[1]} to explode on it."
            )
        return False

    def _keep(self, how: str) -> Keep:
        number = self.take(DIGITS)
        return Keep({"k": "kh", "d": "dl"}.get(how, how), int(number[0]) if number else 1)

    def _match(self, kind: DieKind, purpose: str) -> Match:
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
            raise self.syntax_error()
        self.depth -= 1
        return Brackets(inner)

    def _sign(self, signs: str) -> str | None:
        match = self.take(re.compile(rf"\s*([{re.escape(signs)}])"))
        return match[1] if match else None
