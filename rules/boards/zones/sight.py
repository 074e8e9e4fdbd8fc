"""Which zones see which."""

import shapely
from shapely import LineString, MultiLineString

from rules.boards.zones.geometry import HAIR, Line, walls_of
from rules.boards.zones.paths import distances
from rules.boards.zones.plan import Zone, borders_of
from rules.engine.shelves import Shelves


def seen_from(plan: Shelves, zone: str) -> frozenset[str]:
    """The zone itself, its neighbours across clear borders, and zones in a straight line beyond."""
    return plan.recall(_seen_from, zone)


def _seen_from(plan: Shelves, start: str) -> frozenset[str]:
    connected = distances(plan, start, lambda border: border.is_clear)
    seen = {zone for zone, steps in connected.items() if steps <= 1}
    if len(seen) < len(connected):
        walls = MultiLineString([wall for zone in connected for wall in _opaque(plan, zone)])
        shapely.prepare(walls)
        seen |= {
            zone
            for zone in connected.keys() - seen
            # A line that only grazes a corner does not get round it.
            if not walls.dwithin(_between_centres(plan, start, zone), HAIR)
        }
    return frozenset(seen)


def _opaque(plan: Shelves, zone: str) -> tuple[Line, ...]:
    gaps = tuple(border.line for border in borders_of(plan, zone) if border.is_clear)
    return walls_of(plan.get(Zone, zone).outline, gaps)


def _between_centres(plan: Shelves, *zones: str) -> LineString:
    # Always drawn in the same direction, so that rounding cannot make sight one-sided.
    centres = [plan.get(Zone, zone).centre for zone in zones]
    return LineString([min(centres), max(centres)])
