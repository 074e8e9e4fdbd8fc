"""A station around a hub: a cross of four arms if it is small, and otherwise wheels."""

import cmath
import math
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from rules.boards.zones.geometry import Outline
from rules.boards.zones.layouts.spaces import PASSAGE, Space, module, shared_out, symmetric
from rules.boards.zones.shapes import box, tidied
from rules.dice.cup import Source

HUB = 6
LARGEST_CROSS = 21
BETWEEN_WHEELS = 26
WIDEST_ROOM = 12
HALF_SIDE = math.tan(math.pi / 8)
"""Half the side of an octagon whose sides are one metre from its centre."""
AXES = (1, -1, -1j, 1j)
DIAGONALS = tuple(axis * cmath.rect(1, math.pi / 4) for axis in AXES)
"""In both, opposites follow each other, so that a station with only some of them is balanced."""


class Bank(NamedTuple):
    """A row of rooms along one side of a wheel, drawn for its eastern side and then turned."""

    wall: float
    is_outside: bool
    turn: complex

    @property
    def length(self) -> float:
        return 2 * HALF_SIDE * (self.wall if self.is_outside else self.wall - 4)


def station(size: int, roll: Source) -> list[Space]:
    corners = (complex(HUB, HUB * HALF_SIDE) * cmath.rect(1, n * math.pi / 4) for n in range(8))
    hub = Space("command", tidied((corner.real, corner.imag) for corner in corners))
    if size <= LARGEST_CROSS:
        return [hub, *islice(_cross(min(4, (size - 1) // 2), roll), size - 1)]
    return [hub, *_wheels(size - 1, roll)]


def _cross(arms: int, roll: Source) -> Iterator[Space]:
    end, half = 20 + roll(3), 4 + roll(2)
    tip = symmetric(((end, 2), (end + 3, half), (end + 8, half), (end + 11, 2)))
    for turn in AXES[:arms]:
        yield _spoke(HUB, end).placed(turn=turn)
        yield Space("outer room", tip).placed(turn=turn)
    beside = Space("outer room", module(12, end - 1, PASSAGE / 2, 9))
    for pair in (AXES[:2], AXES[2:]):
        yield from (beside.mirrored(side).placed(turn=turn) for side in (-1, 1) for turn in pair)
    wedge = symmetric(((HUB, HUB * HALF_SIDE), (HUB + 3, 3.5), (HUB + 7, 3)))
    yield from (Space("inner room", wedge).placed(turn=turn) for turn in DIAGONALS)


def _wheels(zones: int, roll: Source) -> list[Space]:
    wheels = 1 + (zones > 90) + (zones > 200)
    first = max(17, round(0.72 * zones / wheels - BETWEEN_WHEELS * (wheels - 1) / 2))
    spaces: list[Space] = []
    banks: list[Bank] = []
    start = HUB
    for number in range(wheels):
        inner = first + number * BETWEEN_WHEELS
        outer = inner + PASSAGE
        spaces += (_spoke(start, inner).placed(turn=turn) for turn in AXES)
        rim = list(_rim(inner, outer))
        spaces += (Space("passage", part).placed(turn=t) for t in AXES + DIAGONALS for part in rim)
        # The next wheel's spokes start where the rooms on the axes would be.
        outside = DIAGONALS + AXES if number == wheels - 1 else DIAGONALS
        banks += (Bank(outer, True, turn) for turn in outside)
        banks += (Bank(inner, False, turn) for turn in DIAGONALS)
        start = outer
    shares = shared_out(zones - len(spaces), [bank.length for bank in banks])
    depth = 6 + roll(2)
    return spaces + [
        room for each in zip(banks, shares, strict=True) for room in _rooms(*each, depth)
    ]


def _spoke(start: float, end: float) -> Space:
    return Space("crossing", box(start, -PASSAGE / 2, end, PASSAGE / 2))


def _rim(inner: float, outer: float) -> Iterator[Outline]:
    """One side of a wheel. A long one is in three parts, so that a spoke meets the middle one."""
    for one, other in pairwise((-1, -1 / 3, 1 / 3, 1) if inner > 40 else (-1, 1)):
        corners = ((inner, one), (outer, one), (outer, other), (inner, other))
        yield tuple((x, x * HALF_SIDE * along) for x, along in corners)


def _rooms(bank: Bank, rooms: int, depth: int) -> Iterator[Space]:
    length = min(bank.length - 1, rooms * WIDEST_ROOM)
    outward = 1 if bank.is_outside else -1
    for number in range(rooms):
        left, right = (length * (edge / rooms - 0.5) for edge in (number, number + 1))
        outline = module(left, right, 0, depth, (2 * (number == 0), 2 * (number == rooms - 1)))
        room = Space("outer room" if bank.is_outside else "inner room", outline)
        yield room.placed(bank.wall * bank.turn, -1j * outward * bank.turn)
