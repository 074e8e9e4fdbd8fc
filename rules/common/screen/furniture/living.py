"""Fixtures of the rooms where people sleep, eat, wash and are nursed."""

from rules.common.screen.furniture.piece import Piece, group, piece
from rules.common.screen.furniture.shapes import (
    box,
    cross,
    disc,
    line,
    polygon,
    repeated,
    spokes,
    spread,
    symmetric,
)

CHAIR = piece(symmetric(5, -6, 7, 6, rounding=3), fine=[line(-6, 2, 6, 2)])
STOOL = piece(disc(0, 0, 5.5))
LOCKER = piece(box(0, 0, 15, 14), fine=[line(-7, 3, 7, 3), line(-3, -2, 3, -2)])
BENCH = piece(box(0, 0, 44, 11, 2), fine=[line(-22, 0, 22, 0)])
_LEAVES = piece(glow=repeated(polygon(0, 0, 5, -2.5, 9, 0, 5, 2.5), 5))
PLANT = piece(disc(0, 0, 6)) + _LEAVES.at(0, 0, scale=1.25)

BUNK = piece(
    box(0, 0, 24, 46, 3),
    box(0, 30, 18, 8),
    fine=[line(-12, -8, 12, -8), line(-12, -4, 12, -4), line(12, 13, 3, 23)],
    glow=[box(0, -16, 16, 7, 3)],
)
BED = piece(
    box(0, 0, 38, 50, 3),
    box(-28, -18, 12, 13),
    fine=[line(-19, -9, 19, -9), line(-19, -4, 19, -4), line(19, 12, 7, 25)],
    glow=[box(-9, -17, 14, 8, 3), box(9, -17, 14, 8, 3), disc(-28, -18, 3)],
)
WARDROBE = piece(box(0, 0, 34, 14), fine=[line(0, -7, 0, 7), line(-17, 4, 17, 4)])
SOFA = piece(
    box(0, 0, 58, 21, 5),
    fine=[line(-24, 10, -24, -4, 24, -4, 24, 10), line(-8, -4, -8, 10), line(8, -4, 8, 10)],
)
ARMCHAIR = piece(box(0, 0, 22, 20, 5), fine=[line(-6, 10, -6, -4, 6, -4, 6, 10)])
LOW_TABLE = piece(box(0, 0, 36, 15, 6), fine=[disc(-9, 0, 2.5), box(6, 0, 9, 6)])
RUG = piece(fine=[box(0, 0, 62, 40, 6), box(0, 0, 55, 33, 4)]) + LOW_TABLE
SEATING = SOFA.at(0, -25) + LOW_TABLE + SOFA.at(0, 25, 180) + ARMCHAIR.at(42, 0, 90)
POOL_TABLE = piece(
    box(0, 0, 54, 32, 4),
    fine=[disc(-12, 1, 2), disc(8, -3, 2), disc(12, 2, 2), disc(15, -4, 2)],
    glow=[box(0, 0, 46, 24)],
)
WALL_SCREEN = piece(box(0, 0, 46, 8), glow=[box(0, 0, 40, 3)])


def _dining_table(places: int) -> Piece:
    seats = [(x, side) for x in spread(places, 22) for side in (-1, 1)]
    top = piece(box(0, 0, places * 22 + 16, 30, 14), fine=[disc(x, 7 * y, 3.5) for x, y in seats])
    return top + group(STOOL.at(x, 24 * y) for x, y in seats)


DINING_TABLE = _dining_table(3)
SMALL_TABLE = piece(disc(0, 0, 13), *repeated(disc(21, 0, 5.5), 4, 45), fine=[disc(3, -2, 3)])
KITCHEN = piece(
    box(0, 0, 88, 20),
    fine=[
        *(line(x, -10, x, 10) for x in (-20, 14)),
        *(disc(x, y, 3.3) for x in (-37, -27) for y in (-4.5, 4.5)),
        box(-3, 1, 16, 10),
        line(29, -9, 29, -2),
    ],
    glow=[box(29, 1, 20, 12, 3)],
)
FRIDGE = piece(box(0, 0, 20, 20), fine=[line(-10, 6, 10, 6)], glow=[box(4, 0, 5, 4)])

TOILET = piece(box(0, -13, 14, 6), symmetric(5, -10, 6, 6, rounding=7), fine=[disc(0, -2, 2.5)])
STALL = TOILET + piece(line(-13, 18, -13, -17), line(13, -17, 13, 18), fine=[line(-13, 18, 8, 12)])
BASIN = piece(box(0, 0, 20, 14), fine=[line(0, -7, 0, -2)], glow=[box(0, 1, 13, 8, 4)])
SHOWER = piece(box(0, 0, 28, 28), fine=[box(0, 0, 22, 22, 4), *spokes(0, 0, 4, 8, 8)])

COT = piece(
    box(0, 0, 24, 46, 5),
    box(20, -17, 10, 11),
    fine=[line(-12, -7, 12, -7), line(20, -11, 20, -2, 12, 2, rounding=5)],
    glow=[box(0, -15, 15, 7, 3), cross(0, 8, 6), box(20, -17, 6, 6)],
)
SCANNER = piece(
    disc(0, 0, 29),
    fine=[disc(0, 0, 24), disc(0, -13, 4), symmetric(6, -7, 3, 18, rounding=3)],
    glow=[box(0, 0, 19, 44, 9), box(-19, 0, 4, 12), box(19, 0, 4, 12)],
)
MEDICINE_CABINET = piece(box(0, 0, 18, 14), glow=[cross(0, 0, 4.5)])
CRYO_POD = piece(
    symmetric(9, -27, 13, -12, 10, 27, rounding=7),
    fine=[disc(0, -16, 3.5), line(-6, 3, -6, -9, 6, -9, 6, 3, rounding=4), line(-5, 19, 5, 19)],
    glow=[symmetric(6, -23, 9, -12, 7, 10, rounding=5)],
)
CRYO_RING = piece(disc(0, 0, 14), fine=spokes(0, 0, 7, 14, 6), glow=[disc(0, 0, 6)]) + group(
    CRYO_POD.at(0, 45).at(0, 0, degrees) for degrees in range(30, 390, 60)
)

CELL = piece(
    line(-27, 26, -27, -26),
    line(27, -26, 27, 26),
    box(-14, -5, 18, 38, 2),
    *(disc(x, 26, 1.2) for x in spread(8, 6)),
    fine=[line(-27, 26, 27, 26)],
    glow=[box(-14, -18, 12, 6, 2)],
) + TOILET.at(14, -12, scale=0.8)
SUIT = piece(
    symmetric(5, -4, 12, -2, 12, 10, 8, 10, 7, 5, rounding=2),
    disc(0, -8, 5.5),
    fine=[line(-14, 12, -14, -15, 14, -15, 14, 12)],
    glow=[box(0, -7, 7, 4, 2), box(0, 1, 6, 3)],
)
GROWING_BED = piece(box(0, 0, 80, 24, 4)) + group(
    _LEAVES.at(x, 0, degrees) for x, degrees in zip(spread(4, 19), (0, 30, 50, 15), strict=True)
)
