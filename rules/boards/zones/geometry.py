"""Shapes on a zone map, in metres, with y pointing down."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

import shapely
from pydantic import Field
from shapely import LineString, MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.boards.ground import geometry as ground
from rules.engine import ONE_ZERO, SHARED

FARTHEST = 10_000
Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST, allow_inf_nan=False), ONE_ZERO]
Point = Annotated[tuple[Coordinate, Coordinate], SHARED]
Line = tuple[Point, ...]
Outline = tuple[Point, ...]

EPSILON = 0.02
"""Edges closer than this are touching, and a piece shorter than this is rounding error."""


@lru_cache(maxsize=8192)
def area_of(outline: Outline) -> Polygon:
    polygon = Polygon(outline)
    shapely.prepare(polygon)
    return polygon


def centre_of(outline: Outline) -> Point:
    """The centroid, unless the shape bends so far that its centroid lies outside it."""
    area = area_of(outline)
    point = area.centroid if area.contains(area.centroid) else area.representative_point()
    return (round(point.x, 2), round(point.y, 2))


def contains(outline: Outline, point: Point) -> bool:
    return bool(shapely.contains_xy(area_of(outline), *point))


@lru_cache(maxsize=8192)
def shared_edges(one: Outline, other: Outline) -> tuple[Line, ...]:
    """Each unbroken stretch along which two outlines touch, from its western or northern end."""
    sides = shapely.linestrings(list(pairwise((*other, other[0]))))
    near = sides[shapely.dwithin(area_of(one), sides, EPSILON)]
    bands = shapely.buffer(near, EPSILON / 4, cap_style="flat")
    pieces = _lines_in(shapely.intersection(area_of(one).exterior, bands).tolist())
    if not pieces:
        return ()
    stretches = _lines_in(shapely.line_merge(MultiLineString(pieces)))
    return tuple(sorted(min(line, line[::-1]) for line in stretches))


@lru_cache(maxsize=8192)
def walls_of(outline: Outline, gaps: tuple[Line, ...]) -> tuple[Line, ...]:
    """What is left of an outline when these stretches are taken out."""
    rest: BaseGeometry = area_of(outline).exterior
    for gap in gaps:
        rest = rest.difference(LineString(gap).buffer(EPSILON / 2, cap_style="flat"))
    return _lines_in(shapely.line_merge(MultiLineString(_lines_in(rest))))


def stretch_of(line: Line, near: Point, width: float, least: float) -> Line:
    """A straight piece of a line, centred as near to a point as its segment allows.

    Segments shorter than `least` are passed over, unless there is no other.
    """
    target = shapely.Point(near)
    segment = min(
        map(LineString, pairwise(line)),
        key=lambda each: (max(least - each.length - EPSILON / 10, 0), target.distance(each)),
    )
    width = min(width, segment.length)
    start = min(max(segment.project(target) - width / 2, 0), segment.length - width)
    ends = (segment.interpolate(start), segment.interpolate(start + width))
    return tuple((round(end.x, 3), round(end.y, 3)) for end in ends)


def point_along(line: Line, share: float) -> Point:
    point = LineString(line).interpolate(share, normalized=True)
    return (round(point.x, 3), round(point.y, 3))


@lru_cache(maxsize=8192)
def middle_of(line: Line) -> Point:
    return point_along(line, 0.5)


def distance_to(line: Line, point: Point) -> float:
    return LineString(line).distance(shapely.Point(point))


def step_inside(outline: Outline, line: Line, distance: float) -> Point:
    """A point in front of a stretch of wall: inside the outline, or outside for a negative step."""
    east, south = heading(line[0], line[-1])
    x, y = middle_of(line)
    if not contains(outline, (x - south * 0.1, y + east * 0.1)):
        distance = -distance
    return (x - south * distance, y + east * distance)


@lru_cache(maxsize=8192)
def way_out(outline: Outline, line: Line) -> str:
    """The compass direction in which a stretch of wall leads out of an outline."""
    return bearing(middle_of(line), step_inside(outline, line, -1))


def bearing(origin: Point, goal: Point) -> str:
    return ground.compass_point(ground.bearing(origin, goal))


def heading(origin: Point, goal: Point) -> Point:
    """A step of one metre from the origin toward the goal."""
    length = math.dist(origin, goal) or 1
    return ((goal[0] - origin[0]) / length, (goal[1] - origin[1]) / length)


def points_of(geometry: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(geometry).tolist()]


def bounds_of(points: Iterable[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys), max(xs), max(ys))


def _lines_in(geometry: BaseGeometry | Sequence[BaseGeometry]) -> tuple[Line, ...]:
    parts = shapely.get_parts(geometry)
    return tuple(
        tuple((round(x, 3), round(y, 3)) for x, y in points_of(part))
        for part in parts[shapely.length(parts) > EPSILON]
        if isinstance(part, LineString)
    )
