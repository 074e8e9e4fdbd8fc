"""Furnishes one outline. The same arguments always give the same layout."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import get_args

from shapely import Polygon

from rules.boards.zones.geometry import Line, Outline, Point
from rules.boards.zones.rooms import RoomKind
from rules.common.screen.drawing import SCALE
from rules.common.screen.furniture.floor import Corners, Floor, Placed, rectangle, unit
from rules.common.screen.furniture.piece import Ink, paths_of
from rules.common.screen.furniture.rooms import FURNISHINGS

DOORWAY = 1.4
"""How far the floor is kept clear in front of a door, in metres."""
WIDEST_DOOR, THRESHOLD = 3, 0.6
"""A wider opening can be crossed anywhere, so it needs only a threshold."""


@lru_cache(maxsize=4096)
def furnish(
    kind: RoomKind, outline: Outline, doors: tuple[Line, ...], labels: tuple[Outline, ...]
) -> tuple[Placed, ...]:
    """`labels` are the boxes that the zone's name and symbols take up."""
    if not FURNISHINGS[kind]:
        return ()
    clear = [*doorways(doors), *map(in_units, labels)]
    middles = [(door[0] + door[-1]) / 2 for door in map(in_units, doors)]
    floor = Floor(polygon_of(in_units(outline)), middles, clear)
    for step in FURNISHINGS[kind]:
        if not floor.is_full:
            step(floor)
    return tuple(floor.placed)


def doorways(doors: Iterable[Line]) -> Iterator[Corners]:
    for door in map(in_units, doors):
        is_wide = sum(abs(end - start) for start, end in pairwise(door)) > WIDEST_DOOR * SCALE
        depth = (THRESHOLD if is_wide else DOORWAY) * SCALE
        for start, end in pairwise(door):
            # A shared edge can end in a hook of a few millimetres.
            if abs(end - start) > 1:
                yield rectangle(
                    (start + end) / 2, unit(end - start), abs(end - start) + 4, 2 * depth
                )


def path_data(pieces: Iterable[Placed]) -> Mapping[str, str]:
    """One path for each ink, since a browser's work grows with the number of elements."""
    paths = dict.fromkeys(get_args(Ink), "")
    for piece, centre, turn in pieces:
        for ink, path in paths_of(piece, turn).items():
            paths[ink] += f"M{centre.real:.0f} {centre.imag:.0f}{path}"
    return paths


def in_units(points: Iterable[Point]) -> Corners:
    return tuple(complex(x, y) * SCALE for x, y in points)


def polygon_of(corners: Corners) -> Polygon:
    return Polygon([(corner.real, corner.imag) for corner in corners])
