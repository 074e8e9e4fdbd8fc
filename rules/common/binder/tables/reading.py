"""A heading and lines of cells as a random table, and back. Every importer reads through this."""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import ceil, gcd
from typing import NamedTuple

from rules.common.binder.random_table import (
    MOST_CHARACTERS,
    MOST_ROWS,
    RandomRow,
    RandomTable,
    die_with,
    weighed,
)
from rules.common.binder.tables.coverage import MOST_NAMED, faults_in, top_face
from rules.common.binder.tables.ranges import (
    NO_RANGE,
    Range,
    bare,
    range_in,
    ranges_in_date,
    weight_in,
)
from rules.common.wording import counted, listed
from rules.dice.cup import DiceError
from rules.dice.notation import read
from rules.dice.terms import MOST_SIDES
from rules.dice.totals import totals_of
from rules.engine import LONGEST_NAME, LONGEST_TEXT, Malformed

Cells = Sequence[str]

MOST_COLUMNS = 40
LONGEST_NUMBER = 40
AROUND_A_DIE = re.compile(r"\b(?:roll|dice|die|result|total|an?)\b:?")
ROLLS = {"roll", "rolls", "die", "dice", "range", "total", "number", "no", "no.", "nr", "#"}
WEIGHTS = {"weight", "weighting", "chance", "odds", "probability", "frequency", "%"}
LOWS, HIGHS = {"from", "min", "low"}, {"to", "max", "high"}
TEXTS = {"", "result", "results", "text", "entry", "outcome"}
"""Headings that say nothing about their cells."""


class Reading(NamedTuple):
    dice: str
    rows: tuple[RandomRow, ...]
    weighted: bool = False
    notes: tuple[str, ...] = ()
    """What was guessed at, or not understood. No text is ever left out."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """The notes, and then any gaps, overlaps and rows that cannot come up."""
        return (*self.notes, *faults_in(self.dice, self.rows))

    @property
    def fields(self) -> dict[str, object]:
        """For `RandomTable` or `create_random_table`, which also need a `title`."""
        return {"dice": self.dice, "rows": self.rows, "weighted": self.weighted}


def die_in(heading: str) -> str | None:
    """The dice of a heading such as `D66`, `**2d6**` or `Roll (d100)`. None if it is no die."""
    text = AROUND_A_DIE.sub("", bare(heading[: 2 * LONGEST_NAME])).strip("*_`: ")
    text = text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text
    try:
        notation = read(text)
    except DiceError:
        return None
    is_dice = notation.fewest_dice and not notation.comment and len(text) <= LONGEST_NAME
    return text if is_dice else None


def names_a_column(cell: str) -> bool:
    return bool(die_in(cell)) or bare(cell) in (ROLLS | WEIGHTS | LOWS | TEXTS) - {""}


def heads_a_list(line: str) -> bool:
    """With no numbers under them, the likes of “No” and “Low” are rows."""
    return bool(die_in(line)) or bare(line) in {"name", "roll", *TEXTS} - {""}


def is_a_number(cell: str) -> bool:
    """A range or a weight, even one that a spreadsheet has made a date of."""
    return _is_a_range(cell) or (len(cell) < LONGEST_NUMBER and weight_in(cell) is not None)


def read_cells(
    heading: Cells, lines: Sequence[Cells], dice: str | None = None, usual_dice: str | None = None
) -> Reading:
    """The `heading` may be empty. Lines with neither ranges nor weights are all equally likely.

    `dice` are those named elsewhere, as in a title. `usual_dice` only save guessing from ranges.
    """
    heading, lines = _side_by_side(*_squared(heading, lines))
    names = [bare(cell) for cell in heading]
    numbers, are_weights = _number_columns(heading, lines, has_dice=bool(dice))
    dice = die_in(heading[numbers[0] if numbers else 0]) or dice
    texts = [_text(heading, line, numbers) for line in lines]
    cells = ["–".join(filter(None, (line[place] for place in numbers))) for line in lines]
    _require_room([*map(_kept_in, cells, texts)])
    if are_weights:
        return _by_weights(cells, texts)
    if not any(cells):
        return _in_order(dice, texts)
    reading = _by_ranges(dice or usual_dice, cells, texts, may_be_a_list=not dice)
    if not dice and re.search(r"\bd\d|\dd\d", names[numbers[0]]):
        unread = f"“{heading[numbers[0]][:40]}” cannot be rolled as dice."
        return reading._replace(notes=(unread, *reading.notes))
    return reading


def as_cells(table: RandomTable) -> tuple[Cells, list[Cells]]:
    """The heading and lines that `read_cells` reads back as this table."""
    lines: list[Cells] = [(number_of(table, row), row.text) for row in table.rows]
    return ("Weight" if table.weighted else table.dice, "Result"), lines


def number_of(table: RandomTable, row: RandomRow) -> str:
    """A row's weight or its range, whichever the table goes by."""
    return str(row.weight if table.weighted else Range.of(row))


