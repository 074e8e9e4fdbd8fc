"""Fields of fire: arcs and corridors, less the dead ground behind walls."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.boards.ground.geometry import (
    Path,
    Point,
    Segment,
    bearing,
    crossing,
    distance_to,
    is_clear,
    split,
    toward,
    turn_between,
)

EDGE = 0.005
"""A field includes its edges. Places are rounded to the centimetre, hence this margin."""
STEP_IN = 0.1


@dataclass(frozen=True)
class Field:
    """The ground within a shape that can be seen from its origin."""

    origin: Point
    shape: Path
    walls: tuple[Segment, ...]

    @cached_property
    def area(self) -> BaseGeometry:
        shape = Polygon(self.shape).buffer(EDGE, join_style="mitre")
        reach = max(math.dist(self.origin, corner) for corner in self.shape)
        near = (wall for wall in self.walls if distance_to(wall, self.origin) <= reach)
        shadows = (_shadow(self.origin, wall, reach) for wall in near)
        return shape.difference(shapely.union_all([each for each in shadows if each.is_valid]))

    @cached_property
    def outlines(self) -> tuple[Path, ...]:
        parts = (part for part in shapely.get_parts(self.area) if isinstance(part, Polygon))
        return tuple(
            tuple((x, y) for x, y in part.exterior.coords) for part in parts if not part.is_empty
        )

    def holds(self, point: Point) -> bool:
        within = bool(shapely.intersects_xy(self.area, *point))
        return within and is_clear(self.origin, point, self.walls)

    def entry(self, path: Path) -> float | None:
        """The distance along a path at which it enters this field, or None if it never does."""
        if self.holds(path[0]):
            return 0
        walked = 0.0
        for leg in pairwise(path):
            for enters, leaves in self._stretches(leg):
                # The very edge of a shadow is not yet in sight, so a step further is tried too.
                for metres in (enters, min(enters + STEP_IN, leaves), (enters + leaves) / 2):
                    if self.holds(split(path, walked + metres)[1][0]):
                        return walked + metres
            walked += math.dist(*leg)
        return None

    def _stretches(self, leg: Segment) -> list[tuple[float, float]]:
        pieces = shapely.get_parts(self.area.intersection(LineString(leg)))
        spans = (
            [math.dist(leg[0], point) for point in piece.coords]
            for piece in pieces
            if not piece.is_empty
        )
        return sorted((min(span), max(span)) for span in spans)


@lru_cache(maxsize=256)
def arc(
    origin: Point, middle: float, degrees: int, reach: float, walls: tuple[Segment, ...]
) -> Field:
    """A sector of less than a full circle, centred on a bearing."""
    rim = (
        toward(origin, middle - degrees / 2 + step / 2, reach) for step in range(2 * degrees + 1)
    )
    return Field(origin, (origin, *rim), walls)


@lru_cache(maxsize=256)
def corridor(
    origin: Point, along: float, widths: tuple[tuple[float, float], ...], walls: tuple[Segment, ...]
) -> Field:
    """A strip along a bearing, in stretches given as (far end, width). It ends at a wall."""
    axis = (origin, toward(origin, along, widths[-1][0]))
    stops = (math.dist(origin, point) for wall in walls if (point := crossing(axis, wall)))
    length = max(min(stops, default=widths[-1][0]), EDGE)
    edge: list[tuple[Point, float]] = []
    near = 0.0
    for far, width in widths:
        if near < length:
            edge += [(toward(origin, along, end), width / 2) for end in (near, min(far, length))]
        near = far
    left = [toward(point, along - 90, offset) for point, offset in edge]
    right = [toward(point, along + 90, offset) for point, offset in reversed(edge)]
    return Field(origin, (*left, *right), walls)


def _shadow(origin: Point, wall: Segment, reach: float) -> Polygon:
    one, other = (bearing(origin, end) for end in wall)
    far = 2 * max(reach, *(math.dist(origin, end) for end in wall))
    # Without the middle ray, the shadow of a long, near wall would be cut short.
    rays = (other, one + turn_between(one, other) / 2, one)
    return Polygon((*wall, *(toward(origin, ray, far) for ray in rays)))
