"""Points, bearings and straight lines. Y points south, and bearings run clockwise from north."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

Point = tuple[float, float]
Segment = tuple[Point, Point]
Path = tuple[Point, ...]
Quadrant = Literal["front", "right", "rear", "left"]

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
ROUNDING = 1e-9


def to_the_centimetre(point: Point) -> Point:
    return (round(point[0], 2), round(point[1], 2))


def bearing(origin: Point, goal: Point) -> float:
    return math.degrees(math.atan2(goal[0] - origin[0], origin[1] - goal[1])) % 360


def compass_point(degrees: float) -> str:
    return COMPASS[round(degrees / 45) % 8]


def toward(origin: Point, degrees: float, metres: float) -> Point:
    angle = math.radians(degrees)
    return (origin[0] + metres * math.sin(angle), origin[1] - metres * math.cos(angle))


def turn_between(one: float, other: float) -> float:
    """The shorter turn from one bearing to another. To the right is positive."""
    return round((other - one + 180) % 360 - 180, 6)


def quadrant(centre: Point, facing: float, point: Point) -> Quadrant:
    """Which quadrant a point is in, seen from `centre`. A border counts as front or rear."""
    turn = turn_between(facing, bearing(centre, point))
    if abs(turn) <= 45:
        return "front"
    if abs(turn) >= 135:
        return "rear"
    return "right" if turn > 0 else "left"


def length_of(path: Path) -> float:
    return sum(math.dist(*leg) for leg in pairwise(path))


def between(segment: Segment, share: float) -> Point:
    (x0, y0), (x1, y1) = segment
    return (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)


def split(path: Path, metres: float) -> tuple[Path, Path]:
    """The path up to this distance along it, and the path from there on."""
    for index, leg in enumerate(pairwise(path), start=1):
        length = math.dist(*leg)
        if metres < length:
            point = to_the_centimetre(between(leg, max(metres, 0) / length))
            return (*path[:index], point), (point, *path[index:])
        metres -= length
    return path, path[-1:]


def nearest_on(segment: Segment, point: Point) -> Point:
    (x0, y0), (x1, y1) = segment
    along = (point[0] - x0) * (x1 - x0) + (point[1] - y0) * (y1 - y0)
    return between(segment, min(max(along / (math.dist(*segment) ** 2 or 1), 0), 1))


def distance_to(segment: Segment, point: Point) -> float:
    return math.dist(point, nearest_on(segment, point))


def crossing(one: Segment, other: Segment) -> Point | None:
    """Where two segments meet, their ends included. Parallel ones never do."""
    (ax, ay), (bx, by) = one
    (cx, cy), (dx, dy) = other
    determinant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if abs(determinant) < ROUNDING:
        return None
    along_one = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / determinant
    along_other = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / determinant
    if -ROUNDING <= along_one <= 1 + ROUNDING and -ROUNDING <= along_other <= 1 + ROUNDING:
        return between(one, along_one)
    return None


def is_clear(one: Point, other: Point, walls: Iterable[Segment]) -> bool:
    """Whether no wall stands between two points. A line that grazes a wall's end is stopped."""
    # Always drawn in the same direction, so that rounding cannot make sight one-sided.
    line = (min(one, other), max(one, other))
    return not any(crossing(line, wall) for wall in walls)
