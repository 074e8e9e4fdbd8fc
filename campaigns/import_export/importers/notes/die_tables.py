"""Finding a note's tables whose first heading is a die, and a title for each."""

import re
from collections.abc import Callable

from campaigns.import_export.importers.notes.dice_roller import table_named_by
from campaigns.import_export.importers.notes.spans import HEADING, MASK, NAMED_TABLE, TABLE, masked
from campaigns.import_export.importers.notes.titles import words_of
from rules.common.binder.markup import link_to
from rules.common.binder.tables.reading import TEXTS, die_in

CAPTION = re.compile(r"(?:#{1,6}[ \t].++|\*\*[^*]++\*\*:?)")
VAGUE = TEXTS | {"effect", "description", "details", "name", "item", "what happens"}


def without_die_tables(text: str, page: str, keep: Callable[[str, str, str], str | None]) -> str:
    """`keep` takes a title, a table and its id. It gives the title used, or None to leave it be."""
    if not TABLE.search(text):
        return text
    mask, pieces, done, section = masked(text, "code"), [], 0, page
    for found in NAMED_TABLE.finditer(text):
        if mask[found.start()] == MASK or not is_a_die_table(found):
            continue
        if any(line.count("%%") % 2 for line in found[0].split("\n")):
            continue  # An aside starts or ends within it, and must stay where it is.
        before = _without_its_roll(text[done : found.start()], found["id"])
        for each in HEADING.finditer(mask, done, found.start()):
            section = words_of(text[each.start("words") : each.end()]) or section
        caption = _caption(before) if done or before.strip() else page
        _, *columns = headings_of(found)
        column = words_of(columns[0]) if len(columns) == 1 else ""
        title = caption or (section if column.casefold() in VAGUE else column)
        kept = keep(title, found["heading"] + found["rows"], found["id"] or "")
        pieces += [before, found["margin"] + link_to(kept, embedded=True) if kept else found[0]]
        done = found.end()
    return "".join(pieces) + text[done:]


def is_a_die_table(table: re.Match[str]) -> bool:
    return bool(die_in(headings_of(table)[0]))


def headings_of(table: re.Match[str]) -> list[str]:
    line = table["heading"].partition("\n")[0].strip(" \t>").removeprefix("|").removesuffix("|")
    return re.split(r"(?<!\\)\|", line)


def _without_its_roll(before: str, id: str | None) -> str:
    """A roll on a table often stands above it, where the table will have a button of its own."""
    above, end, last = before.rstrip().rpartition("\n")
    named = table_named_by(last)
    return above + end if named and named.id == id else before


def _caption(before: str) -> str:
    """The heading or the bold line that stands directly above."""
    line = before.rstrip(" \t\n>").rpartition("\n")[2].strip(" \t>")
    return words_of(line.lstrip("# ")).rstrip(":") if CAPTION.fullmatch(line) else ""
