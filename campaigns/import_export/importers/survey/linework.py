"""Lines as a network: where they meet, what they enclose, and what a ray runs into."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import shapely
from shapely import LineString, MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.boards.zones.geometry import EPSILON, Point, points_of
from rules.boards.zones.shapes import pairs_within

Segment = tuple[Point, Point]

MILLIMETRE = 0.001
GRAZE = 0.15
"""A ray that passes this near to a corner ends there, and so leaves no sliver beside it."""


def noded(lines: Iterable[BaseGeometry]) -> list[LineString]:
    """The same lines, to the millimetre, broken wherever they meet."""
    return lines_in(shapely.union_all(list(lines), grid_size=MILLIMETRE))


def chains_of(lines: Sequence[LineString]) -> list[LineString]:
    """Lines joined end to end, from one junction or loose end to the next."""
    return lines_in(shapely.line_merge(MultiLineString(lines)))


def faces_of(lines: Sequence[LineString]) -> list[Polygon]:
    return list(shapely.get_parts(shapely.polygonize(lines)))


def lines_in(geometry: BaseGeometry) -> list[LineString]:
    parts = shapely.get_parts(geometry)
    return [part for part in parts if isinstance(part, LineString) and not part.is_empty]


def segments_of(lines: Iterable[BaseGeometry]) -> Iterator[Segment]:
    for line in lines:
        yield from pairwise(points_of(line))


def which_touch(
    ones: Sequence[BaseGeometry], others: Sequence[BaseGeometry], distance: float = 0
) -> set[int]:
    """The indexes of those `ones` that are within this distance of any of the `others`."""
    return {one for one, _ in pairs_within(ones, others, distance)}


def span_of(shape: BaseGeometry) -> float:
    left, top, right, bottom = shape.bounds
    return float(max(right - left, bottom - top))


class Obstacles:
    def __init__(self, lines: Iterable[BaseGeometry], doorways: BaseGeometry) -> None:
        self._segments = list(segments_of(lines))
        self._tree = shapely.STRtree([LineString(each) for each in self._segments])
        self._doorways = doorways

    def cast(self, origin: Point, way: Point, reach: float) -> Point | None:
        """Where a ray stops, which is never in the middle of a door."""
        ray = LineString([origin, (origin[0] + way[0] * reach, origin[1] + way[1] * reach)])
        nearby = sorted(self._tree.query(ray, "dwithin", GRAZE).tolist())
        stops = [stop for index in nearby for stop in _stops(origin, way, self._segments[index])]
        if not stops:
            return None
        _, stop, segment = min(stops)
        if shapely.dwithin(self._doorways, shapely.Point(stop), EPSILON):
            return min(segment, key=lambda end: math.dist(end, stop))
        return stop

    def lie_across(self, line: LineString) -> bool:
        """Whether anything touches a line, other than at its ends."""
        inner = LineString(shapely.line_interpolate_point(line, [EPSILON, -EPSILON]).tolist())
        return len(self._tree.query(inner, "intersects")) > 0


def _stops(origin: Point, way: Point, segment: Segment) -> Iterator[tuple[float, Point, Segment]]:
    """Where a segment would stop a ray, each place with its rank."""
    offsets = [(x - origin[0], y - origin[1]) for x, y in segment]
    ahead = [x * way[0] + y * way[1] for x, y in offsets]
    aside = [y * way[0] - x * way[1] for x, y in offsets]
    for end, along, across in zip(segment, ahead, aside, strict=True):
        if abs(across) <= min(GRAZE, along / 4) and along > EPSILON:
            yield along - GRAZE + abs(across), end, segment
    if aside[0] * aside[1] < 0:
        along = ahead[0] + (ahead[1] - ahead[0]) * aside[0] / (aside[0] - aside[1])
        if along > EPSILON:
            yield along, (origin[0] + way[0] * along, origin[1] + way[1] * along), segment
