"""Finding a random table in text: a spreadsheet's cells, a Markdown table, or a list."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from rules.common.binder.markup import BRACKETS, LINE_BREAK, LINE_END
from rules.common.binder.random_table import MOST_CHARACTERS, MOST_ROWS
from rules.common.binder.tables.lists import Found, list_in, title_and_die
from rules.common.binder.tables.ranges import bare
from rules.common.binder.tables.reading import (
    TEXTS,
    Cells,
    Reading,
    die_in,
    heads_a_list,
    is_a_number,
    names_a_column,
    quoted,
    read_cells,
)
from rules.common.tables.columns import from_text
from rules.common.tables.grid import LONGEST_HEAD, MOST_TITLE_ROWS, rows_in
from rules.common.tables.spreadsheet import TOTALS
from rules.engine import LONGEST_NAME, Malformed

LONGEST_PASTE = 2 * MOST_CHARACTERS
MOST_LINES = 10 * MOST_ROWS
DELIMITERS = "\t;,|"
UNDER_A_HEADING = re.compile(r"[>\s]*+(?=.*\|)(?=.*-)[-|:\s]+")
BAR_OR_LINK = re.compile(rf"\\\||(?P<bar>\|)|{BRACKETS.pattern}")
NEEDS_ITS_QUOTES = re.compile(r'(?m)^"[^"]*"\t|(?:^|\t)"[^"\n\t]*(?:\n|\t|"")[^"]*"')
CODE_FENCE = re.compile(r"\A\s*+```\w*\n|\n```\s*+\Z")
NOT_FOR_ONE_LINE = re.compile(r"[\x00-\x20\x7f]+")


class Pasted(NamedTuple):
    title: str
    """Empty if the text has none."""
    reading: Reading


def read_pasted(text: str, *, is_a_file: bool = False, usual_dice: str | None = None) -> Pasted:
    """`usual_dice` are for ranges under no heading. In a file, quotation marks are CSV's own."""
    text = LINE_END.sub("\n", text.removeprefix("\ufeff"))
    text = CODE_FENCE.sub("", text)
    if len(text) > LONGEST_PASTE or text.count("\n") > MOST_LINES:
        raise Malformed(
            f"A random table can have at most {MOST_ROWS:,} rows, "
            f"and {MOST_CHARACTERS:,} characters."
        )
    if "\0" in text:
        raise Malformed("That holds a null character. Is it really text?")
    if not text.strip():
        raise Malformed("That holds no rows.")
    found = _markdown(text) or _delimited(text, is_a_file) or list_in(text)
    if len(found.above) > MOST_TITLE_ROWS:
        raise Malformed(f"Over {MOST_TITLE_ROWS} lines come before the rows. Take the table alone.")
    named = [title_and_die(line) for line in found.above]
    title, *others = [words for words, _ in named if words] or [""]
    dice = next((die for _, die in named if die), None)
    reading = read_cells(found.heading, found.lines, dice, usual_dice)
    title = NOT_FOR_ONE_LINE.sub(" ", title).strip()
    if len(title) > LONGEST_NAME:
        title, others = "", [title, *others]
    if left_out := [*others, *found.below]:
        note = f"Not taken for rows, and so left out: {quoted(left_out)}."
        reading = reading._replace(notes=(note, *reading.notes))
    return Pasted(title, reading)


def _markdown(text: str) -> Found | None:
    lines = [line for line in text.split("\n") if line.strip()]
    rule = next((place for place, line in enumerate(lines) if UNDER_A_HEADING.fullmatch(line)), 0)
    if not rule or "|" not in lines[rule - 1]:
        return None
    following = text.partition(f"{lines[rule]}\n")[2].split("\n")
    rows = [*takewhile(lambda line: "|" in line, following)]
    heading, *cells = _each_with_its_asides([*map(_between_bars, (lines[rule - 1], *rows))])
    below = lines[rule + 1 + len(rows) :]
    return Found(
        lines[: rule - 1], heading, [_fitted(each, heading, " | ") for each in cells], below
    )


def _between_bars(line: str) -> Cells:
    """A bar within a link belongs to the link."""

    def marked(found: re.Match[str]) -> str:
        return "\n" if found["bar"] else found[0].replace("\\|", "|")

    line = BAR_OR_LINK.sub(marked, line.lstrip("> \t").rstrip())
    cells = line.removeprefix("\n").removesuffix("\n").split("\n")
    return [LINE_BREAK.sub("\n", cell).strip() for cell in cells]


