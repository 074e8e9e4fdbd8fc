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
