"""One term of dice, such as `4d6r1kh3`: its kind of die, and what is done to the faces."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from rules.dice.cup import FATE, Cup, DiceError, Die, Reading

MOST_DICE = 1_000
MOST_SIDES = 10_000
TOO_MANY_DICE = f"One roll, or all the rolls of one post, can have at most {MOST_DICE:,} dice."

Pool = Literal["base", "stress"]
POOLS = {pool[0]: pool for pool in get_args(Pool)}
"""Six-sided dice that count their sixes, by the letter that stands for them."""

COMPARISONS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Result:
    """The result of one die. A d66 is one result made of two thrown dice."""

    dice: tuple[Die, ...]
    value: int
    reading: Reading = "plain"


@dataclass
class Throw:
    """The dice that one expression has rolled so far, term by term, and how they were read."""

    cup: Cup
    terms: list[list[Result]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    thrown: int = 0
    """How many dice have been thrown, including those of earlier rolls in the same post."""
    follows: bool = False
    """Whether another roll has caused this one, so that it needs no hand-entered faces."""

    @property
    def dice(self) -> list[Die]:
        results = (result for term in self.terms for result in term)
        return [die.read_as(result.reading) for result in results for die in result.dice]

    def roll(self, sides: int, label: str) -> Die:
        if self.thrown == MOST_DICE:
            raise DiceError(TOO_MANY_DICE)
        self.thrown += 1
        return (self.cup.follow_up if self.follows else self.cup.roll)(1, sides, label)[0]


@dataclass(frozen=True)
class DieKind:
    """What follows the `d`: the sides, `66`, `F` for Fate, `b` for base or `s` for stress."""

    name: str

    @property
    def values(self) -> Sequence[int]:
        if self.name == "66":
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        return range(-1, 2) if self.name == "F" else range(1, self._sides + 1)

    @property
    def counts_sixes(self) -> bool:
        return self.name in POOLS

    def roll(self, throw: Throw, label: str) -> Result:
        if self.name == "66":
            tens, units = throw.roll(6, "tens"), throw.roll(6, "units")
            return Result((tens, units), 10 * tens.face + units.face)
        if self.name == "F":
            die = throw.roll(3, FATE)
            return Result((die,), die.value)
        die = throw.roll(self._sides, POOLS.get(self.name, label))
        return Result((die,), die.face, "bad" if self.name == "s" and die.face == 1 else "plain")

    @property
    def _sides(self) -> int:
        return 6 if self.counts_sixes else int(self.name)


class Match(NamedTuple):
    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return bool(COMPARISONS[self.sign](value, self.number))

    def among(self, values: Sequence[int]) -> str:
        """The faces that it picks out, as in "1–3", since tools disagree about `<4`."""
        runs = ([*run] for holds, run in groupby(values, self.holds) if holds)
        spans = (str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
        return ", ".join(spans)

    def advice(self, values: Sequence[int]) -> str:
        """Advice for a condition that no face meets. In Roll20, `>6` means 6 or more."""
        if self.number in values:
            more = "more" if self.sign == ">" else "less"
            return f"For {self.number} or {more}, type {self.sign}={self.number}."
        return f"Each die is tested alone, so name a face from {values[0]} to {values[-1]}."

    def __str__(self) -> str:
        # Without its "=", a Fate die's -1 would read as a subtraction.
        return f"{'' if self.sign == '=' and self.number >= 0 else self.sign}{self.number}"


class Keep(NamedTuple):
    how: str
    """`kh`, `kl`, `dh` or `dl`: keep or drop, the highest or the lowest."""
    number: int

    def dropped(self, results: Sequence[Result]) -> Sequence[Result]:
        ranked = sorted(results, key=lambda result: result.value, reverse=self.how[1] == "h")
        return ranked[self.number :] if self.how[0] == "k" else ranked[: self.number]

    def __str__(self) -> str:
        return f"{self.how}{self.number}"


@dataclass(frozen=True)
class Modifiers:
    """A term's modifiers. They apply in the order of these fields, however they were typed."""

    reroll: Match | None = None
    keep_rerolling: Match | None = None
    explode: Match | None = None
    keep: Keep | None = None
    success: Match | None = None
    failure: Match | None = None

    def validate(self, kind: DieKind) -> None:
        for match in (self.reroll, self.keep_rerolling, self.explode, self.success, self.failure):
            if match and not any(map(match.holds, kind.values)):
                raise DiceError(
                    f"No face of a d{kind.name} is {match}. {match.advice(kind.values)}"
                )
        for match, deed in ((self.keep_rerolling, "be re-rolled"), (self.explode, "explode")):
            if match and all(map(match.holds, kind.values)):
                raise DiceError(f"Every face of that die would {deed}, so the roll could not end.")

    def total(
        self, kind: DieKind, results: list[Result], roll_another: Callable[[], Result]
    ) -> int:
        """Add re-rolls and explosions to `results`, mark how each is read, and total them."""
        results[:] = [each for first in results for each in self._chain(first, roll_another)]
        standing = [result for result in results if result.reading != "dropped"]
        for result in self.keep.dropped(standing) if self.keep else ():
            result.reading = "dropped"
        standing = [result for result in standing if result.reading != "dropped"]
        if self.success or self.failure:
            return self._count(standing)
        if kind.counts_sixes:
            return replace(self, success=Match("=", 6))._count(standing)
        return sum(result.value for result in standing)

    def explained(self, kind: DieKind) -> list[str]:
        deeds = (
            (self.reroll, "Re-rolls {} once."),
            (self.keep_rerolling, "Re-rolls every {}."),
            (self.explode, "Explodes on {}."),
            (self.success, "Counts {}."),
            (self.failure, "Takes one off for {}." if self.success else "Counts {}."),
        )
        return [deed.format(match.among(kind.values)) for match, deed in deeds if match]

    def _chain(self, result: Result, roll_another: Callable[[], Result]) -> list[Result]:
        chain, may_reroll = [result], True
        while True:
            once = may_reroll and self.reroll and self.reroll.holds(result.value)
            if once or (self.keep_rerolling and self.keep_rerolling.holds(result.value)):
                result.reading, may_reroll = "dropped", False
            elif self.explode and self.explode.holds(result.value):
                may_reroll = True
            else:
                return chain
            chain.append(result := roll_another())

    def _count(self, results: Sequence[Result]) -> int:
        hits = [result for result in results if self.success and self.success.holds(result.value)]
        misses = [result for result in results if self.failure and self.failure.holds(result.value)]
        for result in hits:
            result.reading = "hit"
        for result in misses:
            result.reading = "bad"
        return len(hits) - len(misses) if self.success else len(misses)

    def __str__(self) -> str:
        parts = (
            ("r", self.reroll),
            ("rr", self.keep_rerolling),
            ("!", self.explode),
            ("", self.keep),
            ("cs", self.success),
            ("cf", self.failure),
        )
        return "".join(f"{mark}{part}" for mark, part in parts if part)
