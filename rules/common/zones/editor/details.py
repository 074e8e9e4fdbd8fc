"""What a zone says and holds, and how it relates to zones that it does not touch."""

from typing import Literal

from pydantic import Field, JsonValue

from rules.boards.zones.geometry import contains
from rules.boards.zones.plan import Link, LinkType, Marker, SightRule, Symbol, Zone, at_zone
from rules.boards.zones.sight import rule_for
from rules.common.zones.editor.base import MapEdit, tell_gm
from rules.engine import Line, Malformed, NotFound, Play, Refusal, View

ZONE_FIELDS = (
    *("name", "room", "text", "notes"),
    *("dark", "emergency", "cluttered", "cramped", "arrival"),
)


class EditZone(MapEdit):
    """Change a zone's name, text, features or centre (GM).

    The fields are name, room, text, notes, dark, emergency, cluttered, cramped, arrival and centre.
    `room` is its kind of room. With null, that is guessed from the name.
    """

    type: Literal["edit_zone"] = "edit_zone"
    zone: str
    changes: dict[str, JsonValue]

    def check_edit(self, view: View) -> None:
        zone = view.get(Zone, self.zone)
        for field in self.changes.keys() - {*ZONE_FIELDS, "centre"}:
            raise Malformed(f"A zone has no field {field[:40]!r} that can be edited.")
        if not contains(zone.outline, zone.but(**self.changes).centre):
            raise Refusal("A zone's centre must lie inside it.")

    def run(self, play: Play) -> None:
        zone = play.change(play.get(Zone, self.zone), **self.changes)
        for other in play.world.all(Zone) if self.changes.get("arrival") else ():
            if other.arrival and other.id != zone.id:
                play.change(other, arrival=False)
        tell_gm(play, f"{zone.name}: {', '.join(self.changes) or 'nothing'} changed.")


class AddMarker(MapEdit):
    """Mark something in a zone, for all who know the zone to see (GM)."""

    type: Literal["add_marker"] = "add_marker"
    zone: str
    symbol: Symbol
    label: Line = ""

    def check_edit(self, view: View) -> None:
        self._marked(view.get(Zone, self.zone))

    def run(self, play: Play) -> None:
        zone = play.put(self._marked(play.get(Zone, self.zone)))
        tell_gm(play, f"{zone.name} gets a marker: {zone.markers[-1].name}.")

    def _marked(self, zone: Zone) -> Zone:
        return zone.but(markers=(*zone.markers, Marker(symbol=self.symbol, label=self.label)))


class RemoveMarker(MapEdit):
    """Remove one of a zone's markers (GM)."""

    type: Literal["remove_marker"] = "remove_marker"
    zone: str
    marker: Marker

    def check_edit(self, view: View) -> None:
        if self.marker not in view.get(Zone, self.zone).markers:
            raise NotFound("There is no such marker.")

    def run(self, play: Play) -> None:
        zone = play.get(Zone, self.zone)
        markers = list(zone.markers)
        markers.remove(self.marker)
        play.change(zone, markers=markers)
        tell_gm(play, f"{zone.name} loses a marker: {self.marker.name}.")


class PairEdit(MapEdit):
    zone: str
    other: str

    def check_edit(self, view: View) -> None:
        if view.get(Zone, self.zone) == view.get(Zone, self.other):
            raise Refusal("That takes two different zones.")

    def names(self, play: Play) -> str:
        return f"{play.get(Zone, self.zone).name} and {play.get(Zone, self.other).name}"


class LinkZones(PairEdit):
    """Join any two zones, on one map or two, by a ladder, lift or vent (GM)."""

    type: Literal["link_zones"] = "link_zones"
    by: LinkType

    def check_edit(self, view: View) -> None:
        super().check_edit(view)
        for link in at_zone(view, Link, self.zone):
            if self.other in link.zones and link.type == self.by:
                raise Refusal(f"A {self.by} already joins them.")

    def run(self, play: Play) -> None:
        play.create(Link, zones=(self.zone, self.other), type=self.by)
        tell_gm(play, f"A {self.by} joins {self.names(play)}.")


class LinkEdit(MapEdit):
    link: str

    def check_edit(self, view: View) -> None:
        view.get(Link, self.link)


class SetLink(LinkEdit):
    """Keep a link from the players, or let them find it (GM)."""

    type: Literal["set_link"] = "set_link"
    secret: bool

    def run(self, play: Play) -> None:
        link = play.change(play.get(Link, self.link), secret=self.secret)
        tell_gm(play, f"A {link.type} is {'secret' if self.secret else 'no longer secret'}.")


class RemoveLink(LinkEdit):
    """Remove a ladder, lift or vent (GM)."""

    type: Literal["remove_link"] = "remove_link"

    def run(self, play: Play) -> None:
        link = play.get(Link, self.link)
        play.remove(link)
        tell_gm(play, f"A {link.type} is removed.")


class ForceSight(PairEdit):
    """Overrule whether two zones see each other (GM)."""

    type: Literal["force_sight"] = "force_sight"
    sight: Literal["always", "never"] | None = Field(
        default=None, description="With neither, the walls decide again."
    )

    def run(self, play: Play) -> None:
        if old := rule_for(play.world, self.zone, self.other):
            play.remove(old)
        if self.sight:
            play.create(SightRule, zones=(self.zone, self.other), sight=self.sight)
        how = f"{self.sight} see each other" if self.sight else "see as their walls allow"
        tell_gm(play, f"{self.names(play)} {how}.")
