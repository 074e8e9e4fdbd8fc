"""Lines of plain text as cells: a list with or without numbers, or lines copied from a PDF."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.common.binder.tables.ranges import Range, range_in
from rules.common.binder.tables.reading import (
    LONGEST_NUMBER,
    TEXTS,
    Cells,
    die_in,
    heads_a_list,
    names_a_column,
)
from rules.common.tables.grid import MOST_TITLE_ROWS

BULLET = re.compile(r"(?:[-*+–] |[•◦▪‣·] ?)\s*(?:\[[ xX]\] )?")
LONGEST_RANGE = 3
"""In words, as in `2 or less`."""
AFTER_A_RANGE = re.compile(r"^[-–—:=|]\s+")
TIGHT = re.compile(r"^(\d{1,4}(?:[-–]\d{1,4})?[.):])(?=[^\W\d])")
NEXT_ON_THE_LINE = re.compile(r"\s+(?=\d{1,3}(?:[-–]\d{1,3})?[.)]\s)")
LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"})
SOFT_HYPHEN = re.compile(r"\N{SOFT HYPHEN}\n?")
DIE_AFTER_A_TITLE = re.compile(r"(.*?)[\s:,–—-]*[(\[]?([^\s(\[]+?)[)\]]?[:*]*")


class Found(NamedTuple):
    """A table as it stood in some text."""

    above: Cells
    """The lines before it, such as a title."""
    heading: Cells
    lines: Sequence[Cells]
    below: Cells = ()


class Start(NamedTuple):
    """A line that begins with a range."""

    cell: str
    span: Range
    text: str

    @property
    def may_be_prose(self) -> bool:
        """As when a sentence breaks before “2 rounds”."""
        return self.cell.isdecimal() and self.text[:1].islower()


def list_in(text: str) -> Found:
    lines = [line.strip() for line in SOFT_HYPHEN.sub("", text.translate(LIGATURES)).split("\n")]
    filled = [line for line in lines if line]
    if len(filled) == 1 and re.match(r"0?1[.)\-–]", filled[0]):
        filled = NEXT_ON_THE_LINE.split(filled[0])
    starts = _starts(filled)
    above, heading = _head(filled[: min(starts, default=0)])
    if not _are_numbered(starts, len(filled), under_a_heading=bool(heading)):
        return _bare(lines)
    return Found(above, heading, _numbered(filled, starts))


def title_and_die(line: str) -> tuple[str, str]:
    """Of a line such as `## Lockers (d6)` or `D66 INJURY`. The die may be empty."""
    line = line.strip("#*_: \t")
    first, _, rest = line.partition(" ")
    after = DIE_AFTER_A_TITLE.fullmatch(line[:200])
    if die := die_in(line):
        return "", die
    if die := die_in(first):
        return "" if rest.casefold() in TEXTS else rest.strip("*_:–—- "), die
    if after and (die := die_in(after[2])):
        return after[1].strip("*_ "), die
    return line, ""


def _head(lines: Cells) -> tuple[Cells, Cells]:
    """The last line above the rows is their heading if it holds nothing that a title would."""
    last = lines[-1].strip("#*_ ") if lines else ""
    if heads_a_list(last) or (last and all(map(names_a_column, last.split()))):
        die = title_and_die(last)[1]
        return lines[:-1], (die or "Roll", "")
    has_die = any(title_and_die(line)[1] for line in lines[-MOST_TITLE_ROWS:])
    return lines, ("Roll", "") if has_die else ()


def _start(line: str) -> Start | None:
    bullet = BULLET.match(line)
    words = TIGHT.sub(r"\1 ", line[bullet.end() if bullet else 0 :]).split(None, LONGEST_RANGE)
    for count in range(min(LONGEST_RANGE, len(words)), 0, -1):
        cell = " ".join(words[:count])
        # In “3 - 5 rats”, and in “3 - Rats”, the dash is not part of the range.
        is_open_dash = count > 1 and cell.endswith(("-", "–", "—"))
        if len(cell) < LONGEST_NUMBER and not is_open_dash and (span := range_in(cell)):
            return Start(cell, span, AFTER_A_RANGE.sub("", " ".join(words[count:])))
    return None


def _starts(lines: Cells) -> dict[int, Start]:
    """By their places. A number within a row's words is told from the one that opens the next."""
    found = {place: start for place, line in enumerate(lines) if (start := _start(line))}
    last_places = {start.span: place for place, start in found.items()}
    are_capitalized = 2 * sum(start.may_be_prose for start in found.values()) <= len(found)
    starts: dict[int, Start] = {}
    expected = None
    for place, start in found.items():
        is_next = start.span.low == expected and last_places[start.span] == place
        if not (starts and are_capitalized and start.may_be_prose and not is_next):
            starts[place] = start
            expected = None if start.span.high is None else start.span.high + 1
    return starts


