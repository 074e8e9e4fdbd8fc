"""Distances and paths on a zone map, counted in zones."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.boards.zones.plan import Border, Way, borders_of, ways_of
from rules.engine import Entities


class Step(NamedTuple):
    way: Way
    zone: str
    """The zone that the step leads to."""


def distances(plan: Entities, start: str, crossable: Callable[[Border], bool]) -> dict[str, int]:
    """The distance in zones to each zone that can be reached across `crossable` borders."""
    found = {start: 0}
    for origin, step in _outward(start, lambda zone: filter(crossable, borders_of(plan, zone))):
        found[step.zone] = found[origin] + 1
    return found


def range_between(plan: Entities, one: str, other: str) -> int | None:
    """The range in zones, through anything but walls. None if only walls lie between."""
    return 0 if one == other else plan.recall(_ranges, one).get(other)


def shortest_path(
    plan: Entities, start: str, goal: str, through_locks: bool = False
) -> tuple[Step, ...] | None:
    def usable(zone: str) -> Iterator[Way]:
        return (way for way in ways_of(plan, zone) if through_locks or not way.locked)

    paths: dict[str, tuple[Step, ...]] = {start: ()}
    for origin, step in _outward(start, usable):
        paths[step.zone] = (*paths[origin], step)
        if step.zone == goal:
            break
    return paths.get(goal)


def _ranges(plan: Entities, start: str) -> dict[str, int]:
    return distances(plan, start, lambda border: border.type != "wall" and not is_secret(border))


def is_secret(way: Way) -> bool:
    """A player's view leaves the field out, since any way that they are shown is known."""
    return way.shows("secret") and way.secret


def _outward(start: str, exits: Callable[[str], Iterable[Way]]) -> Iterator[tuple[str, Step]]:
    """Breadth first: the first step into each zone, with the zone that it is taken from."""
    reached, frontier = {start}, deque([start])
    while frontier:
        zone = frontier.popleft()
        for way in exits(zone):
            if (beyond := way.beyond(zone)) not in reached:
                reached.add(beyond)
                frontier.append(beyond)
                yield zone, Step(way, beyond)