def _each_with_its_asides(lines: Sequence[Cells]) -> Iterator[Cells]:
    """An aside may run over several rows, and each row is told alone."""
    is_open = False
    for line in lines:
        cells: list[str] = []
        for cell in line:
            was_open, is_open = is_open, is_open != bool(cell.count("%%") % 2)
            words = cell.replace("%%", "").strip()
            whole = f"{'%%' * was_open}{cell}{'%%' * is_open}"
            cells.append(words if not words or (is_a_number(words) and not cells) else whole)
        yield cells


def _delimited(text: str, is_a_file: bool) -> Found | None:
    """The delimiter is the first that gives a heading, or a column of numbers."""
    text = re.sub(r'\A"?sep=."?\n', "", text)
    for delimiter in filter(text.__contains__, DELIMITERS):
        sample: list[Cells] = []
        with suppress(Malformed):
            for line in islice(_records(text[:LONGEST_HEAD], delimiter, is_a_file), 100):
                sample.append(line)
        if _is_a_table(sample, delimiter):
            return _in_parts([*_records(text, delimiter, is_a_file)], delimiter)
    if is_a_file and re.search(r'(?m)^"', text):
        return _in_parts([*_records(text, "\t", is_a_file)], "\t")
    return None


def _records(text: str, delimiter: str, is_a_file: bool) -> Iterator[Cells]:
    """A spreadsheet copies a cell in quotation marks only if it holds a tab or a line break."""
    if is_a_file or delimiter in ",;" or NEEDS_ITS_QUOTES.search(text):
        lines: Iterator[Cells] = (cells for _, cells in rows_in(text, delimiter))
    else:
        split = _between_bars if delimiter == "|" else lambda line: line.split(delimiter)
        lines = map(split, text.split("\n"))
    return ([from_text(cell) for cell in line] for line in lines if any(map(str.strip, line)))


def _is_a_table(lines: Sequence[Cells], delimiter: str) -> bool:
    """A tab is seldom typed, but a list's own words hold commas."""
    wide = [line for line in lines if len(line) > 1]
    rows = [line for line in wide if delimiter == "\t" or is_a_number(_filled(line)[0])]
    return 2 * len(rows) > len(lines) or _heading_among(wide) is not None


def _heading_among(lines: Sequence[Cells]) -> int | None:
    for place, line in enumerate(lines[:MOST_TITLE_ROWS]):
        filled = _filled(line)
        if any(map(is_a_number, filled)):
            return None
        below = [*islice((each for each in lines[place + 1 :] if len(_filled(each)) > 1), 5)]
        if len(filled) == 1:
            is_heading = heads_a_list(filled[0]) and not below
        else:
            is_heading = any(bare(cell) in TEXTS - {""} for cell in filled) or any(
                _heads_numbers(line, column, below) for column in range(len(line))
            )
        if is_heading or die_in(filled[0]):
            return place
    return None


def _heads_numbers(line: Cells, column: int, below: Sequence[Cells]) -> bool:
    """The first column may have any name."""
    numbers = sum(is_a_number(each[column]) for each in below if column < len(each))
    return 2 * numbers > len(below) and (names_a_column(line[column]) or not any(line[:column]))


def _in_parts(lines: Sequence[Cells], delimiter: str) -> Found:
    place = _heading_among(lines)
    heading: Cells
    if place is None:
        first = next((place for place, line in enumerate(lines) if len(_filled(line)) > 1), 0)
        above, heading, rows = lines[:first], (), [*lines[first:]]
        if any(is_a_number(_filled(line)[0]) for line in above):
            above, rows = [], [*lines]
        model = min((line for line in rows if len(line) > 1), key=len, default=("",))
    else:
        above, heading, rows = lines[:place], lines[place], [*lines[place + 1 :]]
        model = heading
    below = []
    if len(rows) > 1 and bare(_filled(rows[-1])[0]).replace(" ", "").rstrip(":") in TOTALS:
        below.append(" ".join(_filled(rows.pop())))
    if delimiter in ",;" and len(model) > 1:
        rows = [_fitted(row, model, f"{delimiter} ") for row in rows]
    return Found([" ".join(_filled(line)) for line in above], heading, rows, below)


def _fitted(line: Cells, heading: Cells, delimiter: str) -> Cells:
    """Cells beyond the last column were split from it by a delimiter among its words."""
    last = len(heading) - 1
    return [*line[:last], delimiter.join(_filled(line[last:]))]


def _filled(line: Cells) -> list[str]:
    return [cell.strip() for cell in line if cell.strip()]
