"""Exporting a zone map, and importing it into a campaign of any game that plays on zones."""

from typing import Literal

from rules.boards.map import Map
from rules.boards.zones.geometry import contains, distance_to
from rules.boards.zones.plan import Between, Border, Link, SightRule, Zone, zones_on
from rules.boards.zones.shapes import MOST_CORNERS, near_pairs, overlap, tidied
from rules.common.parcels.parcel import Contents, Unpack
from rules.common.pictures import Picture
from rules.common.sides.consent import require_right
from rules.common.wording import counted
from rules.common.zones.editor.base import tell_gm
from rules.common.zones.editor.outlines import MOST_ZONES
from rules.engine import Entity, Malformed, Play, Refusal, View

LEEWAY = 0.5
"""How far, in metres, a border may lie from the outlines of its two zones."""


class UnpackZoneMap(Unpack):
    """Add a zone map from an exported file (GM). An upload sends this itself."""

    holds = "zone map"
    kinds = (Map, Zone, Border, Link, SightRule, Picture)

    type: Literal["unpack_zone_map"] = "unpack_zone_map"

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        map, zones = view.get(Map, id), zones_on(view, id)
        require_right(view, "look", "export a map")
        ids = {zone.id for zone in zones}
        joins = (*view.all(Border), *view.all(Link), *view.all(SightRule))
        pictures = (picture for picture in view.all(Picture) if picture.map == id)
        return [map, *zones, *(each for each in joins if ids & {*each.zones}), *pictures]

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        return counted(len(zones_on(view, id)), "zone")

    @classmethod
    def require_allowed(cls, view: View) -> None:
        view.require_gm("import a map")

    def adapt(self, contents: Contents) -> None:
        if len(contents.all(Zone)) > MOST_ZONES:
            raise Malformed(f"A map can have at most {MOST_ZONES:,} zones.")
        if contents.all(Picture):
            contents.the(Picture)
        zones = {zone.id: _tidy(zone) for zone in contents.all(Zone)}
        contents.put(*zones.values())
        _require_apart(list(zones.values()))
        for border in contents.all(Border):
            _require_between(border, [zones[id] for id in border.zones if id in zones])
        for kind, noun in ((Link, "link"), (SightRule, "sight rule")):
            joins: list[Between] = [*contents.all(kind)]
            loose = [each for each in joins if not zones.keys() >= {*each.zones}]
            contents.leave_out(loose, f"Left out: {counted(len(loose), noun)} to other maps.")
        starts = [zone for zone in zones.values() if zone.arrival]
        if len(starts) > 1:
            raise Malformed("New characters can start in only one zone.")
        if starts and any(zone.arrival for zone in contents.view.all(Zone)):
            contents.put(starts[0].but(arrival=False))
            contents.warnings.append(
                f"New characters still start where they did, and not in {starts[0].name}."
            )

    def add_to_world(self, play: Play, contents: Contents) -> None:
        play.put_all(contents.entities)
        map, size = contents.the(Map), counted(len(contents.all(Zone)), "zone")
        tell_gm(play, f"{map.name} is imported, with {size}.", about=map.id)


def _tidy(zone: Zone) -> Zone:
    try:
        outline = tidied(zone.outline)
    except Refusal as fault:
        raise Malformed(f"The zone {zone.name} is damaged. {fault}") from fault
    if not contains(outline, zone.centre):
        raise Malformed(f"The centre of {zone.name} lies outside it.")
    return zone.but(outline=outline)


def _require_apart(zones: list[Zone]) -> None:
    for first, second in near_pairs([zone.outline for zone in zones]):
        one, other = zones[first], zones[second]
        if overlap(one.outline, other.outline):
            raise Malformed(f"{one.name} overlaps {other.name}. Zones can touch, but not overlap.")


def _require_between(border: Border, zones: list[Zone]) -> None:
    for zone in zones:
        rim = (*zone.outline, zone.outline[0])
        for line in (border.line, border.edge):
            is_line = len(set(line)) > 1 and len(line) <= 2 * MOST_CORNERS
            if not is_line or any(distance_to(rim, point) > LEEWAY for point in line):
                raise Malformed(f"A border of {zone.name} does not lie along its outline.")
