"""The editor's own panels: its tools, its handles, and the inspector for what is selected."""

import json
from functools import lru_cache
from itertools import pairwise
from typing import get_args

from rules.boards.map import Map
from rules.boards.zones.geometry import Line, point_along, way_out
from rules.boards.zones.paths import range_between
from rules.boards.zones.plan import Border, Link, Zone, at_zone, borders_of, zones_on
from rules.boards.zones.rooms import RoomKind, guess_room
from rules.boards.zones.sight import seen_from, why
from rules.common.screen.drawing import coordinates, layer, path_of, rings_of
from rules.common.screen.forms import form
from rules.common.screen.pictures import picture_form
from rules.common.screen.zones.symbols import traits_of
from rules.common.wording import counted, sentence_case, spaced
from rules.common.zones.editor import offers
from rules.common.zones.editor.details import ZONE_FIELDS, EditZone
from rules.common.zones.editor.maps import EditMap
from rules.common.zones.offers import door_offers, fog_offers
from rules.common.zones.token import sight_from
from rules.engine import Choice, Drawing, Panel, View, checked_offer, checked_offers

BRUSH = "Tap a wall between two zones"
TOOLS = {
    "select": ("Select", "V", "Tap a zone or a door, then drag it or its handles."),
    "rectangle": ("Room", "R", "Drag out a room, or tap two opposite corners."),
    "polygon": ("Shape", "P", "Tap each corner, and then the first one again."),
    "split": ("Split", "S", "Draw a stroke across a zone."),
    "door": ("Door", "D", f"{BRUSH} to put a door in it."),
    "secret": ("Secret", "X", f"{BRUSH} to put a secret door in it."),
    "hatch": ("Hatch", "H", f"{BRUSH} to put a hatch in it."),
    "window": ("Window", "N", f"{BRUSH} to put a window in it."),
    "open": ("Open", "O", f"{BRUSH} to take it away."),
    "wall": ("Wall", "W", "Tap a door or an opening to wall it up."),
    "picture": ("Picture", "I", "Drag the picture to place it, and its corner to scale it."),
}
"""Each tool's label, key and hint."""


def toolbar(tool: str) -> Panel:
    tools = tuple((name, label, key) for name, (label, key, _) in TOOLS.items())
    return Panel("maps/toolbar.html", "actions", tools=tools, tool=tool, hint=TOOLS[tool][2])


def guides(view: View, map: str) -> Drawing:
    """What the browser snaps to, and the walls that it can tap."""
    zones = zones_on(view, map)
    edges = {border.edge: border.id for zone in zones for border in borders_of(view, zone.id)}
    return layer("guides", [_outline(zone) for zone in zones] + [_edge(*e) for e in edges.items()])


def sight(view: View, map: str, pick: str) -> Drawing:
    """All that the selected zone can see."""
    seen = sorted(sight_from(view, pick)) if view.find(Zone, pick) else ()
    zones = (view.get(Zone, id) for id in seen)
    floors = rings_of(zone.outline for zone in zones if zone.map == map)
    return Drawing("maps/seen.html", "seen", floors=floors)


def handles(view: View, map: str, pick: str, before: str) -> Drawing:
    zone, other, border = view.find(Zone, pick), view.find(Zone, before), view.find(Border, pick)
    if zone is None or zone.map != map:
        line = path_of([border.line]) if border else ""
        return Drawing("maps/handles.html", "handles", outline=line)
    sides = list(pairwise((*zone.outline, zone.outline[0])))
    compared = other if other and other.map == map and other != zone else None
    return Drawing(
        "maps/handles.html",
        "handles",
        zone=zone.id,
        outline=rings_of([zone.outline]),
        sides=tuple(
            tuple(coordinates(point_along(side, share)) for share in (0, 0.5, 0.25))
            for side in sides
        ),
        centre=coordinates(zone.centre),
        sight_line=path_of([(compared.centre, zone.centre)]) if compared else "",
        clear=compared is not None and zone.id in sight_from(view, compared.id),
    )


