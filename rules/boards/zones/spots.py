"""Where a zone's name and its tokens are drawn."""

import math
from functools import lru_cache

import shapely
from shapely import LineString

from rules.boards.zones.geometry import Outline, Point, area_of, bounds_of

TOKEN_RADIUS = 0.9
NAME_HEIGHT = 1.4
SHRINKING = (1.0, 0.8, 0.6, 0.45, 0.3, 0.2)


@lru_cache(maxsize=8192)
def name_spot(outline: Outline, centre: Point) -> tuple[Point, float]:
    """A point under the wall above the centre, and how wide the zone is there."""
    area = area_of(outline)
    left, top, right, _ = bounds_of(outline)
    column = _piece_at(area.intersection(LineString([(centre[0], top), centre])), centre)
    y = min(column[1] + NAME_HEIGHT * 0.8, centre[1])
    row = _piece_at(area.intersection(LineString([(left, y), (right, y)])), (centre[0], y))
    return ((row[0] + row[2]) / 2, y), row[2] - row[0]


@lru_cache(maxsize=4096)
def token_spots(outline: Outline, centre: Point, count: int) -> tuple[tuple[Point, ...], float]:
    """Places for this many tokens, nearest the centre first, and the scale at which they fit."""
    (_, name_y), _ = name_spot(outline, centre)
    for scale in SHRINKING:
        radius = TOKEN_RADIUS * scale
        room = area_of(outline).buffer(-radius * 1.1)
        middle = (centre[0], max(centre[1], name_y + radius + 0.45))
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


def _piece_at(cut: shapely.Geometry, point: Point) -> tuple[float, float, float, float]:
    pieces = [piece for piece in shapely.get_parts(cut) if not piece.is_empty]
    if not pieces:
        return (*point, *point)
    left, top, right, bottom = min(pieces, key=shapely.Point(point).distance).bounds
    return (left, top, right, bottom)
