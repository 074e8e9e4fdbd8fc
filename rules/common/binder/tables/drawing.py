"""One roll on a table, with the rolls that its row asks for in turn."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.common.binder.links import target_of
from rules.common.binder.markup import (
    ASIDE,
    BRACKETS,
    Link,
    with_one_kind_of_link,
    without_asides,
)
from rules.common.binder.page import Page
from rules.common.binder.random_table import RandomRow, RandomTable
from rules.common.binder.tables.coverage import face_read_as_zero
from rules.dice.cup import Cup, DiceError
from rules.dice.notation import read
from rules.dice.terms import Throw
from rules.engine import LONGEST_TEXT, Reckoning, Refusal, Roll, View

DEEPEST = 5
"""How many tables deep a roll goes, counting the first."""
MOST_ROLLS = 30
MOST_TRIES = 5

Within = tuple[tuple[str, str], ...]
"""The table and row that led to a roll, and those that led to them."""


class Words(NamedTuple):
    """Kept apart as they are put together, so that no row can end another's aside."""

    whole: str
    spoken: str
    """Without the asides."""

    @classmethod
    def alike(cls, text: str) -> "Words":
        return cls(text, text)


class Draw:
    """Collects the dice, and whatever the GM should know, while a row's words are worked out."""

    def __init__(self, view: View, cup: Cup) -> None:
        self.view = view
        self.cup = cup
        self.rolls: list[tuple[Roll, bool]] = []
        """Each roll after the first, and whether those who hear the row may see it."""
        self.notes: list[str] = []

    def first(self, table: RandomTable, modifier: int) -> tuple[Roll, Words]:
        roll = _on(table, Throw(self.cup))
        if modifier:
            reckoning = Reckoning().plus(roll.total, "Dice").plus(modifier, "modifier")
            roll = roll.but(total=reckoning.total, reckoning=reckoning)
        rows = [row for row in table.rows if row.holds(roll.total)]
        return roll, self._words_of(table, rows, roll.total, (), is_aside=False)

    def _words_of(
        self,
        table: RandomTable,
        rows: list[RandomRow],
        total: int,
        within: Within,
        *,
        is_aside: bool,
    ) -> Words:
        if not rows:
            return Words.alike(f"({total} is on no row)" if within else f"{total} is on no row.")
        if len(rows) > 1:
            self.notes.append(f"{len(rows)} rows of “{table.title}” have {total}.")
        parts = [self._row(table, row, (*within, (table.id, row.id)), is_aside) for row in rows]
        words = Words(*("\n".join(texts) for texts in zip(*parts, strict=True)))
        if len(words.whole) > 2 * LONGEST_TEXT:
            raise Refusal(f"That roll comes to over {2 * LONGEST_TEXT:,} characters.")
        return words

    def _row(self, table: RandomTable, row: RandomRow, within: Within, is_aside: bool) -> Words:
        whole, spoken = [], []
        for place, piece in enumerate(ASIDE.split(row.text.strip())):
            in_aside = place % 2 == 1
            parts = [*self._parts(table, piece, within, is_aside or in_aside)]
            text = "".join(part.whole for part in parts)
            whole.append(f"%%{text.replace('%%', '')}%%" if in_aside else text)
            spoken.append("%%%%" if in_aside else "".join(part.spoken for part in parts))
        return Words("".join(whole), without_asides("".join(spoken)).strip())

    def _parts(
        self, table: RandomTable, text: str, within: Within, is_aside: bool
    ) -> Iterator[Words]:
        text, done = with_one_kind_of_link(text), 0
        for found in BRACKETS.finditer(text):
            if words := self._rolled(table, Link.of(found), within, is_aside):
                yield Words.alike(text[done : found.start()])
                yield words
                done = found.end()
        yield Words.alike(text[done:])

    def _rolled(
        self, source: RandomTable, link: Link, within: Within, is_aside: bool
    ) -> Words | None:
        """None for a link that stays a link."""
        target = target_of(self.view, link, source.id)
        if target and target.kind == Page.kind:
            target = target_of(self.view, link._replace(embedded=True), source.id)
        table = self.view.find(RandomTable, target.id) if target else None
        if table is None and (target or not link.is_dice):
            return None
        if len(self.rolls) >= MOST_ROLLS:
            self.notes.append(f"A roll leads to at most {MOST_ROLLS} more, so some are left.")
            return None
        try:
            if table is None:
                return self._dice(link.written, is_aside)
            words = self._table(table, within, is_aside)
        except DiceError as error:
            self.notes.append(f"“{link.written}” is not rolled. {error}")
            return None
        if words and link.words:
            return Words(*(f"{link.words} ({text})" if text else link.words for text in words))
        return words

    def _dice(self, written: str, is_aside: bool) -> Words:
        roll = _thrown(written, self._throw())
        self.rolls.append((roll, not is_aside))
        return Words.alike(f"{roll.total} {read(written).comment}".strip())

    def _table(self, table: RandomTable, within: Within, is_aside: bool) -> Words | None:
        """A row never comes up within itself, which is how “roll twice more” is meant."""
        if len(within) == DEEPEST:
            self.notes.append(f"“{table.title}” is not rolled: tables go only {DEEPEST} deep.")
            return None
        fresh = [row for row in table.rows if (table.id, row.id) not in within]
        for _ in range(min(MOST_TRIES, MOST_ROLLS - len(self.rolls)) if fresh else 0):
            roll = _on(table, self._throw())
            self.rolls.append((roll.but(title=f"{table.title} · {table.dice}"), False))
            rows = [row for row in fresh if row.holds(roll.total)]
            if rows or not any(row.holds(roll.total) for row in table.rows):
                return self._words_of(table, rows, roll.total, within, is_aside=is_aside)
        why = "it leads back to the same row" if table.rows else "it has no rows"
        self.notes.append(f"“{table.title}” is not rolled further: {why}.")
        return None

    def _throw(self) -> Throw:
        thrown = sum(len(roll.dice) for roll, _ in self.rolls)
        return Throw(self.cup, thrown=thrown, follows=True)


def _on(table: RandomTable, throw: Throw) -> Roll:
    roll = _thrown(table.dice, throw)
    if roll.total == face_read_as_zero(table.dice, table.rows):
        return roll.but(total=0, read_as=f"On this table, {roll.total} counts as 0.")
    return roll


def _thrown(dice: str, throw: Throw) -> Roll:
    total = read(dice).expression.total(throw)
    read_as = " ".join(dict.fromkeys(throw.notes))
    return Roll(title=dice, dice=tuple(throw.dice), total=total, read_as=read_as)
