"""The layer of fixtures. A zone's drawing depends on that zone and its known doors alone."""

from functools import lru_cache

from rules.boards.zones.geometry import Line
from rules.boards.zones.plan import Border, Zone, by_zone, zones_on
from rules.boards.zones.shapes import box
from rules.common.pictures import picture_on
from rules.common.screen.drawing import layer, path_of
from rules.engine import Drawing, View


def fixtures(view: View, map: str) -> Drawing:
    """A map with a picture gets none, since the picture has its own."""
    zones = () if picture_on(view, map) else zones_on(view, map)
    drawn = (fixtures_of(zone, known_doors(view, zone)) for zone in zones)
    return layer("fixtures", filter(None, drawn))


def known_doors(view: View, zone: Zone) -> tuple[Line, ...]:
    return tuple(sorted(way.line for way in by_zone(view, Border).get(zone.id, ()) if way.is_way))


@lru_cache(maxsize=8192)
def fixtures_of(zone: Zone, doors: tuple[Line, ...]) -> Drawing | None:
    """One group, stroked with `--fixture` and filled with `--fixture-fill`."""
    if not zone.explored:
        return None
    x, y = zone.centre
    solid = path_of([box(x - 1.2, y - 0.5, x + 1.2, y + 0.5)]) + "Z"
    return Drawing("maps/fixtures.html", f"fixtures-{zone.id}", solid=solid)