def _are_numbered(starts: dict[int, Start], lines: int, *, under_a_heading: bool) -> bool:
    """Otherwise the numbers are the rows' own, as in “3 flares” and “2 knives”."""
    if len(starts) < 2 and lines - under_a_heading > len(starts):
        return False
    if min(starts, default=0) > len(starts) and not under_a_heading:
        return False
    if not all(start.cell.isdecimal() for start in starts.values()):
        return True
    if under_a_heading and not all(start.may_be_prose for start in starts.values()):
        return True
    numbers = [start.span.low or 0 for start in starts.values()]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    is_whole = len(numbers) > 3 and sorted(numbers) == [*range(1, len(numbers) + 1)]
    return 2 * steps.count(1) > len(steps) or (is_whole and not starts[min(starts)].may_be_prose)


def _numbered(lines: Cells, starts: dict[int, Start]) -> list[Cells]:
    places = [*starts, len(lines)]
    texts = [
        [starts[place].text, *lines[place + 1 : following]] for place, following in pairwise(places)
    ]
    cells = [start.cell for start in starts.values()]
    # A PDF may give all of one column, and then all of the next.
    if len(texts[-1]) == len(cells) + 1 and not any(map(any, texts[:-1])) and not texts[-1][0]:
        texts = [[text] for text in texts[-1][1:]]
    # Markdown lets every item of a list be numbered 1.
    if len(cells) > 1 and len(set(cells)) == 1:
        cells = [str(number) for number in range(1, len(cells) + 1)]
    return [(cell, _unwrapped(text)) for cell, text in zip(cells, texts, strict=True)]


def _unwrapped(lines: Cells) -> str:
    text = "\n".join(filter(None, lines))
    return re.sub(r"(?<=\w-)\n", "", text).replace("\n", " ")


def _bare(lines: Cells) -> Found:
    """With bullets, a line that has none goes on from the one before."""
    filled = [line for line in lines if line]
    bullets = [place for place, line in enumerate(filled) if BULLET.match(line)]
    if len(bullets) > 1:
        items = (filled[place:end] for place, end in pairwise([*bullets, len(filled)]))
        texts = [BULLET.sub("", _unwrapped(item), count=1) for item in items]
        above = filled[: bullets[0]]
    else:
        count = _lines_of_title(lines, filled)
        above, texts = filled[:count], filled[count:]
    titles, heading = _head(above)
    return Found(titles, heading[:1], [(text,) for text in texts])


def _lines_of_title(lines: Cells, filled: Cells) -> int:
    for place, line in enumerate(filled[:3]):
        if heads_a_list(line):
            return place + 1
    first, after = filled[0], lines[lines.index(filled[0]) + 1 :]
    stands_apart = len(filled) > 2 and not after[0] and all(after[1:3])
    has_die = first.endswith(")") and title_and_die(first)[1] and not filled[-1].endswith(")")
    return int(bool(stands_apart or has_die or re.match(r"#+ |.*:$", first)) and len(filled) > 1)
