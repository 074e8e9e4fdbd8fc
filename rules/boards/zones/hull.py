"""The hull around a set of zones. It depends on their outlines alone."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.boards.zones.geometry import EPSILON, Outline, area_of, points_of

THICKNESS = 0.8


class Hull(NamedTuple):
    """Each part is a list of rings, in which holes alternate with solid ground."""

    skin: tuple[Outline, ...]
    rivets: tuple[Outline, ...]
    deck: tuple[Outline, ...]


@lru_cache(maxsize=256)
def hull_around(outlines: frozenset[Outline]) -> Hull:
    deck = _united(outlines)
    skin, rivets = (deck.buffer(THICKNESS * share, join_style="bevel") for share in (1, 0.55))
    return Hull(_rings(skin), _rings(rivets), _rings(deck))


@lru_cache(maxsize=256)
def footprint_of(outlines: frozenset[Outline]) -> tuple[Outline, ...]:
    return _rings(_united(outlines))


def inset_of(outline: Outline, distance: float) -> tuple[Outline, ...]:
    """A line that follows the walls on the inside. A narrow zone has several, or none."""
    return _rings(area_of(outline).buffer(-distance, join_style="mitre"))


def _united(outlines: frozenset[Outline]) -> BaseGeometry:
    # Zones count as touching across a hairline, which must not become a notch in the hull.
    areas = [area_of(outline).buffer(EPSILON, join_style="mitre") for outline in sorted(outlines)]
    return shapely.union_all(areas).simplify(EPSILON)


def _rings(shape: BaseGeometry) -> tuple[Outline, ...]:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return tuple(tuple(points_of(ring)[:-1]) for ring in rings if not ring.is_empty)
