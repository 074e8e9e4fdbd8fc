"""The shortest way round walls."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache

from rules.boards.ground.geometry import (
    Path,
    Point,
    Segment,
    bearing,
    distance_to,
    is_clear,
    length_of,
    to_the_centimetre,
    toward,
)

ELBOW_ROOM = 0.5
"""The room that a body needs, and so how far from the end of a wall a route turns."""
MOST_CORNERS = 160
"""This bounds the search in a maze. The corners that make the least detour are tried."""


@lru_cache(maxsize=512)
def route(
    start: Point, goal: Point, walls: tuple[Segment, ...], longest: float, size: Point
) -> Path | None:
    """The shortest path of at most this length that stays on a ground of this size, if any."""
    near = [wall for wall in walls if distance_to(wall, start) + distance_to(wall, goal) <= longest]
    corners = (
        corner
        for wall in near
        for corner in _corners(wall)
        if 0 <= corner[0] <= size[0] and 0 <= corner[1] <= size[1]
    )
    candidates = heapq.nsmallest(MOST_CORNERS, corners, lambda each: length_of((start, each, goal)))
    unreached = {goal, *candidates}
    frontier: list[tuple[float, float, Path]] = [(math.dist(start, goal), 0, (start,))]
    while frontier:
        _, walked, path = heapq.heappop(frontier)
        if len(path) > 1:
            # A leg is tested only once it is the best one left, which most never are.
            if path[-1] not in unreached or not is_clear(path[-2], path[-1], near):
                continue
            if path[-1] == goal:
                return path
            unreached.remove(path[-1])
        for point in unreached:
            further = walked + math.dist(path[-1], point)
            at_best = further + math.dist(point, goal)
            if at_best <= longest:
                heapq.heappush(frontier, (at_best, further, (*path, point)))
    return None


def _corners(wall: Segment) -> Iterator[Point]:
    for end, other in (wall, wall[::-1]):
        for turn in (-45, 45):
            yield to_the_centimetre(toward(end, bearing(other, end) + turn, ELBOW_ROOM))
