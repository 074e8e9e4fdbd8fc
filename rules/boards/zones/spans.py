"""Places in a wall, measured in metres along its edge."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from shapely import LineString
from shapely.ops import substring

from rules.boards.zones.geometry import EPSILON, Line, Point, heading

SLACK = 2 * EPSILON
"""How far a line may stray from an edge and still lie in it, as a door does in a rough wall."""


class Span(NamedTuple):
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


def length_of(line: Line) -> float:
    return sum(math.dist(*side) for side in pairwise(line))


@lru_cache(maxsize=8192)
def spans_of(line: Line, edge: Line) -> tuple[Span, ...]:
    """The parts of an edge that a line lies along. Meeting or crossing it does not count."""
    found, passed = [], 0.0
    for side in pairwise(edge):
        along = (_span_beside(side, other) for other in pairwise(line))
        found += [Span(passed + span.start, passed + span.end) for span in along if span]
        passed += math.dist(*side)
    shortest = min(EPSILON, length_of(line) / 2)
    return tuple(span for span in united(found) if span.length > shortest)


def length_along(line: Line, others: Iterable[Line]) -> float:
    """How much of a line any of the others lie along."""
    return sum(span.length for span in united(s for each in others for s in spans_of(each, line)))


def united(spans: Iterable[Span]) -> list[Span]:
    """Merge the spans that touch or overlap."""
    whole: list[Span] = []
    for span in sorted(spans):
        if whole and span.start - whole[-1].end <= SLACK:
            whole[-1] = Span(whole[-1].start, max(whole[-1].end, span.end))
        else:
            whole.append(span)
    return whole


def without(span: Span, taken: Iterable[Span]) -> Iterator[Span]:
    start = span.start
    for other in (*sorted(taken), Span(span.end, span.end)):
        free = Span(start, min(other.start, span.end))
        if free.length > SLACK:
            yield free
        start = max(start, other.end)


def line_at(edge: Line, span: Span) -> Line:
    part = substring(LineString(edge), span.start, span.end)
    return tuple(dict.fromkeys((round(x, 3), round(y, 3)) for x, y in part.coords))


def _span_beside(side: tuple[Point, Point], other: tuple[Point, Point]) -> Span | None:
    """The part of one straight side that another runs beside."""
    x0, y0 = side[0]
    east, south = heading(*side)
    (near, near_off), (far, far_off) = sorted(
        ((x - x0) * east + (y - y0) * south, (y - y0) * east - (x - x0) * south) for x, y in other
    )
    span = Span(max(near, 0), min(far, math.dist(*side)))
    if span.length <= 0 or abs(far_off - near_off) > far - near:
        return None
    slope = (far_off - near_off) / (far - near)
    return span if all(abs(near_off + slope * (at - near)) <= SLACK for at in span) else None
