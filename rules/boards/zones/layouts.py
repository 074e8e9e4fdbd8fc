"""Floor plans for made-up ships and stations: shapes and their roles, with no names or doors."""

import math
from collections.abc import Iterator
from itertools import count, islice, pairwise
from typing import Literal, NamedTuple

from rules.boards.zones.geometry import Outline, Point
from rules.boards.zones.shapes import box, tidied
from rules.dice.cup import Source

PASSAGE = 4
INNER_ROOM = 7


class Space(NamedTuple):
    role: Literal["room", "passage", "command", "engine"]
    outline: Outline


def ship(size: int, roll: Source) -> list[Space]:
    """Passages run from the engines to the bridge, between rooms that follow a tapering hull."""
    lanes = 1 + sum(size > most for most in (18, 60, 140))
    tops = [lane * (PASSAGE + 2 * INNER_ROOM) for lane in range(lanes)]
    beam = tops[-1] + PASSAGE
    stern = ((-10, -2), (-7, -5), (0, -5), (0, beam + 5), (-7, beam + 5), (-10, beam + 2))
    spaces = [Space("engine", stern)]
    bow, depth = 0, 6
    for number in count():
        if len(spaces) >= size - 1:
            break
        length = 10 + 2 * roll(3)
        ahead = min(11, max(5, depth + (2 if len(spaces) < size / 2 else -2)))
        section = _section(bow, bow + length, tops, (depth, ahead), number % 3 == 0, roll)
        spaces += islice(section, size - 1 - len(spaces))
        bow, depth = bow + length, ahead
    middle = beam / 2
    nose = ((0, -3), (5, -3), (11, middle - 2), (11, middle + 2), (5, beam + 3), (0, beam + 3))
    return [*spaces, Space("command", tuple((bow + x, y) for x, y in nose))]


def _section(
    aft: int, fore: int, tops: list[int], depths: tuple[int, int], crossing: bool, roll: Source
) -> Iterator[Space]:
    """One slice of the ship. Passages come first, so that it stays connected if cut short."""
    for top in tops:
        yield Space("passage", box(aft, top, fore, top + PASSAGE))
    for upper, lower in pairwise(tops):
        start, top = aft + PASSAGE if crossing else aft, upper + PASSAGE
        if crossing:
            yield Space("passage", box(aft, top, start, lower))
        yield Space("room", box(start, top, fore, top + INNER_ROOM))
        yield Space("room", box(start, top + INNER_ROOM, fore, lower))

    def hull(x: float) -> float:
        return depths[0] + (depths[1] - depths[0]) * (x - aft) / (fore - aft)

    for wall, outward in ((0, -1), (tops[-1] + PASSAGE, 1)):
        walls = (aft, fore) if roll(3) == 1 else (aft, (aft + fore) // 2 + roll(3) - 2, fore)
        for left, right in pairwise(walls):
            outer = ((x, wall + outward * hull(x)) for x in (right, left))
            yield Space("room", tidied(((left, wall), (right, wall), *outer)))


def station(size: int, roll: Source) -> list[Space]:
    """Eight-sided rings around a hub. Every third is a passage, and spokes cross the others."""
    return list(islice(_rings(roll), size))


def _rings(roll: Source) -> Iterator[Space]:
    inner = 7
    yield Space("command", tidied(_on_ring(inner, side, 0) for side in range(8)))
    for ring in count():
        is_passage = ring % 3 == 1
        outer = inner + (PASSAGE if is_passage else 6 + roll(2))
        # Opposite sides alternate, so that an unfinished ring is still balanced.
        for side in (0, 4, 2, 6, 1, 5, 3, 7):
            rooms = 1 if is_passage else max(1, round(inner / 13))
            for room in range(rooms):
                ends = (room / rooms, (room + 1) / rooms)
                near = (_on_ring(inner, side, along) for along in ends)
                far = (_on_ring(outer, side, along) for along in reversed(ends))
                is_spoke = side % 4 == 0 and room == rooms // 2
                yield Space("passage" if is_passage or is_spoke else "room", tidied((*near, *far)))
        inner = outer


def _on_ring(apothem: float, side: int, along: float) -> Point:
    angle, across = side * math.pi / 4, (2 * along - 1) * math.tan(math.pi / 8)
    cos, sin = math.cos(angle), math.sin(angle)
    return (apothem * (cos - across * sin), apothem * (sin + across * cos))
