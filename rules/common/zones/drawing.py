"""A view of a zone map as SVG panels."""

import math
from collections.abc import Iterable
from functools import lru_cache

from rules.boards.zones.geometry import Line, Point, bounds_of, middle_of, step_inside, walls_of
from rules.boards.zones.plan import Border, Zone, borders_of
from rules.boards.zones.spots import TOKEN_RADIUS, name_spot, token_spots
from rules.common.characters.character import initials_of
from rules.common.zones.doors import state_of
from rules.common.zones.token import Token
from rules.engine.panels import Drawing
from rules.engine.view import View

SCALE = 20
"""SVG units to the metre. Browsers draw text badly at sizes below one unit."""
LETTER_WIDTH = 0.42


def zones_on(view: View, map: str) -> tuple[Zone, ...]:
    return tuple(zone for zone in view.all(Zone) if zone.map == map)


def extent(view: View, map: str) -> Drawing:
    """An unseen box around the known zones, which the browser fits into its window."""
    corners = [point for zone in view.recall(zones_on, map) for point in zone.outline]
    left, top, right, bottom = (value * SCALE for value in bounds_of(corners or [(0, 0)]))
    box = (left, top, right - left, bottom - top)
    return Drawing("maps/extent.html", "extent", box=tuple(f"{value:.0f}" for value in box))


def floors(view: View, map: str) -> Drawing:
    zones = view.recall(zones_on, map)
    return _layer("floors", (_zone(zone, _gaps(view, zone)) for zone in zones))


def doors(view: View, map: str) -> Drawing:
    here = {zone.id for zone in view.recall(zones_on, map)}
    drawn = (each for each in view.all(Border) if each.type != "wall" and each.zones[0] in here)
    return _layer("doors", (_border(border) for border in drawn))


def tokens(view: View, map: str, selected: str) -> Drawing:
    drawn = []
    crowds: dict[Zone, list[Token]] = {}
    for token in sorted(view.all(Token), key=lambda token: token.name):
        door = view.find(Border, token.peeking)
        zone = view.find(Zone, token.zone) or view.find(Zone, door.zones[0] if door else None)
        if zone is None or zone.map != map:
            continue
        if door is None:
            crowds.setdefault(zone, []).append(token)
        else:
            step = TOKEN_RADIUS * (1.1 if zone.id == token.zone else -1.1)
            spot = step_inside(zone.outline, door.line, step)
            drawn.append(_token(view, token, spot, 0.75, selected))
    for zone, crowd in crowds.items():
        spots, scale = token_spots(zone.outline, zone.centre, len(crowd))
        drawn += [
            _token(view, token, spot, scale, selected)
            for token, spot in zip(crowd, spots, strict=True)
        ]
    return _layer("tokens", sorted(drawn, key=lambda panel: panel.id))


def path_of(lines: Iterable[Line]) -> str:
    return "".join("M" + "L".join(map(_coordinates, line)) for line in lines)


def _layer(id: str, panels: Iterable[Drawing]) -> Drawing:
    return Drawing("maps/layer.html", id, panels=tuple(panels))


def _gaps(view: View, zone: Zone) -> tuple[Line, ...]:
    return tuple(border.line for border in borders_of(view, zone.id) if border.type != "wall")


@lru_cache(maxsize=8192)
def _zone(zone: Zone, gaps: tuple[Line, ...]) -> Drawing:
    spot, width = name_spot(zone.outline, zone.centre)
    room = width - 0.6
    return Drawing(
        "maps/zone.html",
        f"zone-{zone.id}",
        zone=zone.id,
        name=zone.name,
        in_sight=zone.in_sight,
        floor=path_of([zone.outline]) + "Z",
        walls=path_of(walls_of(zone.outline, gaps)),
        name_at=_coordinates(spot),
        name_scale=f"{max(0.4, min(1, room / (len(zone.name) * LETTER_WIDTH))):.2f}",
    )


@lru_cache(maxsize=8192)
def _border(border: Border) -> Drawing:
    (x0, y0), (x1, y1) = border.line[0], border.line[-1]
    length = math.dist((x0, y0), (x1, y1)) * SCALE
    return Drawing(
        "maps/border.html",
        f"border-{border.id}",
        border=border.id,
        type=border.type,
        state=state_of(border) if border.is_door else "",
        line=path_of([border.line]),
        at=_coordinates(middle_of(border.line)),
        angle=f"{math.degrees(math.atan2(y1 - y0, x1 - x0)):.0f}",
        length=f"{length:.0f}",
        half=f"{length / 2:.0f}",
    )


def _token(view: View, token: Token, spot: Point, scale: float, selected: str) -> Drawing:
    return Drawing(
        "maps/token.html",
        f"token-{token.id}",
        token=token.id,
        name=token.name,
        initials=initials_of(token.name),
        colour=token.colour,
        npc=token.npc,
        at=_coordinates(spot),
        scale=str(scale),
        selected=token.id == selected,
        followed=token.id == selected and not view.seat.is_gm,
        movable=token.mine or view.seat.is_gm,
    )


def _coordinates(point: Point) -> str:
    return f"{point[0] * SCALE:.0f} {point[1] * SCALE:.0f}"
