"""The floors and their light.

A player's floors are all drawn as remembered, and those in sight are drawn again over them, so a
move sends only what is in sight. Both show a zone's fixtures by reference, so no change of light
sends those again.
"""

from collections.abc import Hashable
from functools import lru_cache

from rules.boards.zones.hull import inset_of
from rules.boards.zones.plan import Lights, Zone, zones_on
from rules.common.pictures import checksum, picture_on
from rules.common.screen.drawing import coordinates, layer, rings_of
from rules.common.screen.zones.drawing import box_around, is_unbuilt
from rules.common.zones.lights import lights_in_sight
from rules.engine import Drawing, View

STRIP_FROM_WALL = 0.3
"""How far inside the walls the strips of emergency light run, in metres."""


def floors(view: View, map: str) -> Drawing:
    stamp, sees_all = _stamp(view, map), view.seat.sees_all
    drawn = (_floor(zone, zone.lights if sees_all else None, stamp) for zone in zones_on(view, map))
    return layer("floors", drawn)


def light(view: View, map: str) -> Drawing:
    """The zones in a player's sight, laid over their remembered floors."""
    stamp = _stamp(view, map)
    in_sight = {} if view.seat.sees_all else view.recall(lights_in_sight, map)
    return layer("light", (_lit(view.get(Zone, id), in_sight[id], stamp) for id in in_sight))


@lru_cache(maxsize=8192)
def _floor(zone: Zone, lights: Lights | None, stamp: str) -> Drawing:
    inputs = _inputs(zone, lights, stamp)
    return Drawing("maps/floor.html", f"zone-{zone.id}", name=zone.name, **inputs)


@lru_cache(maxsize=8192)
def _lit(zone: Zone, lights: Lights, stamp: str) -> Drawing:
    return Drawing("maps/lit.html", f"lit-{zone.id}", **_inputs(zone, lights, stamp))


def _inputs(zone: Zone, lights: Lights | None, stamp: str) -> dict[str, Hashable]:
    """What maps/flooring.html takes."""
    strips = inset_of(zone.outline, STRIP_FROM_WALL) if lights == "emergency" else ()
    has_tile = stamp and zone.explored
    return {
        "zone": zone.id,
        "look": f"lights-{lights}" if lights else "remembered" if zone.explored else "planned",
        "unbuilt": is_unbuilt(zone),
        "floor": rings_of([zone.outline]),
        "strips": rings_of(strips),
        "moon_at": coordinates(zone.centre) if lights == "off" else "",
        "tile": (*box_around(zone.outline), checksum(stamp, zone.outline)) if has_tile else None,
    }


def _stamp(view: View, map: str) -> str:
    """The picture's version, if this seat gets it as a tile for each explored zone."""
    picture = picture_on(view, map)
    return picture.stamp if picture and not picture.shows("file") else ""
