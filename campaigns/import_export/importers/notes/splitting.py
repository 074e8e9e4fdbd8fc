"""Cutting a long note into texts that each fit a page."""

from collections.abc import Iterator

from campaigns.import_export.importers.notes.spans import ANY_LINK, FENCE, TABLE, blot, masked
from rules.engine import LONGEST_TEXT

LONGEST_REPEATED = 400
ROOM = LONGEST_TEXT - 1_000
"""Leaves space to close what is open, and for a link to the next page."""
BREAKS = ("\n#", "\n\n", "\n", ". ", " ")
"""The best first."""


def parts_of(text: str) -> Iterator[str]:
    """An aside, code or a table that no page can hold is closed, and opened again on the next."""
    reopened, start = "", 0
    while len(reopened) + len(text) - start > LONGEST_TEXT:
        window = reopened + text[start : start + LONGEST_TEXT - len(reopened)]
        head = window[: _cut_in(window)]
        start += len(head) - len(reopened)
        closing, reopened = _still_open(head, text[start : start + ROOM])
        yield head.rstrip() + closing
        while text[start : start + 1] == "\n":
            start += 1
    yield reopened + text[start:]


def _cut_in(window: str) -> int:
    words = ANY_LINK.sub(blot, window)
    blocks = TABLE.sub(blot, ANY_LINK.sub(blot, masked(window, "code", "aside")))
    for mask, earliest in ((blocks, ROOM // 2), (blocks, LONGEST_REPEATED), (words, ROOM // 2)):
        for each in BREAKS:
            if (cut := mask.rfind(each, earliest, ROOM)) > 0:
                return cut if each.startswith("\n") else cut + len(each)
    return max(len(window[:ROOM].rstrip("%")), ROOM // 2)


def _still_open(head: str, rest: str) -> tuple[str, str]:
    """What closes the blocks that the cut falls in, and what opens them again."""
    closing = opening = ""
    fences, tables = [*FENCE.finditer(head)], [*TABLE.finditer(head)]
    if fences and fences[-1].end() == len(head) and not fences[-1]["closing"]:
        closing = f"\n{fences[-1]['quoted'] or ''}{fences[-1]['fence']}"
        opening = f"{fences[-1]['opening']}\n"
    elif tables and tables[-1].end() == len(head) and "|" in rest[1:].partition("\n")[0]:
        opening = f"{tables[-1]['heading']}\n"
    if len(opening) > LONGEST_REPEATED // 2:
        closing = opening = ""
    if head.count("%%") % 2:
        return f"{closing}\n\n%%", f"%%\n\n{opening}"
    return closing, opening
