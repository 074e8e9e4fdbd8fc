"""Finding a table's headings and lines in a CSV file, as spreadsheets really save one."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rules.common.tables.columns import Column, plain
from rules.common.tables.table import MOST_ROWS
from rules.engine import Malformed

DELIMITERS = ",;\t|"
MOST_TITLE_ROWS = 30
LONGEST_HEAD = 50_000


@dataclass(frozen=True)
class Header:
    delimiter: str
    number: int
    """The number of its row, counted from 1 as a spreadsheet does."""
    cells: list[str]
    columns: Mapping[int, Column]


@dataclass(frozen=True)
class Line:
    number: int
    cells: Mapping[str, str]
    """Each cell, by the name of its column."""


def header_in(text: str, columns: Sequence[Column]) -> Header | None:
    """Try each delimiter on the first rows, and return the row that names the most columns."""
    known = {plain(heading): column for column in columns for heading in column.headings[::-1]}
    known |= {plain(column.name): column for column in columns}
    candidates = []
    for delimiter in DELIMITERS:
        with suppress(Malformed):
            for number, cells in islice(rows_in(text[:LONGEST_HEAD], delimiter), MOST_TITLE_ROWS):
                headings = enumerate(map(plain, cells))
                found = {place: known[each] for place, each in headings if each in known}
                names = {column.name for column in found.values()}
                if names & {"name", "id"} and len(names) > 1:
                    candidates.append(Header(delimiter, number, cells, found))
    return max(candidates, key=lambda header: len(header.columns), default=None)


def lines_under(header: Header, text: str, warnings: list[str]) -> list[Line]:
    _check_headings(header, warnings)
    lines: list[Line] = []
    is_short = False
    for number, cells in islice(rows_in(text, header.delimiter), header.number, None):
        filled = {place: cell for place, cell in enumerate(cells) if cell.strip()}
        is_short = bool(filled) and len(cells) <= max(header.columns)
        if not filled or cells == header.cells:
            continue
        if len(lines) + len(warnings) > 2 * MOST_ROWS or len(lines) == MOST_ROWS:
            raise Malformed(f"A table can have at most {MOST_ROWS} rows.")
        if len(filled) == 1 and len(header.columns) > 2:
            (only,) = filled.values()
            warnings.append(f"Row {number} holds only “{only.strip()[:60]}”, and is passed over.")
            continue
        if max(filled) >= len(header.cells):
            raise Malformed(
                f"Row {number} has more cells than there are headings. "
                f"A cell that holds {header.delimiter!r} needs quotation marks round it."
            )
        named = {column.name: filled.get(place, "") for place, column in header.columns.items()}
        lines.append(Line(number, named))
    if is_short and not text.endswith(("\n", "\r")):
        raise Malformed(f"The file stops in the middle of row {number}. Is it cut short?")
    if not lines:
        raise Malformed("The file has headings, but no rows under them.")
    return lines


def _check_headings(header: Header, warnings: list[str]) -> None:
    seen = set()
    for column in header.columns.values():
        if column.name in seen:
            raise Malformed(f"Row {header.number} has two columns for “{column.title}”.")
        seen.add(column.name)
    others = (
        cell.strip() for place, cell in enumerate(header.cells) if place not in header.columns
    )
    for heading in islice(filter(None, others), 20):
        warnings.append(f"This table has no column “{heading[:60]}”, so it is left out.")


def rows_in(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        fault = "a cell that is far too long" if "limit" in str(error) else "an unmatched quote"
        raise Malformed(f"Row {number + 1} has {fault}. Is the file cut short?") from error
