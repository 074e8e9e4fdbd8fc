"""The terrain as SVG, a column at a time, so that painting a hex sends only its neighbourhood."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil

from rules.boards.hexes.grid import Hex, axial, hex_at, plane, walk
from rules.colonials.board.ground import Ground, ground_of
from rules.colonials.tables.terrain import ROADS
from rules.common.screen.drawing import extent_of, layer
from rules.engine import Drawing, View

ACROSS, DOWN = 14, 24
"""SVG units to one step of the hex plane. A hex is four steps wide and two high."""
OUTLINE = "m-28 0 14-24h28l14 24-14 24h-28z"
UNMARKED = ("clear", "road")
"""The terrains with no tile: a road is a line over clear ground."""
MOST_NUMBERS = 2_500
"""A larger board numbers only some rows, so that its page fits in one socket message."""


def centre(hex: Hex) -> tuple[int, int]:
    x, y = plane(axial(hex))
    return x * ACROSS, y * DOWN


def point(hex: Hex) -> str:
    return "{} {}".format(*centre(hex))


def outlines(hexes: Iterable[Hex]) -> str:
    return "".join(f"M{point(hex)}{OUTLINE}" for hex in sorted(hexes))


def band(columns: range, rows: int) -> str:
    """Whole columns, as a plain rectangle."""
    step = 3 * ACROSS
    left = step * columns[0] - step // 2
    return f"M{left} {-DOWN}h{step * len(columns)}v{(2 * rows + 1) * DOWN}H{left}z"


def extent(view: View) -> Drawing:
    board = ground_of(view).board
    box = (-2 * ACROSS, -DOWN, (3 * board.columns + 1) * ACROSS, (2 * board.rows + 1) * DOWN)
    return extent_of(box)


def terrain(view: View) -> Drawing:
    return _terrain(ground_of(view))


@lru_cache(maxsize=16)
def _terrain(ground: Ground) -> Drawing:
    return layer("terrain", (_column(ground, column) for column in range(ground.board.columns)))


def _column(ground: Ground, column: int) -> Drawing:
    hexes = [hex_at(column, row) for row in range(ground.board.rows)]
    tiles = (
        (ground.board.terrain[row][column], 2 * DOWN * row)
        for row, hex in enumerate(hexes)
        if ground[hex].id not in UNMARKED
    )
    every = ceil(len(ground.hexes) / MOST_NUMBERS)
    return Drawing(
        "colonials/board/strip.html",
        f"column-{column}",
        top=point(hexes[0]),
        height=2 * DOWN * len(hexes),
        tiles=tuple(tiles),
        roads="".join(_roads(ground, hexes)),
        numbers=tuple((hex, 2 * DOWN * row) for row, hex in enumerate(hexes))[::every],
    )


def _roads(ground: Ground, hexes: Iterable[Hex]) -> Iterator[str]:
    """Each road hex joins those to its north and west, which are drawn before it."""
    for row, hex in enumerate(hexes):
        if not _is_paved(ground, hex):
            continue
        north, north_west, south_west = (_is_paved(ground, walk(hex, way)) for way in (0, 5, 4))
        # Where three road hexes touch, draw only two joins, so that they make no triangle.
        joins = (
            ("v-48", north),
            ("l-42-24", north_west and not north),
            ("l-42 24", south_west and not north_west),
        )
        for line in [line for line, needed in joins if needed] or ["v0"]:
            yield f"M0 {2 * DOWN * row}{line}"


def _is_paved(ground: Ground, hex: Hex | None) -> bool:
    return hex is not None and hex in ground.hexes and ground[hex].id in ROADS
