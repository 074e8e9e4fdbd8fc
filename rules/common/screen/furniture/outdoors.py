"""Craft, vehicles, and what lies on the ground or under it."""

from functools import lru_cache

from rules.common.screen.furniture.piece import Piece, piece
from rules.common.screen.furniture.shapes import (
    box,
    disc,
    line,
    polygon,
    repeated,
    rings,
    spokes,
    spread,
    symmetric,
)

SHUTTLE = piece(
    symmetric(5, -62, 15, -40, 17, -8, 48, 24, 48, 40, 18, 32, 16, 46, rounding=3),
    *(symmetric(5, 46, 7, 56).moved(x, 1) for x in (-8, 8)),
    fine=[
        *(line(17 * side, -8, 18 * side, 32) for side in (-1, 1)),
        *(line(25 * side, 26, 42 * side, 31, 42 * side, 26, 25 * side, 9) for side in (-1, 1)),
        box(0, 2, 18, 34, 3),
        line(0, 24, 0, 46),
    ],
    glow=[symmetric(4, -52, 10, -37, 8, -29, 0, -33)],
).at(0, 0, 90)
LANDING_MARK = piece(
    fine=rings(0, 0, 50, 46),
    glow=[
        symmetric(0, -3, 10, -3, 10, -22, 17, -22, 17, 22, 10, 22, 10, 3, 0, 3),
        *repeated(disc(58, 0, 2.5), 8, 22.5),
    ],
    hazard=repeated(polygon(36, -6, 41, -7, 41, 7, 36, 6), 12),
)
TRUCK = piece(
    box(-14, 0, 66, 34, 3),
    polygon(22, -16, 42, -16, 49, -10, 49, 10, 42, 16, 22, 16, rounding=2),
    *(box(x, y, 15, 5, 2) for x in (-34, -16, 33) for y in (-20, 20)),
    fine=[box(-14, 0, 58, 24, 11), disc(-27, 0, 5), disc(-1, 0, 5)],
    glow=[polygon(35, -12, 42, -10, 42, 10, 35, 12)],
)
BARRIER = piece(
    box(0, 0, 36, 9), hazard=[polygon(x, -4, x + 5, -4, x, 4, x - 5, 4) for x in (-10, 0, 10)]
)
FLOODLIGHT = piece(
    box(0, 0, 16, 8, 2),
    fine=[line(x, 9, x * 1.8, 17) for x in (-6, 0, 6)],
    glow=[box(0, 1, 11, 3)],
)

BOULDER = piece(
    polygon(-18, -6, -8, -16, 9, -14, 19, -2, 13, 13, -4, 16, -16, 8),
    fine=[line(-8, -16, -4, -4, 8, 1, 19, -2), line(-4, -4, -16, 8), line(8, 1, 5, 14)],
)
ROCKS = piece(
    polygon(-16, -4, -8, -11, 1, -7, 2, 3, -10, 6),
    polygon(7, 0, 14, -3, 18, 4, 11, 9),
    polygon(-3, 10, 3, 9, 3, 15, -2, 15),
    fine=[line(-8, -11, -7, -2, 2, 3)],
)
GRAVEL = piece(fine=[disc(-8, 2, 1.5), disc(1, -4, 2), disc(8, 4, 1), line(-2, 7, 3, 8)])
CRATER = piece(
    fine=[
        polygon(-24, -10, -4, -24, 20, -16, 26, 8, 6, 24, -20, 16, rounding=14),
        line(-14, 8, -14, -10, 6, -16, rounding=12),
        *spokes(0, 0, 27, 32, 7),
    ]
)
CRACK = piece(fine=[line(-24, -5, -12, 0, -5, -5, 6, 3, 24, 1), line(6, 3, 9, 12)])
POOL = piece(
    fine=[line(-12, -2, 0, -2), line(-2, 4, 10, 4)],
    glow=[polygon(-30, -6, -10, -20, 6, -10, 28, -14, 28, 12, 0, 20, -22, 14, rounding=12)],
)
STALAGMITES = piece(
    disc(-6, -2, 9), disc(10, 5, 5.5), fine=[*rings(-6, -2, 5, 1.5), disc(10, 5, 2)]
)
ORE_HEAP = piece(
    polygon(-20, -8, -2, -20, 19, -11, 20, 11, -1, 20, -19, 12, rounding=5),
    fine=spokes(0, 0, 7, 16, 7),
    glow=[polygon(-4, -2, 1, -5, 5, 0, 0, 4)],
)
ORE_BIN = piece(box(0, 0, 48, 36), fine=[box(0, 0, 42, 30)]) + ROCKS.at(0, -2, scale=0.9)
PROP = piece(box(0, 0, 9, 9), fine=[line(-4, -4, 4, 4), line(-4, 4, 4, -4)])


@lru_cache(maxsize=512)
def rails(length: int) -> Piece:
    """A track with a loaded cart at one end."""
    start, end = -length / 2, length / 2 - 36
    middle, cart = (start + end) / 2, end + 18
    return piece(
        line(start, -7, end, -7),
        line(start, 7, end, 7),
        box(cart, 0, 36, 25, 3),
        fine=[line(middle + x, -12, middle + x, 12) for x in spread(int(end - start) // 12, 12)],
        glow=[disc(cart + x, y, 4.5) for x, y in ((-9, -4), (-4, 5), (2, -4), (9, 3))],
    )
