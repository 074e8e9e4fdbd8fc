"""Fixtures of the plant that keeps a place alive, and of the ways through it."""

from functools import lru_cache

from rules.common.screen.furniture.piece import Piece, group, piece
from rules.common.screen.furniture.shapes import (
    box,
    diagonals,
    disc,
    line,
    octagon,
    polygon,
    repeated,
    rings,
    spokes,
    spread,
    stripes,
    symmetric,
)

ENGINE = piece(
    symmetric(25, -54, 14, -32, 22, -24, 22, 30, 12, 44, 6, 44, 6, 52),
    *(box(x, 4, 6, 36, 2) for x in (-27, 27)),
    fine=[
        *(line(-22, y, 22, y) for y in (-24, -18, 24, 30)),
        *(line(x * 2, -54, x, -32) for x in (-7, 0, 7)),
        line(-14, -32, 14, -32),
        *(line(-14, y, 14, y) for y in (-5, 3, 11)),
    ],
    glow=[box(0, 3, 28, 32, 4)],
)
TURBINE = piece(
    polygon(-44, -18, 20, -18, 36, -9, 36, 9, 20, 18, -44, 18, rounding=3),
    box(42, 0, 12, 6),
    box(-48, 0, 8, 22),
    fine=[line(x, -18, x, 18) for x in (-36, 12, 20)],
    glow=[polygon(x, -13, x + 4, -13, x, 13, x - 4, 13) for x in range(-28, 5, 8)],
)
REACTOR = piece(
    disc(0, 0, 30),
    *repeated(box(35.5, 0, 11, 12), 6),
    fine=[*rings(0, 0, 24, 5), *spokes(0, 0, 24, 30, 12)],
    glow=[disc(0, 0, 3), *repeated(polygon(7, -3, 18, -10, 21, 0, 18, 10, 7, 3), 3, 90)],
    hazard=repeated(polygon(46, -2, 50, -5, 50, 2, 46, 5), 24),
)
_BOLT = polygon(3, -8, -5, 2, -1, 2, -3, 8, 5, -2, 1, -2)
BATTERY = piece(box(0, 0, 22, 32, 2), fine=[disc(-5, -11, 2), disc(5, -11, 2)]) + piece(
    glow=[_BOLT.moved(4j, 1)]
)
GENERATOR = piece(
    box(-8, 0, 48, 34, 6),
    box(27, 0, 22, 24),
    fine=[line(x - 8, -17, x - 8, 17) for x in spread(6, 7)],
    glow=[_BOLT.moved(27, 1)],
    hazard=[stripe.moved(3, side) for stripe in stripes(24, 70) for side in (1, -1)],
)
PUMP = piece(
    disc(0, 0, 19),
    box(0, -23, 9, 8),
    box(0, -29, 15, 4),
    box(0, 27, 18, 16, 2),
    fine=[
        disc(0, 0, 15),
        *repeated(line(4, 0, 11, 1, 12, 9, rounding=6), 5),
        *(line(x, 21, x, 33) for x in (-4, 0, 4)),
    ],
    glow=[disc(0, 0, 4)],
)
VALVE = piece(disc(0, 0, 9), box(0, -11, 5, 4), fine=[disc(0, 0, 6), *spokes(0, 0, 0, 6, 4)])
GRATE = piece(fine=[box(0, 0, 44, 44), *(line(x, -17, x, 17) for x in spread(7, 5.5))])
TANK = piece(
    disc(0, 0, 36),
    fine=[disc(0, 0, 5), box(18, 0, 36, 7), *(line(x, -3.5, x, 3.5) for x in (12, 20, 28))],
    glow=[disc(0, 0, 31)],
)
FAN = piece(
    box(0, 0, 38, 38, 3),
    fine=rings(0, 0, 16, 2),
    glow=repeated(polygon(2, 0, 13, -7, 15, 4, rounding=3), 4, 20),
)
FILTER = piece(
    box(0, 0, 62, 26),
    fine=[line(*(n for place, x in enumerate(spread(13, 4.5)) for n in (x, (-9, 9)[place % 2])))],
)

LIFT = piece(
    fine=[box(0, 0, 50, 50), box(0, 0, 42, 42)],
    glow=[polygon(0, -15, 9, -3, -9, -3), polygon(0, 15, -9, 3, 9, 3)],
    hazard=[copy for stripe in stripes(-31, 60) for copy in repeated(stripe, 4)],
)
STAIRS = piece(
    fine=[line(x, -17, x, 17) for x in spread(10, 8.5)],
    glow=[polygon(-4, -8, 9, 0, -4, 8), box(0, -18, 78, 3), box(0, 18, 78, 3)],
)
FLOOR_RING = piece(fine=[*rings(0, 0, 42, 36), *spokes(0, 0, 36, 42, 8), octagon(14)])
LOCK_FLOOR = piece(
    fine=[box(0, 0, 44, 26), *(line(x - 3, -8, x + 4, 0, x - 3, 8) for x in spread(3, 11))],
    hazard=[*stripes(-19, 50), *stripes(19, 50)],
)
ESCAPE_POD = piece(
    symmetric(11, -26, 21, -10, 21, 12, 9, 24, rounding=6),
    fine=[disc(0, 5, 11), *diagonals(0, 5, 4)],
    glow=[symmetric(7, -20, 12, -11)],
    hazard=stripes(30, 40),
)


@lru_cache(maxsize=512)
def ribs(length: int) -> Piece:
    """The frames of a corridor's wall, with a rail and a lamp between each two."""
    bays = max(1, round(length / 36))
    step = (length - 5) / bays
    return piece(
        *(
            polygon(x - 2.5, 0, x + 2.5, 0, x + 1.5, 11, x - 1.5, 11)
            for x in spread(bays + 1, step)
        ),
        fine=[line(x - step / 2 + 2, 7, x + step / 2 - 2, 7) for x in spread(bays, step)],
        glow=[box(x, 3, 12, 2.5) for x in spread(bays, step)],
    )


@lru_cache(maxsize=512)
def pipes(length: int) -> Piece:
    return piece(
        box(0, -3, length, 6, 2),
        box(0, 3.5, length, 3),
        glow=[box(x, 0, 4, 14) for x in spread(max(1, length // 40), 40)],
    )


@lru_cache(maxsize=512)
def walkway(length: int) -> Piece:
    """Grating, in panels."""
    panels = spread(max(1, length // 30), 30)
    panel = piece(fine=[box(0, 0, 27, 14), *(line(x, -4, x, 4) for x in spread(3, 7))])
    return group(panel.at(x, 0) for x in panels)


@lru_cache(maxsize=512)
def warning_strip(length: int) -> Piece:
    return piece(hazard=stripes(0, length))
