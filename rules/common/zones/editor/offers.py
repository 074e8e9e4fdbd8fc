"""What the GM can do to the map itself."""

import math
from collections.abc import Iterator
from typing import get_args

from rules.boards.map import Map
from rules.boards.zones.geometry import bearing, bounds_of, middle_of
from rules.boards.zones.plan import (
    WIDTHS,
    Border,
    BorderType,
    Link,
    LinkType,
    Marker,
    Symbol,
    Zone,
    neighbours_of,
    zones_on,
)
from rules.boards.zones.shapes import box
from rules.boards.zones.sight import rule_for
from rules.common.needs import CHANGES, NAME, among, number, one_of
from rules.common.zones.editor import borders, details, maps, outlines
from rules.common.zones.offers import zone_choices
from rules.engine import Choice, Entity, Need, Offer, View

OUTLINE = Need(field="outline", label="Corners", type="points")
HULLS = {"ship": "Ship", "station": "Station", "site": "Surface site"}
DIRECTIONS = {"west": (-1, 0), "north": (0, -1), "south": (0, 1), "east": (1, 0)}


def editor_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if not view.seat.is_gm:
        return
    if subject is None:
        yield from new_maps()
    elif isinstance(subject, Map):
        yield from _map_offers(view, subject)
    elif isinstance(subject, Zone):
        yield from _zone_offers(view, subject)
    elif isinstance(subject, Border):
        yield from (*border_types(subject), *border_offers(subject))
    elif isinstance(subject, Link):
        yield from link_offers(subject)


def new_maps() -> Iterator[Offer]:
    yield Offer("New map…", maps.CreateMap(name="Lower deck"), (NAME,), asks=True)
    hull = among(
        "hull", "Kind", (Choice(value=value, label=label) for value, label in HULLS.items())
    )
    size = number("zones", "Zones", maps.SMALLEST_DECK, maps.LARGEST_DECK)
    yield Offer("Generate a deck…", maps.GenerateDeck(name="Derelict"), (NAME, hull, size), True)


def delete_map(map: Map) -> Offer:
    return Offer("Delete this map", maps.DeleteMap(map=map.id))


def nudges(zone: Zone) -> Iterator[Offer]:
    for direction, by in DIRECTIONS.items():
        yield Offer(f"Move {direction}", outlines.MoveZone(zone=zone.id, by=by))


def shaping(zone: Zone) -> Iterator[Offer]:
    x, y = zone.centre
    yield Offer("Duplicate", outlines.DuplicateZone(zone=zone.id))
    for label, end in (("Halve across", (x + 1, y)), ("Halve down", (x, y + 1))):
        stroke = Need(field="stroke", label="Stroke", type="points")
        yield Offer(label, outlines.SplitZone(zone=zone.id, stroke=((x, y), end)), (stroke,))
    yield Offer("Delete", outlines.DeleteZone(zone=zone.id))


def new_markers(zone: Zone) -> Iterator[Offer]:
    for symbol in get_args(Symbol):
        if symbol != "custom":
            yield Offer(symbol.capitalize(), details.AddMarker(zone=zone.id, symbol=symbol))
    label = Need(field="label", label="What it marks", type="text")
    custom = details.AddMarker(zone=zone.id, symbol="custom", label="Blood trail")
    yield Offer("Other marker…", custom, (label,), asks=True)


def remove_marker(zone: Zone, marker: Marker) -> Offer:
    return Offer(marker.name, details.RemoveMarker(zone=zone.id, marker=marker))


def new_link(view: View, zone: Zone) -> Iterator[Offer]:
    if others := tuple(each for each in view.recall(zone_choices) if each.value != zone.id):
        needs = (one_of("by", "By", get_args(LinkType)), among("other", "To", others))
        link = details.LinkZones(zone=zone.id, other=others[0].value, by="ladder")
        yield Offer("Link to…", link, needs, asks=True)


def link_secrecy(link: Link) -> Offer:
    secrecy = details.SetLink(link=link.id, secret=not link.secret)
    return Offer("Reveal" if link.secret else "Make secret", secrecy)


def link_offers(link: Link) -> Iterator[Offer]:
    yield link_secrecy(link)
    yield Offer("Remove", details.RemoveLink(link=link.id))


def forced_sight(view: View, zone: Zone, other: str) -> Iterator[Offer]:
    rule = rule_for(view, zone.id, other)
    for label, sight in (("Always", "always"), ("Never", "never"), ("As the walls allow", None)):
        if sight != (rule.sight if rule else None):
            fields = {"zone": zone.id, "other": other, "sight": sight}
            yield Offer(label, details.ForceSight.model_validate(fields))


def pair_offers(view: View, zone: Zone, other: str) -> Iterator[Offer]:
    for by in get_args(LinkType):
        yield Offer(by.capitalize(), details.LinkZones(zone=zone.id, other=other, by=by))
    if other in neighbours_of(view, zone.id):
        yield Offer("Merge", outlines.MergeZones(zones=(other, zone.id)))


def border_types(border: Border) -> Iterator[Offer]:
    for type in get_args(BorderType):
        yield Offer(type.capitalize(), borders.SetBorder(border=border.id, to=type))


def border_secrecy(door: Border) -> Offer:
    secrecy = borders.SetBorder(border=door.id, secret=not door.secret)
    return Offer("Reveal the secret" if door.secret else "Make secret", secrecy)


def border_offers(border: Border) -> Iterator[Offer]:
    if border.is_door:
        yield border_secrecy(border)
    elif border.type == "wall":
        yield Offer("Secret door", borders.SetBorder(border=border.id, to="door", secret=True))
    if border.type in WIDTHS:
        x, y = middle = middle_of(border.line)
        for end in (border.line[0], border.line[-1]):
            reach = math.dist(middle, end)
            at = (x + (end[0] - x) / reach, y + (end[1] - y) / reach)
            yield Offer(f"Slide {bearing(middle, end)}", borders.SetBorder(border=border.id, at=at))
        yield Offer("Another door", borders.SetWall(border=border.id, to="door"))


def _map_offers(view: View, map: Map) -> Iterator[Offer]:
    corners = [point for zone in zones_on(view, map.id) for point in zone.outline]
    _, top, right, _ = bounds_of(corners or [(0, 0)])
    draw = outlines.DrawZone(map=map.id, outline=box(right, top, right + 6, top + 6))
    yield Offer("Draw a zone", draw, (OUTLINE, NAME.but(optional=True)), asks=True)
    yield Offer("Rename", maps.EditMap(map=map.id, changes={"name": map.name}), (CHANGES,), True)
    yield delete_map(map)


def _zone_offers(view: View, zone: Zone) -> Iterator[Offer]:
    edit = details.EditZone(zone=zone.id, changes={"dark": not zone.dark})
    yield Offer("Edit", edit, (CHANGES,), asks=True)
    reshape = outlines.ReshapeZone(zone=zone.id, outline=zone.outline)
    yield Offer("Reshape", reshape, (OUTLINE,), asks=True)
    yield from (*nudges(zone), *shaping(zone), *new_markers(zone), *new_link(view, zone))
    yield from (remove_marker(zone, marker) for marker in dict.fromkeys(zone.markers))
    for other in sorted(neighbours_of(view, zone.id))[:1]:
        yield from (*forced_sight(view, zone, other), *pair_offers(view, zone, other))
