"""Sight from centre to centre. Whole-number arithmetic makes it the same in both directions."""

from collections.abc import Container, Iterator
from functools import lru_cache

from rules.boards.hexes.grid import Axial, Hex, offset, plane, shifted

CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))

Crossing = tuple[Axial, ...]
"""A hex that a line passes through, or the two that flank a hexside it runs along."""


def in_sight(start: Hex, end: Hex, blocking: Container[Hex], board: Container[Hex]) -> bool:
    """Whether nothing blocks the line between two hexes.

    Where it runs along a hexside, the hexes on both sides must block it. If one of them is off the
    board, the other decides.
    """
    for crossing in crossings(offset(start, end)):
        flanks = [hex for place in crossing if (hex := shifted(start, place)) and hex in board]
        if flanks and all(hex in blocking for hex in flanks):
            return False
    return True


@lru_cache(maxsize=8_192)
def crossings(end: Axial) -> tuple[Crossing, ...]:
    """Everything that the line from the origin to `end` crosses, apart from its two ends."""
    across, down = plane(end)
    crossed: list[Crossing] = []
    flanking: dict[tuple[tuple[int, int], ...], Crossing] = {}
    for place in _on_shortest_paths(end):
        x, y = plane(place)
        corners = [(x + dx, y + dy) for dx, dy in CORNERS]
        sides = {corner: across * corner[1] - down * corner[0] for corner in corners}
        on_the_line = tuple(sorted(corner for corner in corners if sides[corner] == 0))
        if min(sides.values()) < 0 < max(sides.values()):
            crossed.append((place,))
        elif len(on_the_line) == 2:
            flanking[on_the_line] = (*flanking.get(on_the_line, ()), place)
    return (*crossed, *flanking.values())


def _on_shortest_paths(end: Axial) -> Iterator[Axial]:
    """The hexes on shortest paths to `end`, which are the only ones that the line can touch."""
    for q in _span(end.q):
        for r in _span(end.r):
            if q + r in _span(end.q + end.r) and (q, r) not in ((0, 0), end):
                yield Axial(q, r)


def _span(end: int) -> range:
    return range(min(0, end), max(0, end) + 1)
