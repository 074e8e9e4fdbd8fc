"""The hull, walls and doors of a map. None of them depends on where anybody stands."""

import math
from collections.abc import Iterable
from functools import lru_cache

from rules.boards.zones.geometry import Line, Point, bounds_of, middle_of, step_inside, walls_of
from rules.boards.zones.hull import footprint_of, hull_around
from rules.boards.zones.plan import NARROWEST_DOOR, Border, Zone, by_zone, zones_on
from rules.boards.zones.rooms import UNBUILT, guess_room
from rules.common.pictures import picture_on
from rules.common.screen.drawing import SCALE, coordinates, extent_of, layer, path_of, rings_of
from rules.common.screen.zones.labels import name_label, symbol_boxes
from rules.common.screen.zones.symbols import Symbol, symbols_of, traits_of
from rules.engine import Drawing, View

STEP_BEYOND = 2
BLANK_SHEET = [(0.0, 0.0), (44.0, 32.0)]


def extent(view: View, map: str) -> Drawing:
    """An invisible box around the known zones, which the browser fits into its window."""
    corners = [point for zone in zones_on(view, map) for point in zone.outline]
    if (picture := picture_on(view, map)) and picture.shows("file"):
        left, top = picture.left, picture.top
        corners += [(left, top), (left + picture.width, top + picture.height)]
    return extent_of(box_around(corners or BLANK_SHEET))


def hull(view: View, map: str) -> tuple[Drawing, Drawing]:
    """The hull, which lies under the floors, and the plating, which lies over them.

    Both follow only the zones that the seat knows. A map with a picture has neither.
    """
    zones = () if picture_on(view, map) else zones_on(view, map)
    built = hull_around(frozenset(zone.outline for zone in zones if not is_unbuilt(zone)))
    ground = rings_of(footprint_of(frozenset(zone.outline for zone in zones if is_unbuilt(zone))))
    skin, rivets, deck = (rings_of(part) for part in built)
    return (
        Drawing("maps/hull.html", "hull", skin=skin, rivets=rivets, ground=ground),
        Drawing("maps/plating.html", "plating", deck=deck, ground=ground),
    )


def walls(view: View, map: str) -> Drawing:
    around = by_zone(view, Border)
    drawn = (
        _walls(zone, symbols_of(view, zone), *_gaps(around.get(zone.id, ())))
        for zone in zones_on(view, map)
    )
    return layer("walls", drawn)


def doors(view: View, map: str) -> Drawing:
    here = {zone.id for zone in zones_on(view, map)}
    drawn = (each for each in view.all(Border) if each.type != "wall" and each.zones[0] in here)
    return layer("doors", (_border(border, unexplored_side(view, border)) for border in drawn))


def unexplored_side(view: View, border: Border) -> Point | None:
    """A point just past a border that leads somewhere unexplored. It uses only the known side."""
    if not border.is_way or border.id not in border.zones:
        return None
    return step_inside(view.get(Zone, border.zones[0]).outline, border.line, -STEP_BEYOND)


def box_around(points: Iterable[Point]) -> tuple[str, ...]:
    left, top, right, bottom = (value * SCALE for value in bounds_of(points))
    return tuple(f"{value:.1f}" for value in (left, top, right - left, bottom - top))


def is_unbuilt(zone: Zone) -> bool:
    """A plan gives only a zone's name to go by."""
    return (zone.room_kind if zone.shows("room") else guess_room(zone.name)) in UNBUILT


def _gaps(borders: Iterable[Border]) -> list[Line]:
    return [border.line for border in borders if border.type != "wall"]


@lru_cache(maxsize=8192)
def _walls(zone: Zone, symbols: tuple[Symbol, ...], *gaps: Line) -> Drawing:
    label = name_label(zone)
    corners = (coordinates(box[0]) for box in symbol_boxes(zone, len(symbols)))
    return Drawing(
        "maps/walls.html",
        f"walls-{zone.id}",
        name=zone.name,
        walls=path_of(walls_of(zone.outline, gaps)),
        unbuilt=is_unbuilt(zone),
        name_at=coordinates(label.at),
        name_scale=f"{label.scale:.2f}",
        name_class=label.css_class,
        turned=label.turned,
        symbols=tuple(zip(symbols, corners, strict=True)) if symbols else (),
    )


@lru_cache(maxsize=8192)
def _border(border: Border, beyond: Point | None) -> Drawing:
    (x0, y0), (x1, y1) = border.line[0], border.line[-1]
    length = max(math.dist((x0, y0), (x1, y1)), NARROWEST_DOOR) * SCALE
    return Drawing(
        "maps/border.html",
        f"border-{border.id}",
        border=border.id,
        look=" ".join(traits_of(border)),
        is_open=border.type == "open",
        line=path_of([border.line]),
        at=coordinates(middle_of(border.line)),
        beyond=coordinates(beyond) if beyond else "",
        angle=f"{math.degrees(math.atan2(y1 - y0, x1 - x0)):.0f}",
        length=f"{length:.0f}",
        half=f"{length / 2:.0f}",
    )
