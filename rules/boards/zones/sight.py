"""Which zones see which, and why."""

import shapely
from shapely import LineString, MultiLineString

from rules.boards.zones.geometry import EPSILON, Line, area_of, walls_of
from rules.boards.zones.paths import distances
from rules.boards.zones.plan import SightRule, Zone, at_zone, borders_of, zones_on
from rules.engine import Entities, recalled


@recalled
def seen_from(plan: Entities, start: str) -> frozenset[str]:
    """The zone itself, its neighbours across clear borders, and zones in a straight line beyond.

    A dark zone is among them, though whoever stands in it is not seen. So this is always mutual.
    """
    connected = distances(plan, start, lambda border: border.is_clear)
    seen = {zone for zone, steps in connected.items() if steps <= 1}
    if len(seen) < len(connected):
        zones = [plan.get(Zone, id) for id in connected]
        walls = MultiLineString([wall for zone in zones for wall in _opaque(plan, zone)])
        shapely.prepare(walls)
        dark = [zone for zone in zones if zone.dark and zone.id != start]
        for zone in zones[len(seen) :]:
            line = _between_centres(zones[0], zone)
            shadows = (area_of(each.outline).exterior for each in dark if each is not zone)
            # A line that only grazes a corner does not get round it.
            if not any(shapely.dwithin(each, line, EPSILON) for each in (walls, *shadows)):
                seen.add(zone.id)
    for rule in at_zone(plan, SightRule, start):
        (seen.add if rule.sight == "always" else seen.discard)(rule.beyond(start))
    return frozenset(seen)


def rule_for(plan: Entities, one: str, other: str) -> SightRule | None:
    return next((rule for rule in at_zone(plan, SightRule, one) if other in rule.zones), None)


def why(plan: Entities, one: Zone, other: Zone) -> str:
    """The reason that two zones see each other, or do not."""
    if rule := rule_for(plan, one.id, other.id):
        return f"You have forced it to “{rule.sight}”."
    if one.map != other.map:
        return "They are on different maps."
    for border in borders_of(plan, one.id):
        if border.is_clear and other.id in border.zones:
            names = {"open": "an open border", "window": "a window"}
            return f"They meet at {names.get(border.type, f'a propped {border.type}')}."
    if other.id in seen_from(plan, one.id):
        return "The line between their centres crosses only open borders and windows."
    return _obstacle(plan, one, other)


def _obstacle(plan: Entities, one: Zone, other: Zone) -> str:
    """The first thing that the line between two centres meets."""
    line, eye = _between_centres(one, other).buffer(EPSILON * 1.5), shapely.Point(one.centre)
    met: list[tuple[float, str]] = []
    for zone in zones_on(plan, one.map):
        if not line.intersects(area_of(zone.outline).exterior):
            continue
        # A shut door is also part of the wall, so count it as a little nearer than the wall.
        obstacles: list[tuple[shapely.Geometry, float, str]] = [
            (LineString(border.line), 0.1, f"A shut {border.type} of {zone.name}")
            for border in borders_of(plan, zone.id)
            if border.is_door and not border.is_clear
        ]
        obstacles.append((MultiLineString(_opaque(plan, zone)), 0, f"A wall of {zone.name}"))
        if zone.dark and zone not in (one, other):
            obstacles.append((area_of(zone.outline).exterior, 0, f"The darkness of {zone.name}"))
        for shape, lead, name in obstacles:
            if line.intersects(shape):
                met.append((eye.distance(line.intersection(shape)) - lead, name))
    first = min(met)[1] if met else "A wall"
    return f"{first} blocks the line between their centres."


def _opaque(plan: Entities, zone: Zone) -> tuple[Line, ...]:
    gaps = tuple(border.line for border in borders_of(plan, zone.id) if border.is_clear)
    return walls_of(zone.outline, gaps)


def _between_centres(one: Zone, other: Zone) -> LineString:
    # Always drawn in the same direction, so that rounding cannot make sight one-sided.
    ends = sorted((one.centre, other.centre))
    return LineString(ends)
