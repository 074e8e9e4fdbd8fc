"""Finding a note's tables whose first heading is a die, and a title for each."""

import re
from collections.abc import Callable
from typing import NamedTuple

from campaigns.import_export.importers.notes.spans import HEADING, MASK, TABLE, masked
from campaigns.import_export.importers.notes.titles import words_of
from rules.common.binder.markup import BRACKETS, link_to
from rules.common.binder.tables.reading import TEXTS, Cells, die_in

CELL = re.compile(rf"(?:{BRACKETS.pattern}|\\\||[^|])*+\|")
LINE_BREAK = re.compile(r"<(?i:br) ?/?>")
CAPTION = re.compile(r"(?:#{1,6}[ \t].++|\*\*[^*]++\*\*:?)")
VAGUE = TEXTS | {"effect", "description", "details", "name", "item", "what happens"}


class DieTable(NamedTuple):
    title: str
    heading: Cells
    lines: list[Cells]


def without_die_tables(text: str, page: str, keep: Callable[[DieTable], str | None]) -> str:
    """`keep` gives the title of the random table that it has made, or None to leave the text be."""
    if not TABLE.search(text):
        return text
    mask, pieces, done, section = masked(text, "code"), [], 0, page
    for found in TABLE.finditer(text):
        if mask[found.start()] == MASK or not is_a_die_table(found):
            continue
        heading, lines = cells_of(found)
        if any(cell.count("%%") % 2 for line in (heading, *lines) for cell in line):
            continue  # An aside starts or ends within it, and must stay where it is.
        before = text[done : found.start()]
        for each in HEADING.finditer(mask, done, found.start()):
            section = words_of(text[each.start("words") : each.end()]) or section
        caption = _caption(before) if done or before.strip() else page
        column = words_of(heading[1]) if len(heading) == 2 else ""
        title = caption or (section if column.casefold() in VAGUE else column)
        kept = keep(DieTable(title, heading, lines))
        pieces += [before, found["margin"] + link_to(kept, embedded=True) if kept else found[0]]
        done = found.end()
    return "".join(pieces) + text[done:]


def is_a_die_table(table: re.Match[str]) -> bool:
    return bool(die_in(_cells(table["heading"].partition("\n")[0])[0]))


def cells_of(table: re.Match[str]) -> tuple[Cells, list[Cells]]:
    """The heading and the lines of a `TABLE`."""
    lines = table["rows"].split("\n")[1:]
    return _cells(table["heading"].partition("\n")[0]), [*map(_cells, lines)]


def as_line(cells: Cells) -> str:
    """The line of a Markdown table that `cells_of` reads back."""
    escaped = (cell.replace("|", "\\|").replace("\n", "<br>") for cell in cells)
    return f"| {' | '.join(escaped)} |"


def _cells(line: str) -> Cells:
    """The bar of a link need not be escaped, since people often forget to."""
    inner = line.lstrip(" \t>").rstrip().removeprefix("|")
    closed = inner if inner.endswith("|") and not inner.endswith("\\|") else f"{inner} |"
    cells = (cell[0][:-1].strip() for cell in CELL.finditer(closed))
    return [LINE_BREAK.sub("\n", cell).replace("\\|", "|") for cell in cells]


def _caption(before: str) -> str:
    """The heading or the bold line that stands directly above."""
    line = before.rstrip(" \t\n>").rpartition("\n")[2].strip(" \t>")
    return words_of(line.lstrip("# ")).rstrip(":") if CAPTION.fullmatch(line) else ""
