"""Making and changing outlines. What cannot be a zone is refused, with the reason."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import shapely
from shapely import LineString, Polygon, ops

from rules.boards.zones.geometry import (
    EPSILON,
    FARTHEST,
    Line,
    Outline,
    Point,
    area_of,
    bounds_of,
    contains,
    points_of,
)
from rules.engine import Refusal

SMALLEST_AREA = 0.5
MOST_CORNERS = 200


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def tidied(points: Iterable[Sequence[float]]) -> Outline:
    """An outline to the millimetre, without repeated points or corners that do not turn."""
    return _tidied(tuple((round(x, 3), round(y, 3)) for x, y in points))


@lru_cache(maxsize=1024)
def _tidied(corners: Outline) -> Outline:
    if len(set(corners)) < 3:
        raise Refusal("A zone needs at least three corners.")
    if max(map(abs, bounds_of(corners))) > FARTHEST:
        raise Refusal(f"A map reaches at most {FARTHEST:,} m in each direction.")
    area = Polygon(corners)
    if area.convex_hull.area >= SMALLEST_AREA and not area.is_valid:
        raise Refusal("That outline crosses itself. Move a corner so that no two sides cross.")
    if area.area < SMALLEST_AREA or area.buffer(-5 * EPSILON).is_empty:
        raise Refusal("That is too small or too thin for a zone.")
    outline = tuple(points_of(area.simplify(EPSILON / 10))[:-1])
    if len(outline) > MOST_CORNERS:
        raise Refusal(f"A zone can have at most {MOST_CORNERS} corners.")
    return outline


def shifted(points: Iterable[Point], by: Point) -> Outline:
    return tuple((round(x + by[0], 3), round(y + by[1], 3)) for x, y in points)


@lru_cache(maxsize=16_384)
def are_near(one: Outline, other: Outline) -> bool:
    return bool(shapely.dwithin(area_of(one), area_of(other), EPSILON))


@lru_cache(maxsize=16_384)
def overlap(one: Outline, other: Outline) -> bool:
    """Whether two outlines share more than an edge and its rounding error."""
    if not are_near(one, other):
        return False
    return not area_of(one).intersection(area_of(other)).buffer(-EPSILON / 4).is_empty


def near_pairs(outlines: Sequence[Outline]) -> list[tuple[int, int]]:
    """The indexes of every two outlines that touch."""
    areas = [area_of(outline) for outline in outlines]
    return [(one, other) for one, other in pairs_within(areas, areas, EPSILON) if one < other]


def pairs_within(
    ones: Sequence[shapely.Geometry], others: Sequence[shapely.Geometry], distance: float
) -> list[tuple[int, int]]:
    """Pairs of indexes, into `ones` and `others`, of shapes that are at most this far apart."""
    if not ones:
        return []
    found = shapely.STRtree(others).query(ones, "dwithin", distance)
    return sorted(zip(*found.tolist(), strict=True))


@lru_cache(maxsize=256)
def cut(outline: Outline, stroke: Line) -> tuple[Outline, ...]:
    """The parts on either side of a stroke, which is carried on to the walls if it stops short."""
    points = list(dict.fromkeys(stroke))
    if len(points) < 2:
        raise Refusal("A stroke needs two different points.")
    reach = area_of(outline).length
    for end, inner in ((0, 1), (-1, -2)):
        (x0, y0), (x1, y1) = points[inner], points[end]
        onward = (reach if contains(outline, (x1, y1)) else EPSILON) / math.hypot(x1 - x0, y1 - y0)
        points[end] = (x1 + (x1 - x0) * onward, y1 + (y1 - y0) * onward)
    parts = ops.split(area_of(outline), LineString(points)).geoms
    if len(parts) < 2:
        raise Refusal("That stroke does not cross the zone.")
    largest_first = sorted(parts, key=lambda part: -part.area)
    return tuple(
        tidied(part.exterior.coords) for part in largest_first if isinstance(part, Polygon)
    )


@lru_cache(maxsize=256)
def joined(one: Outline, other: Outline) -> Outline:
    grown = [area_of(each).buffer(EPSILON / 4, join_style="mitre") for each in (one, other)]
    whole = shapely.union_all(grown).buffer(-EPSILON / 4, join_style="mitre")
    if not isinstance(whole, Polygon):
        raise Refusal("Only zones that share a wall can be merged.")
    if whole.interiors:
        raise Refusal("Merged, those zones would have a hole in the middle.")
    return tidied(whole.exterior.coords)
