"""The layer of fixtures.

A zone's layout depends only on its shape, kind and name, and on its doors that are not secret. So
it gives nothing away, and the GM and the players can speak of the same bunk.
"""

from collections.abc import Iterable
from functools import lru_cache

from rules.boards.zones.geometry import Line, area_of
from rules.boards.zones.paths import is_secret
from rules.boards.zones.plan import Border, Zone, by_zone, zones_on
from rules.common.pictures import picture_on
from rules.common.screen.drawing import layer
from rules.common.screen.fixtures.floor import Placed
from rules.common.screen.fixtures.layout import doorways, furnish, in_units, path_data, polygon_of
from rules.common.screen.zones.labels import name_label, symbol_boxes
from rules.common.screen.zones.symbols import symbols_of
from rules.engine import Drawing, View

SMALL_ROOM = 25
"""In square metres. A layout leaves room for two symbols, or in a small room for one."""
BATCHES = 32
"""A layer is resent whole when it gains a zone, so this one is made of several."""
MOST_PATH_DATA = 900_000
"""Characters on one map, which keeps a board within one socket message."""
MOST_CORNERS = 10_000
"""Of one map's furnished zones, since the time that a layout takes grows with them."""


def fixtures(view: View, map: str) -> Drawing:
    batches: list[list[Drawing]] = [[] for _ in range(BATCHES)]
    around, is_pictured = by_zone(view, Border), picture_on(view, map) is not None
    size = corners = 0
    for zone in zones_on(view, map):
        # A picture has fixtures of its own, so over one only a kind that the GM chose is drawn.
        if not zone.explored or (is_pictured and not zone.room):
            continue
        ways = [border for border in around.get(zone.id, ()) if border.is_way]
        doors = tuple(sorted(way.line for way in ways if not is_secret(way)))
        secret_doors = tuple(way.line for way in ways if is_secret(way))
        drawing = fixtures_of(zone, doors, secret_doors, len(symbols_of(view, zone)))
        size += sum(len(str(path)) for path in drawing.inputs.values())
        corners += 0 if zone.room_kind == "bare" else len(zone.outline)
        if size > MOST_PATH_DATA or corners > MOST_CORNERS:
            break
        batches[sum(zone.id.encode()) % BATCHES].append(drawing)
    return layer("fixtures", (layer(f"fixture-batch-{n}", each) for n, each in enumerate(batches)))


@lru_cache(maxsize=4096)
def fixtures_of(
    zone: Zone, doors: tuple[Line, ...], secret_doors: tuple[Line, ...] = (), symbols: int = 0
) -> Drawing:
    paths = path_data(pieces_in(zone, doors, secret_doors, symbols))
    return Drawing("maps/fixtures.html", f"fixtures-{zone.id}", **paths)


def pieces_in(
    zone: Zone, doors: tuple[Line, ...], secret_doors: Iterable[Line] = (), symbols: int = 0
) -> list[Placed]:
    """A piece in the way of a secret door or a further symbol is left out, and no other moves."""
    if zone.room_kind == "bare":
        return []
    usual = 2 if area_of(zone.outline).area > SMALL_ROOM else 1
    labels = (name_label(zone).largest_box, *symbol_boxes(zone, usual))
    pieces = list(furnish(zone.room_kind, zone.outline, doors, labels))
    further = symbol_boxes(zone, symbols) if symbols > usual else []
    for clear in map(polygon_of, (*doorways(secret_doors), *map(in_units, further))):
        pieces = [each for each in pieces if clear.intersection(polygon_of(each.corners)).area < 1]
    return pieces
