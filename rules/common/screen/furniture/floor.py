"""The free floor of one zone, while fixtures are put on it."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import Polygon

from rules.common.screen.furniture.piece import Piece

Corners = tuple[complex, ...]
"""A convex shape."""
Run = tuple[float, float]

MOST_PIECES = 60
WALL = 2.5
"""How far a wall's own line reaches into the room."""
GAP = 4
MOST_WALLS = 16
ROUGHNESS = 6
"""An outline with more walls than `MOST_WALLS` is smoothed, inward, by this much."""


class Wall(NamedTuple):
    """Seen along its direction, the room is on the right: below it, for a wall that runs east."""

    start: complex
    direction: complex
    length: float


class Placed(NamedTuple):
    piece: Piece
    centre: complex
    turn: complex

    @property
    def corners(self) -> Corners:
        return rectangle(self.centre, self.turn, self.piece.width, self.piece.depth)


class Obstacle(NamedTuple):
    """Something in the way, turned so that the direction of a search runs east."""

    top: float
    bottom: float
    left: float
    right: float
    slanted: Corners | None
    """Its corners, unless it fills its bounds."""
    is_solid: bool


class Floor:
    """Every search asks one question: which runs of a straight strip of floor are free?"""

    def __init__(self, area: Polygon, doors: Sequence[complex], clear: Sequence[Corners]) -> None:
        self.area = area
        self.size: float = area.area
        self.doors = doors
        self.placed: list[Placed] = []
        walls = sorted(_walls_of(area), key=lambda wall: (-round(wall.length), _order(wall.start)))
        self.walls = walls[:MOST_WALLS]
        self.axis = _axis_of(area, walls)
        self.middle = _middle_of(area)
        self._shapes = [(_band(wall), True) for wall in walls] + [(each, False) for each in clear]
        self._turned: dict[complex, list[Obstacle]] = {}

    @property
    def is_full(self) -> bool:
        return len(self.placed) >= MOST_PIECES

    def put(self, piece: Piece, centre: complex, turn: complex, aisle: float = 0) -> None:
        """Place a piece, and keep an aisle clear in front of it."""
        if self.is_full:
            return
        self.placed.append(Placed(piece, centre, turn))
        self._shapes.append((self.placed[-1].corners, True))
        if aisle:
            front = centre + 1j * turn * (piece.depth + aisle) / 2
            self._shapes.append((rectangle(front, turn, piece.width, aisle), False))

    def runs(
        self, direction: complex, top: float, bottom: float, around: float = GAP, front: float = 0
    ) -> list[Run]:
        """The free runs of a strip, in a frame where its direction is east.

        Nothing solid stands within `front` below a run, or within `around` on any side.
        """
        blocked = []
        for each in self._obstacles(direction):
            margin = around if each.is_solid else 0
            above, below = top - margin, bottom + margin + (front if each.is_solid else 0)
            if each.bottom > above and each.top < below:
                left, right = _span(each.slanted, above, below) if each.slanted else each[2:4]
                blocked.append((left - margin, right + margin))
        blocked.sort()
        runs, reached = [], math.inf
        for place, (left, right) in enumerate(blocked):
            if left - reached > GAP:
                middle = complex((reached + left) / 2, (top + bottom) / 2) * direction
                if shapely.contains_xy(self.area, middle.real, middle.imag):
                    runs.append((reached, left))
            reached = max(reached, right) if place else right
        return runs

    def _obstacles(self, direction: complex) -> list[Obstacle]:
        known = self._turned.setdefault(direction, [])
        for corners, is_solid in self._shapes[len(known) :]:
            turned = tuple([corner / direction for corner in corners])
            xs, ys = [each.real for each in turned], [each.imag for each in turned]
            side = turned[1] - turned[0]
            slanted = turned if min(abs(side.real), abs(side.imag)) > 0.01 else None
            known.append(Obstacle(min(ys), max(ys), min(xs), max(xs), slanted, is_solid))
        return known


def rectangle(centre: complex, turn: complex, width: float, depth: float) -> Corners:
    corner = complex(width, depth) / 2 * turn
    other = complex(width, -depth) / 2 * turn
    return (centre - corner, centre + other, centre + corner, centre - other)


def unit(step: complex) -> complex:
    """A direction, rounded so that parallel walls share one."""
    return complex(round(step.real / abs(step), 6), round(step.imag / abs(step), 6))


def _span(corners: Corners, top: float, bottom: float) -> Run:
    """How far west and east a convex shape reaches between two heights."""
    xs = [corner.real for corner in corners if top <= corner.imag <= bottom]
    for one, other in pairwise((*corners, corners[0])):
        for y in (top, bottom):
            if (one.imag < y) != (other.imag < y):
                xs.append(one.real + (other - one).real * (y - one.imag) / (other - one).imag)
    return min(xs), max(xs)


def _band(wall: Wall) -> Corners:
    middle = wall.start + wall.direction * wall.length / 2
    return rectangle(middle, wall.direction, wall.length + WALL, 2 * WALL)


def _walls_of(area: Polygon) -> Iterator[Wall]:
    parts = [area]
    if len(area.exterior.coords) > MOST_WALLS + 1:
        parts = shapely.get_parts(area.buffer(-ROUGHNESS).simplify(ROUGHNESS)).tolist()
    for part in shapely.orient_polygons(parts):
        corners = [complex(x, y) for x, y in part.exterior.coords]
        for start, end in pairwise(corners):
            if start != end:
                yield Wall(start, unit(end - start), abs(end - start))


def _axis_of(area: Polygon, walls: Sequence[Wall]) -> complex:
    """The way that the room runs: along its longer side, and square to its walls if they agree."""
    lengths = Counter[int]()
    for wall in walls:
        lengths[_tilt(wall)] += round(wall.length)
    square = [tilt for tilt, length in lengths.most_common(1) if length > 0.4 * lengths.total()]
    axis = next((wall.direction for wall in walls if _tilt(wall) in square), 1 + 0j)
    axis = max((axis * turn for turn in (1, 1j, -1, -1j)), key=_order)
    corners = [complex(x, y) / axis for x, y in area.exterior.coords]
    xs, ys = [each.real for each in corners], [each.imag for each in corners]
    return axis * 1j if max(ys) - min(ys) > 1.3 * (max(xs) - min(xs)) else axis


def _tilt(wall: Wall) -> int:
    return round(math.degrees(cmath.phase(wall.direction))) % 90


def _order(point: complex) -> tuple[float, float]:
    return (point.real, point.imag)


def _middle_of(area: Polygon) -> complex:
    """The centroid or, in a room that bends, the point farthest from any wall."""
    if area.area > 0.8 * area.convex_hull.area:
        return complex(*area.centroid.coords[0])
    return complex(*shapely.maximum_inscribed_circle(area, 5).coords[0])
