"""Distances on a zone map, counted in zones."""

from collections import deque
from collections.abc import Callable

from rules.boards.zones.plan import Border, borders_of
from rules.engine.shelves import Shelves


def distances(plan: Shelves, start: str, crossable: Callable[[Border], bool]) -> dict[str, int]:
    """Every zone that can be reached across such borders, with the fewest it takes."""
    found = {start: 0}
    frontier = deque([start])
    while frontier:
        zone = frontier.popleft()
        for border in borders_of(plan, zone):
            beyond = border.beyond(zone)
            if beyond not in found and crossable(border):
                found[beyond] = found[zone] + 1
                frontier.append(beyond)
    return found


def range_between(plan: Shelves, one: str, other: str) -> int | None:
    """The range in zones, through anything but walls. None if only walls lie between."""
    return plan.recall(_ranges, one).get(other)


def _ranges(plan: Shelves, start: str) -> dict[str, int]:
    return distances(plan, start, lambda border: border.type != "wall")
