"""Where a zone's name, symbols and tokens are drawn."""

import math
from functools import lru_cache

import shapely
from shapely import LineString

from rules.boards.zones.geometry import Outline, Point, area_of, bounds_of

TOKEN_RADIUS = 1.15
NAME_HEIGHT = 1.4
LETTER_HEIGHT = 1.0
SHRINKING = (1.0, 0.85, 0.7, 0.58, 0.45, 0.35, 0.24, 0.16)


def name_spot(outline: Outline, centre: Point) -> tuple[Point, float]:
    """A point under the wall above the centre, and how wide the zone is there."""
    return _by_the_wall(outline, centre, -1)


def lengthwise_spot(outline: Outline, centre: Point) -> tuple[Point, float]:
    """The middle of the floor between a token at the centre and the wall above, and its length."""
    _, top, _, _ = _column_at(outline, centre)
    bottom = centre[1] - TOKEN_RADIUS
    return (centre[0], (top + bottom) / 2), bottom - top


def symbol_spot(outline: Outline, centre: Point) -> tuple[Point, float]:
    """A point above the wall below the centre, and how wide the zone is there."""
    return _by_the_wall(outline, centre, +1)


@lru_cache(maxsize=8192)
def _by_the_wall(outline: Outline, centre: Point, down: int) -> tuple[Point, float]:
    area = area_of(outline)
    left, _, right, _ = bounds_of(outline)
    _, top, _, bottom = _column_at(outline, centre)

    def row_at(y: float) -> tuple[Point, float]:
        row = _piece_at(area.intersection(LineString([(left, y), (right, y)])), (centre[0], y))
        return ((row[0] + row[2]) / 2, y), row[2] - row[0]

    # In a corridor the name stands closer to the wall, to leave room for tokens below it.
    drop = min(NAME_HEIGHT, max(LETTER_HEIGHT, (bottom - top) * 0.29))
    start = max(bottom - 0.9, centre[1]) if down > 0 else min(top + drop, centre[1])
    # By a slanting wall, move inward until the zone is nearly as wide as at its centre.
    rows = [row_at(start + (centre[1] - start) * share) for share in (0, 0.3, 0.6, 1)]
    wide = [row for row in rows if row[1] >= 0.7 * rows[-1][1]]
    # Below a recess, such as a doorway, a name also needs room for the tops of its letters.
    clear = (row for row in wide if row_at(row[0][1] - LETTER_HEIGHT)[1] >= 0.5 * row[1])
    return next(clear, wide[0]) if down < 0 else wide[0]


@lru_cache(maxsize=4096)
def token_spots(outline: Outline, centre: Point, count: int) -> tuple[tuple[Point, ...], float]:
    """Places for this many tokens, nearest the centre first, and the scale at which they fit."""
    (_, name_y), _ = name_spot(outline, centre)
    for scale in SHRINKING:
        radius = TOKEN_RADIUS * scale
        room = area_of(outline).buffer(-radius * 1.3)
        middle = (centre[0], max(centre[1], name_y + radius + 0.35))
        spots = [
            spot
            for spot in _grid(middle, radius * 2.4, count)
            if spot[1] - radius > name_y + 0.3 and shapely.contains_xy(room, *spot)
        ]
        if len(spots) >= count:
            return tuple(spots[:count]), scale
    return (centre,) * count, SHRINKING[-1]


def _grid(middle: Point, step: float, count: int) -> list[Point]:
    """Points around the middle, nearest first, and with a preference for standing side by side."""
    reach = min(count, 20)
    shift = 0.5 if count % 2 == 0 else 0
    cells = [(x + shift, y) for x in range(-reach, reach + 1) for y in range(-reach, reach + 1)]
    cells.sort(key=lambda cell: (math.hypot(cell[0], cell[1] * 1.3), -cell[1]))
    return [(middle[0] + x * step, middle[1] + y * step) for x, y in cells]


def _column_at(outline: Outline, centre: Point) -> tuple[float, float, float, float]:
    _, top, _, bottom = bounds_of(outline)
    column = LineString([(centre[0], top), (centre[0], bottom)])
    return _piece_at(area_of(outline).intersection(column), centre)


def _piece_at(cut: shapely.Geometry, point: Point) -> tuple[float, float, float, float]:
    pieces = [piece for piece in shapely.get_parts(cut) if not piece.is_empty]
    if not pieces:
        return (*point, *point)
    left, top, right, bottom = min(pieces, key=shapely.Point(point).distance).bounds
    return (left, top, right, bottom)
