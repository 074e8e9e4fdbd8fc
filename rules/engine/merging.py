"""Merging two people's edits of one text, keeping everything that either typed."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple


class Edit(NamedTuple):
    """What one person did to the original's lines, by their numbers."""

    kept: set[int]
    inserted: dict[int, list[str]]
    """New lines, before this one."""
    rewritten: dict[int, list[str]]
    """New lines, in place of those that start at this one."""


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n") if text.strip() else []


def merge(original: str, first: str, second: str) -> str:
    """Both edits, line by line. Where both changed a line, it stands twice, in this order."""
    lines = lines_of(original)
    one, other = _edit(lines, lines_of(first)), _edit(lines, lines_of(second))
    result: list[str] = []
    for number in range(len(lines) + 1):
        result += _both(one.inserted[number], other.inserted[number])
        result += _both(one.rewritten[number], other.rewritten[number])
        if number in one.kept and number in other.kept:
            result.append(lines[number])
    return "\n".join(result)


def _edit(original: list[str], edited: list[str]) -> Edit:
    """Each line is matched to its next occurrence, since difflib can take seconds over a text."""
    places = defaultdict(list)
    for place, line in enumerate(original):
        places[line].append(place)
    edit = Edit(set(), defaultdict(list), defaultdict(list))
    start = 0
    fresh: list[str] = []
    for line in edited:
        index = bisect_left(places[line], start)
        number = places[line][index] if index < len(places[line]) else None
        # Blank lines are all alike, so one that is further on says nothing about where we are.
        if number is None or (not line.strip() and number > start):
            fresh.append(line)
            continue
        (edit.inserted if number == start else edit.rewritten)[start] = fresh
        edit.kept.add(number)
        start, fresh = number + 1, []
    (edit.inserted if start == len(original) else edit.rewritten)[start] = fresh
    return edit


def _both(first: list[str], second: list[str]) -> list[str]:
    """A save that arrives twice must not double its lines."""
    if set(first) <= set(second):
        return second
    return first if set(second) <= set(first) else first + second
