"""Numbers that explain themselves."""

from typing import Literal

from rules.dice.odds import percent
from rules.engine.values import Value


class Term(Value):
    amount: int
    reason: str


class Reckoning(Value):
    """A pool or target number. The preview, the odds, the roll and its card all read this."""

    terms: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return sum(term.amount for term in self.terms)

    def plus(self, amount: int, reason: str) -> "Reckoning":
        if amount == 0:
            return self
        return Reckoning(terms=(*self.terms, Term(amount=amount, reason=reason)))

    def __str__(self) -> str:
        """As in "Wits 4 + Comtech 2 − tremble 2"."""
        signed = (
            f"{'−' if term.amount < 0 else '+'} {term.reason} {abs(term.amount)}"
            for term in self.terms
        )
        return " ".join(signed).removeprefix("+ ")


class Chance(Value):
    of: str
    chance: float


class PartPreview(Value):
    """One part of a post, and who would read it."""

    kind: Literal["aloud", "whisper", "roll"]
    text: str
    readers: str
    """In words, such as "Only you and Mara"."""
    seats: tuple[str, ...] | None = None
    """For a private part, the seats that would read it besides the sender."""


class Preview(Value):
    """What a seat can know about a command before giving it."""

    reckoning: Reckoning = Reckoning()
    odds: tuple[Chance, ...] = ()
    dice: str = ""
    """The dice it would roll, such as "5 base + 2 stress"."""
    summary: str = ""
    """What it would do, where that takes no dice, such as "3 zones, by way of Junction"."""
    warning: str = ""
    """Why the sender might want to think again, since a reveal cannot be undone."""
    parts: tuple[PartPreview, ...] = ()

    @property
    def hint(self) -> str:
        chances = (f"{percent(odds.chance)} {odds.of}" for odds in self.odds if odds.chance)
        return " · ".join(chances) or self.summary
