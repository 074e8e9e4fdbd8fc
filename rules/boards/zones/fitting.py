"""Putting openings, which are given only as lines, into the walls that they lie along."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, Self

import shapely
from pydantic import model_validator
from shapely import LineString
from shapely.ops import substring

from rules.boards.zones.geometry import EPSILON, Line, Outline, Point, points_of, shared_edges
from rules.boards.zones.shapes import near_pairs
from rules.engine import Value

NARROWEST = 0.15
PRECEDENCE = ("door", "hatch", "window", "open")
"""Where two openings overlap, the type that is listed first is kept."""


class Gap(Value):
    """A straight opening in whichever wall it lies along."""

    line: tuple[Point, Point]
    type: Literal["open", "window", "door", "hatch"]
    propped: bool = False
    locked: bool = False
    secret: bool = False

    @model_validator(mode="after")
    def _validate_state(self) -> Self:
        if self.type in ("open", "window") and (self.propped or self.locked or self.secret):
            raise ValueError("can be propped, locked or secret only as a door or hatch")
        if self.propped and (self.locked or self.secret):
            raise ValueError("cannot be propped open while locked or secret")
        return self

    @property
    def state(self) -> dict[str, object]:
        return self.model_dump(exclude={"line"})


class FittedWall(NamedTuple):
    """One unbroken edge between two outlines, and each opening in it with the part it takes."""

    between: tuple[int, int]
    edge: Line
    openings: tuple[tuple[Gap, Line], ...]


class Fitting(NamedTuple):
    walls: tuple[FittedWall, ...]
    strays: tuple[Gap, ...]
    """The gaps that lie along no wall between two outlines."""


class _Stretch(NamedTuple):
    """The part of an edge that a gap takes, in metres from the edge's start."""

    start: float
    end: float
    gap: Gap


@lru_cache(maxsize=4)
def fit(outlines: tuple[Outline, ...], gaps: tuple[Gap, ...]) -> Fitting:
    shared = [
        (pair, edge)
        for pair in near_pairs(outlines)
        for edge in shared_edges(outlines[pair[0]], outlines[pair[1]])
    ]
    edges = [LineString(edge) for _, edge in shared]
    tree = shapely.STRtree(edges)
    stretches: list[list[_Stretch]] = [[] for _ in edges]
    strays = []
    for gap in gaps:
        band = LineString(gap.line).buffer(EPSILON, cap_style="flat")
        nearby = sorted(tree.query(band, "intersects").tolist())
        found = [(index, each) for index in nearby for each in _within(band, edges[index], gap)]
        if not found:
            strays.append(gap)
        elif gap.type in ("door", "hatch"):
            # A window may look into two zones, but a door leads to one.
            found = [max(found, key=lambda each: each[1].end - each[1].start)]
        for index, stretch in found:
            stretches[index].append(stretch)
    walls = (
        FittedWall(
            pair,
            edge,
            tuple((each.gap, _line(each, line)) for each in _without_overlaps(own, line)),
        )
        for (pair, edge), line, own in zip(shared, edges, stretches, strict=True)
    )
    return Fitting(tuple(walls), tuple(strays))


def _within(band: shapely.Polygon, edge: LineString, gap: Gap) -> Iterator[_Stretch]:
    for part in shapely.get_parts(shapely.line_merge(edge.intersection(band))):
        if part.length >= NARROWEST:
            ends = shapely.line_locate_point(edge, shapely.get_point(part, [0, -1])).tolist()
            yield _Stretch(min(ends), max(ends), gap)


def _without_overlaps(stretches: Sequence[_Stretch], edge: LineString) -> list[_Stretch]:
    """Join touching openings of one kind, such as a double door, and trim those that overlap."""
    joined: list[_Stretch] = []
    for stretch in sorted(stretches, key=lambda each: each.start):
        if joined and _is_same_opening(joined[-1], stretch, edge):
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, stretch.end))
        else:
            joined.append(stretch)
    kept: list[_Stretch] = []
    for start, end, gap in sorted(joined, key=lambda each: PRECEDENCE.index(each.gap.type)):
        for other in kept:
            if other.start < end and start < other.end:
                before, after = (start, other.start), (other.end, end)
                start, end = max(before, after, key=lambda part: part[1] - part[0])
        if end - start >= NARROWEST:
            kept.append(_Stretch(start, end, gap))
    return kept


def _is_same_opening(one: _Stretch, other: _Stretch, edge: LineString) -> bool:
    if other.start - one.end > NARROWEST or one.gap.state != other.gap.state:
        return False
    straight = edge.interpolate(one.start).distance(edge.interpolate(other.end))
    return one.gap.type == "open" or math.isclose(straight, other.end - one.start, abs_tol=0.001)


def _line(stretch: _Stretch, edge: LineString) -> Line:
    if stretch.gap.type == "open" and edge.length - (stretch.end - stretch.start) < NARROWEST:
        return tuple(points_of(edge))
    part = substring(edge, stretch.start, stretch.end)
    points = tuple((round(x, 3), round(y, 3)) for x, y in part.coords)
    if stretch.gap.type == "open":
        return points
    # Ignore a tiny side where the edge turns a corner, since it would set a door askew.
    sides = [side for side in pairwise(points) if math.dist(*side) > EPSILON / 2]
    return (sides[0][0], sides[-1][-1]) if sides else (points[0], points[-1])