def on_dice(span: Range, cell: str, dice: str) -> Range:
    """A lone `00` on a d100 is 100, unless the table also has a range that starts there."""
    top = top_face(dice)
    return Range(top, top) if top and span == (0, 0) and len(bare(cell)) > 1 else span


def _squared(heading: Cells, lines: Sequence[Cells]) -> tuple[Cells, list[Cells]]:
    """All as wide as each other, with no empty line or column, and the heading only once."""
    heading, *tidy = ([cell.strip() for cell in line] for line in (heading, *lines))
    kept = [line for line in tidy if any(line) and line != heading]
    if not kept:
        raise Malformed("That table has no rows.")
    _require_room([""] * len(kept))
    used = sorted({place for line in (heading, *kept) for place, cell in enumerate(line) if cell})
    if len(used) > MOST_COLUMNS:
        raise Malformed(f"A table can have at most {MOST_COLUMNS} columns.")
    first, *rest = (
        [line[place] if place < len(line) else "" for place in used] for line in (heading, *kept)
    )
    return first, [*rest]


def _side_by_side(heading: Cells, lines: list[Cells]) -> tuple[Cells, list[Cells]]:
    """A book prints a long table in several blocks, each under the same heading."""
    for width in range(2, len(heading) // 2 + 1):
        if heading[0] and [*heading] == [*heading[:width]] * (len(heading) // width):
            starts = range(0, len(heading), width)
            blocks = (line[start : start + width] for start in starts for line in lines)
            return heading[:width], [line for line in blocks if any(line)]
    return heading, lines


def _number_columns(
    heading: Cells, lines: Sequence[Cells], *, has_dice: bool
) -> tuple[list[int], bool]:
    """Where the ranges or the weights stand, and whether they are weights."""
    names = [bare(cell) for cell in heading]
    columns = [[cell for cell in column if cell] for column in zip(*lines, strict=True)]
    if len(names) < 2:
        return [], False
    for place, name in enumerate(names[:-1]):
        if name in LOWS and names[place + 1] in HIGHS and len(names) > 2:
            return [place, place + 1], False
    numeric = [2 * sum(map(_is_a_range, column)) > len(column) for column in columns]
    for place, column in enumerate(columns):
        is_named = die_in(heading[place]) or names[place] in ROLLS
        if is_named and (numeric[place] or place == 0 or not column):
            return [place], False
    for place, column in enumerate(columns):
        weights = [weight for cell in column if (weight := weight_in(cell)) is not None]
        are_all_weights = len(weights) == len(column)
        if names[place] in WEIGHTS and (weights or numeric[place]):
            has_ranges = any(_is_a_range(cell) and weight_in(cell) is None for cell in column)
            return [place], not has_ranges
        are_no_ranges = len({*weights}) < len(weights) or not numeric[place]
        if place == 0 and weights and are_all_weights and are_no_ranges and not has_dice:
            return [0], True
        if place == 0 and numeric[0]:
            return [0], False
    return [], False


def _is_a_range(cell: str) -> bool:
    return len(cell) < LONGEST_NUMBER and bool(range_in(cell) or ranges_in_date(cell))


def _text(heading: Cells, line: Cells, numbers: Sequence[int]) -> str:
    """Several columns of text become one, with each cell under the name of its column."""
    pairs = [(name, line[place]) for place, name in enumerate(heading) if place not in numbers]
    if len(pairs) == 1 or not any(heading):
        return " · ".join(cell for _, cell in pairs if cell)
    return "\n".join(
        cell if bare(name) in TEXTS else f"**{name.strip('*: ')}:** {cell}"
        for name, cell in pairs
        if cell
    )


def _require_room(texts: Sequence[str]) -> None:
    if len(texts) > MOST_ROWS:
        raise Malformed(f"A random table can have at most {MOST_ROWS:,} rows.")
    if sum(map(len, texts)) > MOST_CHARACTERS:
        raise Malformed(f"A random table can hold at most {MOST_CHARACTERS:,} characters.")
    for number, text in enumerate(texts, 1):
        if len(text) > LONGEST_TEXT:
            raise Malformed(f"Row {number} has over {LONGEST_TEXT:,} characters.")
        if "\0" in text:
            raise Malformed(f"Row {number} holds a null character. Is this really text?")


def _in_order(dice: str | None, texts: Sequence[str]) -> Reading:
    """A list with no numbers. Under a die with as many totals, it takes them in turn."""
    totals = sorted(totals_of(read(dice).expression).values) if dice else []
    if dice and len(totals) == len(texts):
        pairs = zip(totals, texts, strict=True)
        return Reading(
            dice, tuple(RandomRow(low=total, high=total, text=text) for total, text in pairs)
        )
    note = f"{dice} does not fit {len(texts)} rows with no numbers, so each is equally likely."
    return Reading(
        *weighed((RandomRow(text=text), 1) for text in texts), True, (note,) if dice else ()
    )


def _by_weights(cells: Cells, texts: Sequence[str]) -> Reading:
    weights = [weight_in(cell) if cell else Decimal(1) for cell in cells]
    unread = [cell for cell, weight in zip(cells, weights, strict=True) if weight is None]
    hundredths = [100 if weight is None else ceil(100 * weight) for weight in weights]
    unit = gcd(100, *hundredths)
    rows = (
        RandomRow(text=_kept_in(cell, text) if weight is None else text)
        for cell, text, weight in zip(cells, texts, weights, strict=True)
    )
    try:
        dice, numbered = weighed(zip(rows, (each // unit for each in hundredths), strict=True))
    except DiceError as error:
        raise Malformed(str(error)) from error
    notes = (
        unread and f"Not understood as a weight, and so counted as 1: {quoted(unread)}.",
        "" in cells and f"No weight is given for {counted(cells.count(''), 'row')}, so it is 1.",
    )
    return Reading(dice, numbered, True, tuple(note for note in notes if isinstance(note, str)))


def _by_ranges(dice: str | None, cells: Cells, texts: Cells, *, may_be_a_list: bool) -> Reading:
    ranges, notes = _ranges(cells)
    if may_be_a_list and ranges == [(number, number) for number in range(1, len(ranges) + 1)]:
        return _in_order(None, texts)
    if dice is None:
        dice = _likely_dice(ranges)
        notes.append(f"No dice are named, so it is rolled on {dice}.")
    if ranges[0] != (0, 0) or len(ranges) == 1:
        ranges = [on_dice(span, cell, dice) for span, cell in zip(ranges, cells, strict=True)]
    rows = [
        RandomRow(
            low=span.low, high=span.high, text=_kept_in(cell, text) if span == NO_RANGE else text
        )
        for span, cell, text in zip(ranges, cells, texts, strict=True)
    ]
    return Reading(dice, in_order_of_ranges(rows), False, tuple(notes))


def in_order_of_ranges(rows: Sequence[RandomRow]) -> tuple[RandomRow, ...]:
    return tuple(
        sorted(rows, key=lambda row: (not row.is_numbered, row.low is not None, row.low or 0))
    )


def _ranges(cells: Cells) -> tuple[list[Range], list[str]]:
    ranges: list[Range] = []
    dates, unread = [], []
    for cell in cells:
        span, guesses = (
            (range_in(cell), ranges_in_date(cell)) if len(cell) < LONGEST_NUMBER else (None, [])
        )
        last = (ranges[-1].high or 0) if ranges else 0
        # A five-figure number is a date only among small ones.
        if guesses and not (span and last >= MOST_SIDES):
            span = next((each for each in guesses if each.low == last + 1), guesses[0])
            dates.append(f"“{cell}” is read as {span}")
        elif cell and span is None:
            unread.append(cell)
        ranges.append(span or NO_RANGE)
    notes = [
        dates and f"A spreadsheet has made dates of ranges: {listed(dates, MOST_NAMED)}.",
        unread and f"Not understood as a number, and so kept in the row: {quoted(unread)}.",
    ]
    return ranges, [note for note in notes if isinstance(note, str)]


def _likely_dice(ranges: Sequence[Range]) -> str:
    bounds = [bound for span in ranges for bound in span if bound is not None] or [1, 6]
    low, high = min(bounds), max(bounds)
    if (low, high) == (11, 66) and all(1 <= bound % 10 <= 6 for bound in bounds):
        return "d66"
    if low == 0 and high in (9, 99, 999):
        return f"d{high + 1}"
    if low in (2, 3) and high / low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    if 0 < low <= high / 2 or ranges[0].low is None:
        low = min(low, 1)
    die = die_with(min(high - low + 1, MOST_SIDES))
    return die if low == 1 else f"{die}{low - 1:+}"


def _kept_in(cell: str, text: str) -> str:
    return f"{cell} {text}".strip()


def quoted(cells: Cells) -> str:
    return listed([f"“{cell[:60]}”" for cell in cells], MOST_NAMED)
