"""Fixtures of the rooms where people work: consoles, desks, benches and stores."""

from rules.common.screen.furniture.living import CHAIR, STOOL
from rules.common.screen.furniture.piece import group, piece
from rules.common.screen.furniture.shapes import (
    Figure,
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

PANEL = piece(
    box(0, 0, 30, 12), fine=[line(5, -2, 11, -2), line(5, 2, 11, 2)], glow=[box(-5, 0, 13, 6)]
)
_SCREENS = piece(fine=[line(-12, 4, 12, 4)], glow=[box(-7, -2, 11, 6), box(7, -2, 11, 6)])
CONSOLE = piece(symmetric(20, -8, 17, 8)) + _SCREENS + CHAIR.at(0, 17)
HELM = (
    piece(symmetric(22, -30, 60, -2, 50, 12, 16, -13))
    + _SCREENS.at(0, -21.5)
    + group(_SCREENS.at(37 * side, -8, 36.4 * side) for side in (-1, 1))
    + group(CHAIR.at(17 * side, 4, 25 * side) for side in (-1, 1))
)
COMMAND_CHAIR = CHAIR.at(0, 0, scale=1.3) + piece(
    fine=[octagon(22)], glow=[box(-13, -1, 4, 12), box(13, -1, 4, 12)]
)
PLOTTING_TABLE = piece(
    octagon(32),
    fine=[*rings(0, 0, 8, 16), *spokes(0, 0, 16, 24, 4), line(0, 0, 15, -18)],
    glow=[disc(0, 0, 24)],
)
DISH = piece(
    disc(0, 0, 34),
    disc(0, 0, 5),
    fine=[*rings(0, 0, 30, 17), *spokes(0, 0, 17, 30, 12), *spokes(0, 0, 5, 30, 3)],
    glow=[disc(0, 0, 5)],
)
RACK = piece(
    box(0, 0, 18, 24),
    fine=[line(-6, y, 6, y) for y in (-8, -4, 0)],
    glow=[box(-4, 7, 3, 3), box(3, 7, 6, 3)],
)
CORE = piece(
    octagon(20),
    *repeated(polygon(27, -9, 38, -13, 38, 13, 27, 9), 8),
    fine=[*repeated(line(18.5, 0, 27, 0), 8), octagon(8)],
    glow=[octagon(13), *repeated(box(33, 0, 3, 12), 8)],
)

DESK = piece(
    box(0, 0, 44, 20, 2),
    fine=[box(0, 4, 14, 4), polygon(12, -5, 19, -4, 18, 5, 11, 4), disc(-15, 2, 2.5)],
    glow=[box(0, -4, 18, 4)],
) + CHAIR.at(0, 19)
FILING_CABINET = piece(box(0, 0, 14, 18), fine=[line(-7, 5, 7, 5), line(-2, 1, 2, 1)])
MEETING_TABLE = piece(
    symmetric(0, -19, 38, -13, 38, 13, 0, 19, rounding=6), glow=[box(0, 0, 30, 9)]
) + group(CHAIR.at(x, 27).at(0, 0, side) for x in spread(3, 22) for side in (0, 180))

LAB_BENCH = (
    piece(
        box(0, 0, 76, 24),
        fine=[
            *(disc(x, -4, 2) for x in (-32, -26, -20)),
            line(-35, 3, -17, 3),
            *rings(26, 0, 8, 2),
            *spokes(26, 0, 2, 8, 6),
        ],
        glow=[symmetric(2, -8, 2, -2, 7, 7)],
    )
    + STOOL.at(-18, 21)
    + STOOL.at(18, 21)
)
SPECIMEN_TANK = piece(
    disc(0, 0, 14),
    fine=[line(5, 6, -6, 6, -6, -6, 5, -6, 5, 2, -1, 1, rounding=6)],
    glow=[disc(0, 0, 10.5)],
)
FUME_HOOD = piece(
    box(0, 0, 38, 20), fine=[disc(-8, 1, 3), disc(1, 2, 2), disc(9, 0, 3)], glow=[box(0, 1, 31, 12)]
)

WORKBENCH = piece(
    box(0, 0, 70, 26),
    box(-24, 17, 12, 8),
    fine=[
        *rings(-20, -1, 7, 2.5),
        *spokes(-20, -1, 7, 10, 8),
        line(18, 8, 26, -5),
        polygon(22, -10, 32, -4, 30, -1, 20, -7),
        line(-3, -8, -3, -3, 5, -3, 5, -8),
        line(1, -3, 1, 9),
    ],
) + STOOL.at(10, 22)
LATHE = piece(
    box(0, 0, 60, 20),
    fine=[line(-14, -10, -14, 10), box(-10, 0, 6, 12), box(6, 0, 26, 3), box(23, 0, 8, 10)],
    glow=[box(-22, 0, 8, 10)],
)
TOOL_CHEST = piece(box(0, 0, 22, 14, 2), fine=[line(-7, -2, 7, -2), line(-7, 2, 7, 2)])
GAS_BOTTLES = piece(
    *(disc(x, 0, 5.5) for x in spread(3, 12)), fine=[disc(x, 0, 1.5) for x in spread(3, 12)]
)

_RIFLE = polygon(0, -12, 1, -12, 2, -4, 2, 0, 5, 1, 5, 3, 2, 3, 2, 7, 3, 12, -2, 12, -1, 5, -2, -4)
GUN_RACK = piece(box(0, 0, 44, 29), glow=[_RIFLE.moved(x - 1, 1) for x in spread(4, 10)])
AMMO_BOX = piece(box(0, 0, 24, 14), glow=[box(x, 0, 2.5, 8) for x in spread(3, 5)])
GUN_BENCH = piece(
    box(0, 0, 62, 26),
    fine=[box(23, -4, 8, 4), box(23, 4, 8, 4)],
    glow=[_RIFLE.moved(-6 - 1j, 1.7j)],
)

CRATE = piece(box(0, 0, 28, 28), fine=[box(0, 0, 22, 22), *diagonals(0, 0, 11)])
CRATES = CRATE + CRATE.at(31, 0) + CRATE.at(1, 30, 6, 0.85)
CONTAINER = piece(box(0, 0, 80, 36), fine=[line(x, -14, x, 14) for x in spread(9, 8)])
LOADING_SQUARE = piece(
    fine=[line(-7, 0, 7, 0), line(0, -7, 0, 7)],
    hazard=[copy for stripe in stripes(-30, 60) for copy in repeated(stripe, 4)],
)
DRUM = piece(disc(0, 0, 9), fine=[disc(0, 0, 6.5), disc(2, -2, 1)])
DRUMS = DRUM.at(-10, 0) + DRUM.at(10, 0) + DRUM.at(0, 17, 120)
SHELF = piece(
    box(0, 0, 56, 18),
    fine=[box(-19, 0, 11, 11), box(-7, -1, 8, 9), disc(5, 0, 4), box(19, 1, 12, 9)],
)
_SNOWFLAKE = [*spokes(0, 0, 0, 8, 6), *repeated(line(7, -2.5, 4.5, 0, 7, 2.5), 6, 30)]
FREEZER = piece(
    box(0, 0, 44, 24, 3),
    fine=[line(12, -12, 12, 12), *(shape.moved(-5, 1) for shape in _SNOWFLAKE)],
    glow=[box(17, 0, 3, 10)],
)
_CARCASS: Figure = polygon(-2, 5, 3, 5, 8, 16, 6, 32, -1, 37, -7, 28, -7, 14, rounding=5)
MEAT_RAIL = piece(
    box(0, -2, 104, 3),
    *(_CARCASS.moved(x, 1) for x in spread(5, 20)),
    fine=[
        shape
        for x in spread(5, 20)
        for shape in (line(x, 0, x, 9), line(x - 4, 18, x + 4, 20), line(x - 4, 24, x + 3, 26))
    ],
)
