"""Cutting up what is too big or too winding for one zone. Too many cuts do no harm."""

import math
from collections.abc import Iterator
from functools import partial

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from campaigns.import_export.importers.survey.linework import Obstacles, lines_in, span_of
from rules.boards.zones.geometry import EPSILON, Point, heading, points_of
from rules.boards.zones.shapes import MOST_CORNERS

LEAST_CONVEXITY = 0.7
ROUGHNESS = 0.5
"""A bump in a wall that is smaller than this is no corner to cut from."""
SLANT_COST = 1.6
"""A cut that carries on a wall looks deliberate, so any other must be this much shorter."""


def convexity(area: Polygon) -> float:
    return area.area / area.convex_hull.area


def can_be_a_zone(area: Polygon, longest: float) -> bool:
    corners = int(shapely.get_num_coordinates(area)) - 1
    return not area.interiors and corners <= MOST_CORNERS and span_of(area) <= longest


def chords(face: Polygon, doorways: BaseGeometry, longest: float) -> list[LineString]:
    """A short cut from each corner that juts into a face, unless the face will do as it is."""
    if can_be_a_zone(face, longest) and convexity(face) >= LEAST_CONVEXITY:
        return []
    shapely.prepare(face)
    rim = Obstacles(shapely.get_rings(face), doorways)
    wanted = []
    for corner, ways in _jutting_corners(face):
        options = [
            (math.dist(corner, stop) * cost, corner, stop)
            for way, cost in ways
            if (stop := rim.cast(corner, way, longest)) and _runs_through(face, corner, stop)
        ]
        wanted += sorted(options)[:1]

    return _uncrossed([LineString([corner, stop]) for _, corner, stop in sorted(wanted)])


def slices(cell: Polygon, doorways: BaseGeometry, longest: float) -> list[LineString]:
    """Straight cuts across a cell that is still too long, too detailed or has a hole."""
    left, top, right, bottom = cell.bounds
    is_wide = right - left >= bottom - top
    start, length = (left, right - left) if is_wide else (top, bottom - top)

    def across(at: float) -> list[LineString]:
        ends = [(at, top - 1), (at, bottom + 1)] if is_wide else [(left - 1, at), (right + 1, at)]
        return lines_in(cell.intersection(LineString(ends)))

    if span_of(cell) <= longest and cell.interiors:
        hole = Polygon(cell.interiors[0]).representative_point()
        return across(hole.x if is_wide else hole.y)
    parts = max(2, math.ceil(length / (0.85 * longest)))
    cuts = []
    for part in range(1, parts):
        shifts = (0, 0.5, -0.5, 1, -1, 1.5, -1.5) if length > 6 else (0,)
        tries = [across(start + length * part / parts + shift) for shift in shifts]
        cuts += min(tries, key=lambda cut: any(doorways.dwithin(each, EPSILON) for each in cut))
    return cuts


def _jutting_corners(face: Polygon) -> Iterator[tuple[Point, list[tuple[Point, float]]]]:
    """Each corner that juts inward, with the directions for a cut and their costs a metre."""
    for ring in shapely.get_rings(shapely.orient_polygons(face.simplify(ROUGHNESS))):
        points = points_of(ring)[:-1]
        for index, corner in enumerate(points):
            x0, y0 = one = heading(points[index - 1], corner)
            x1, y1 = other = heading(points[(index + 1) % len(points)], corner)
            if x0 * y1 - y0 * x1 > 0.05:
                between = heading((0, 0), (x0 + x1, y0 + y1))
                yield corner, [(one, 1), (other, 1), (between, SLANT_COST)]


def _runs_through(face: Polygon, start: Point, stop: Point) -> bool:
    middle = shapely.Point((start[0] + stop[0]) / 2, (start[1] + stop[1]) / 2)
    return face.contains(middle.buffer(EPSILON, quad_segs=1))


def _uncrossed(lines: list[LineString]) -> list[LineString]:
    """Each line stops at the first of the earlier ones that it meets."""
    tree = shapely.STRtree(lines)
    made: list[LineString] = []
    for line in lines:
        earlier = [made[at] for at in tree.query(line, "crosses").tolist() if at < len(made)]
        start, end = points_of(line)
        meetings = [point for other in earlier for point in points_of(line.intersection(other))]
        made.append(LineString([start, min([end, *meetings], key=partial(math.dist, start))]))
    return made