def inspector(view: View, map: str, pick: str, before: str, tool: str) -> Panel:
    zone, border = view.find(Zone, pick), view.find(Border, pick)
    if zone and tool != "picture":
        return _zone_inspector(view, zone, view.find(Zone, before))
    if border and tool != "picture":
        return _border_inspector(view, border)
    whole = view.get(Map, map)
    return Panel(
        "maps/inspect_map.html",
        "inspector",
        map=map,
        folds=tool != "picture",
        form=form(f"map-{map}", whole, EditMap(map=map, changes={}), ["name"]),
        count=counted(len(zones_on(view, map)), "zone"),
        picture=picture_form(view, map),
        new_maps=checked_offers(view, offers.new_maps()),
        delete=checked_offer(view, offers.delete_map(whole)),
    )


@lru_cache(maxsize=8192)
def _outline(zone: Zone) -> Drawing:
    outline = json.dumps(zone.outline, separators=(",", ":"))
    return Drawing("maps/outline.html", f"outline-{zone.id}", zone=zone.id, outline=outline)


@lru_cache(maxsize=8192)
def _edge(edge: Line, border: str) -> Drawing:
    return Drawing("maps/edge.html", f"edge-{border}", border=border, line=path_of([edge]))


def _zone_inspector(view: View, zone: Zone, other: Zone | None) -> Panel:
    edit = EditZone(zone=zone.id, changes={})
    borders = {}
    for border in borders_of(view, zone.id):
        beyond = view.get(Zone, border.beyond(zone.id))
        traits = " ".join(traits_of(border))
        borders[border.id] = (way_out(zone.outline, border.line), beyond.name, traits)
    return Panel(
        "maps/inspect_zone.html",
        "inspector",
        zone=zone.id,
        name=form(f"name-{zone.id}", zone, edit, ZONE_FIELDS[:2], {"room": _room_choices(zone)}),
        form=form(f"form-{zone.id}", zone, edit, ZONE_FIELDS[2:]),
        pair=_pair(view, zone, other) if other and other != zone else None,
        nudges=checked_offers(view, offers.nudges(zone)),
        shaping=checked_offers(view, offers.shaping(zone)),
        markers=checked_offers(
            view, (offers.remove_marker(zone, marker) for marker in zone.markers)
        ),
        new_markers=checked_offers(view, offers.new_markers(zone)),
        borders=tuple(sorted((about, id) for id, about in borders.items())),
        links=tuple(
            (
                link,
                view.get(Zone, link.beyond(zone.id)).name,
                checked_offers(view, offers.link_offers(link)),
            )
            for link in at_zone(view, Link, zone.id)
        ),
        new_link=checked_offers(view, offers.new_link(view, zone)),
        fog=checked_offers(view, fog_offers(view, zone)),
    )


def _room_choices(zone: Zone) -> tuple[Choice, ...]:
    guess = Choice(value="", label=f"From the name: {spaced(guess_room(zone.name))}")
    return (guess, *(Choice(value=kind, label=sentence_case(kind)) for kind in get_args(RoomKind)))


def _pair(view: View, zone: Zone, other: Zone) -> Panel:
    steps = range_between(view, other.id, zone.id)
    return Panel(
        "maps/inspect_pair.html",
        "pair",
        other=other.name,
        clear=zone.id in sight_from(view, other.id),
        why=_explanation(view, other, zone),
        range="out of range" if steps is None else f"range {counted(steps, 'zone')}",
        forcing=checked_offers(view, offers.forced_sight(view, zone, other.id)),
        joining=checked_offers(view, offers.pair_offers(view, zone, other.id)),
    )


def _explanation(view: View, origin: Zone, zone: Zone) -> str:
    """Why the walls allow or block sight, and whether the zone is hidden or dark as well."""
    reason = why(view, origin, zone)
    if zone.id not in seen_from(view, origin.id):
        return reason
    if zone.veiled:
        hidden = f"{zone.name} is hidden until you reveal it or one of the party walks in."
        reason = f"{hidden} Otherwise it would be seen. {reason}"
    return (
        f"{reason} {zone.name} is dark, so whoever is in it is not seen." if zone.dark else reason
    )


def _border_inspector(view: View, border: Border) -> Panel:
    return Panel(
        "maps/inspect_border.html",
        "inspector",
        title=", ".join(traits_of(border)).capitalize(),
        zones=tuple((id, view.get(Zone, id).name) for id in border.zones),
        type=border.type,
        types=checked_offers(view, offers.border_types(border)),
        offers=checked_offers(view, (*door_offers(border), *offers.border_offers(border))),
    )
