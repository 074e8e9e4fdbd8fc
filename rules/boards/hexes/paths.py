"""The cheapest way to each hex."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from rules.boards.hexes.grid import Hex, neighbours


class Route(NamedTuple):
    cost: int
    hexes: tuple[Hex, ...]
    """From the start to the end, both included."""


def explore(
    start: Hex,
    budget: int,
    cost_of: Callable[[Hex, Hex], int | None],
    halts: Callable[[Hex], bool] = lambda hex: False,
) -> dict[Hex, Route]:
    """Find a route to each hex in budget. A cost of None bars a step; `halts` ends a route."""
    found: dict[Hex, Route] = {}
    frontier = [Route(0, (start,))]
    while frontier:
        route = heappop(frontier)
        here = route.hexes[-1]
        if here in found:
            continue
        found[here] = route
        if route.cost == budget or (here != start and halts(here)):
            continue
        for there in neighbours(here):
            step = None if there in found else cost_of(here, there)
            if step is not None and route.cost + step <= budget:
                heappush(frontier, Route(route.cost + step, (*route.hexes, there)))
    return found
