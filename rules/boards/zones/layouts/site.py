"""A site on the ground: a landing pad, streets of yards between buildings, and a mine."""

import math
from collections.abc import Iterator

from rules.boards.zones.layouts.spaces import PASSAGE, Space, module, shared_out, symmetric
from rules.boards.zones.shapes import box
from rules.dice.cup import Source

LOT, STREET, BETWEEN_STREETS = 28, 10, 62
ZONES_TO_A_LOT = 11

PAD = Space("pad", symmetric(((0, 4), (-5, 9), (-13, 9), (-18, 4))))
MINE = Space(
    "mine", ((0, -3), (3, -5), (9, -4), (14, -5), (16, -2), (16, 2), (12, 5), (4, 5), (0, 3))
)
CAVE = Space(
    "cave", ((16, -2), (18, -7), (24, -9), (29, -5), (31, 1), (27, 7), (21, 6), (18, 4), (16, 2))
)


def site(size: int, roll: Source) -> list[Space]:
    workings = [MINE, CAVE][: (size >= 10) + (size >= 16)]
    lots = math.ceil((size - 1 - len(workings)) / ZONES_TO_A_LOT)
    streets = max(1, round(math.sqrt(lots / 2.5)))
    lengths = shared_out(lots, [1] * streets)
    side = 1 if roll(2) == 1 else -1
    spaces = [PAD, *(each.mirrored(side).placed(lengths[0] * LOT) for each in workings)]
    for street in range(1, streets):
        top, bottom = (street - 1) * BETWEEN_STREETS, street * BETWEEN_STREETS
        spaces.append(Space("track", box(LOT - 3, top + STREET / 2, LOT + 3, bottom - STREET / 2)))
    middles = [
        complex((lot + 0.5) * LOT, street * BETWEEN_STREETS)
        for street, length in enumerate(lengths)
        for lot in range(length)
    ]
    yard = Space("ground", box(-LOT / 2, -STREET / 2, LOT / 2, STREET / 2))
    spaces += (yard.placed(middle) for middle in middles)
    shares = iter(shared_out(size - len(spaces), [6 + roll(2) for _ in range(2 * lots)]))
    for middle in middles:
        for turn in (-1, 1):
            building = _building(next(shares), roll)
            spaces += (each.placed(middle + turn * 1j * STREET / 2, turn) for each in building)
    return spaces


def _building(zones: int, roll: Source) -> Iterator[Space]:
    """It stands south of the x axis: one or two huts, or up to five rooms around a passage."""
    if zones < 3:
        huts = (module(-10, -1, 0, 7 + roll(2)), module(1, 10, 0, 7 + roll(2)))
        yield from (Space("outer room", hut) for hut in huts[:zones])
        return
    half, depth, rows = PASSAGE / 2, 7 + roll(2) / 2, (zones - 1) // 2
    yield Space("passage", box(-half, 0, half, rows * depth))
    for row in range(rows):
        near, far, cut = row * depth, (row + 1) * depth, 2 * (row == rows - 1)
        width = half + 6 + roll(2)
        yield Space("outer room", module(-width, -half, near, far, (cut, 0)))
        yield Space("outer room", module(half, width, near, far, (0, cut)))
    if zones % 2 == 0:
        yield Space("outer room", module(-5, 5, rows * depth, rows * depth + 7))
