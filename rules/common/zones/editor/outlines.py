"""Drawing zones and changing their shapes."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from rules.boards.map import Map
from rules.boards.zones import shapes
from rules.boards.zones.geometry import Outline, Point, bounds_of, centre_of, contains
from rules.boards.zones.plan import (
    MOST_MARKERS,
    Border,
    Link,
    SightRule,
    Zone,
    at_zone,
    borders_of,
    neighbours_of,
    zones_on,
)
from rules.boards.zones.redrawing import redraw
from rules.boards.zones.sight import rule_for
from rules.common.wording import counted, listed
from rules.common.zones.editor.base import MapEdit, tell_gm
from rules.common.zones.editor.joining import rejoin
from rules.common.zones.editor.losses import removal_of
from rules.common.zones.memory import memories_about
from rules.common.zones.token import Token
from rules.engine import Entities, Name, Play, Preview, Refusal, View

MOST_ZONES = 2_000

Points = Annotated[Outline, Field(max_length=1_000, description="[x, y] in metres, y downward.")]


class Redraw(MapEdit):
    """An edit that replaces zones' outlines, and warns of the openings that this would remove."""

    @abstractmethod
    def outlines(self, plan: Entities) -> tuple[Sequence[Zone], Sequence[Outline]]:
        """The zones as they stand, and what takes their place. The first keeps its id."""

    def preview(self, view: View) -> Preview:
        return Preview(warning=view.recall(_removal, self))

    def removal(self, plan: Entities) -> str:
        old, (first, *others) = self.outlines(plan)
        parts = (old[0].but(id=f"part-{n}", outline=each) for n, each in enumerate(others))
        losses = redraw(plan, old, [old[0].but(outline=first), *parts]).losses()
        # A merge obviously removes the open border between its two zones, so that is not named.
        pair = {zone.id for zone in old}
        named = [
            each for each in losses if (each.border.type, {*each.border.zones}) != ("open", pair)
        ]
        links = [link for link in at_zone(plan, Link, old[0].id) if {*link.zones} == pair]
        return removal_of(plan, links, named)

    def finish(
        self, play: Play, new: Sequence[Zone], sentence: str, about: str | None = None
    ) -> None:
        changes = rejoin(play, self.outlines(play.before)[0], new)
        tell_gm(play, " ".join(filter(None, (sentence, self.removal(play.before), changes))), about)


def _removal(view: View, edit: Redraw) -> str:
    """Recalled, because the inspector previews seven edits each time that it is drawn."""
    return edit.removal(view)


class DrawZone(MapEdit):
    """Add a zone. It gets a wall with each zone that it touches (GM)."""

    type: Literal["draw_zone"] = "draw_zone"
    map: str
    outline: Points
    name: Name | None = None

    def check_edit(self, view: View) -> None:
        _require_room_for(view, view.get(Map, self.map).id, 1)
        _require_free(view, self.map, shapes.tidied(self.outline))

    def run(self, play: Play) -> None:
        outline = shapes.tidied(self.outline)
        name = self.name or _numbered(play.world, self.map, "Zone")
        zone = play.create(
            Zone, map=self.map, name=name, outline=outline, centre=centre_of(outline)
        )
        rejoin(play, [], [zone])
        tell_gm(play, f"{zone.name} is drawn.", about=zone.id)


class ReshapeZone(Redraw):
    """Give a zone a new outline. Its doors stay, wherever their walls do (GM)."""

    type: Literal["reshape_zone"] = "reshape_zone"
    zone: str
    outline: Points

    def check_edit(self, view: View) -> None:
        zone = view.get(Zone, self.zone)
        _require_free(view, zone.map, shapes.tidied(self.outline), but=zone.id)

    def outlines(self, plan: Entities) -> tuple[Sequence[Zone], Sequence[Outline]]:
        return [plan.get(Zone, self.zone)], [shapes.tidied(self.outline)]

    def run(self, play: Play) -> None:
        zone = _reshaped(play, play.get(Zone, self.zone), shapes.tidied(self.outline))
        self.finish(play, [zone], f"{zone.name} is reshaped.")


class MoveZone(Redraw):
    """Move a zone by [east, south] metres, with whoever stands in it (GM)."""

    type: Literal["move_zone"] = "move_zone"
    zone: str
    by: Point

    def check_edit(self, view: View) -> None:
        zone = view.get(Zone, self.zone)
        outline = shapes.tidied(shapes.shifted(zone.outline, self.by))
        _require_free(view, zone.map, outline, but=zone.id)

    def outlines(self, plan: Entities) -> tuple[Sequence[Zone], Sequence[Outline]]:
        zone = plan.get(Zone, self.zone)
        return [zone], [shapes.shifted(zone.outline, self.by)]

    def run(self, play: Play) -> None:
        zone = play.get(Zone, self.zone)
        centre, *outline = shapes.shifted((zone.centre, *zone.outline), self.by)
        moved = play.change(zone, outline=outline, centre=centre)
        self.finish(play, [moved], f"{zone.name} is moved.")


class SplitZone(Redraw):
    """Cut a zone along a stroke. Tokens, links and text stay with the largest part (GM).

    Every part is as hidden and as lit as the whole was, and has its sight rules.
    """

    type: Literal["split_zone"] = "split_zone"
    zone: str
    stroke: Points

    def check_edit(self, view: View) -> None:
        zone = view.get(Zone, self.zone)
        _require_room_for(view, zone.map, len(shapes.cut(zone.outline, self.stroke)) - 1)

    def outlines(self, plan: Entities) -> tuple[Sequence[Zone], Sequence[Outline]]:
        zone = plan.get(Zone, self.zone)
        return [zone], shapes.cut(zone.outline, self.stroke)

    def run(self, play: Play) -> None:
        old = play.get(Zone, self.zone)
        largest, *others = shapes.cut(old.outline, self.stroke)
        parts = [_reshaped(play, old, largest), *(_copy(play, old, each) for each in others)]
        for part in parts[1:]:
            _pass_on_sight_rules(play, at_zone(play.before, SightRule, old.id), old, part)
        self.finish(play, parts, f"{old.name} is split.")


class MergeZones(Redraw):
    """Make one zone of two that touch. It has the first's name, and all that both hold (GM).

    It has the poorer light, and is hidden if either was and the party has explored neither.
    """

    type: Literal["merge_zones"] = "merge_zones"
    zones: tuple[str, str]

    def check_edit(self, view: View) -> None:
        one, other = (view.get(Zone, id) for id in self.zones)
        if other.id not in neighbours_of(view, one.id):
            raise Refusal("Only zones that share a wall can be merged.")
        if len(one.markers + other.markers) > MOST_MARKERS:
            raise Refusal(f"A zone can have at most {MOST_MARKERS} markers. Remove some first.")
        _merged(one, other)

    def outlines(self, plan: Entities) -> tuple[Sequence[Zone], Sequence[Outline]]:
        one, other = (plan.get(Zone, id) for id in self.zones)
        return [one, other], [shapes.joined(one.outline, other.outline)]

    def run(self, play: Play) -> None:
        one, other = (play.get(Zone, id) for id in self.zones)
        in_the_open = (zone for zone in (one, other) if not zone.veiled)
        memories = (each for zone in in_the_open for each in memories_about(play.world, zone.id))
        veiled = (one.veiled or other.veiled) and all(memory.from_plan for memory in memories)
        whole = play.put(_merged(one, other).but(veiled=veiled))
        _pass_on_sight_rules(play, at_zone(play.world, SightRule, other.id), other, whole)
        for token in _tokens_in(play.world, {other.id}):
            play.change(token, zone=whole.id)
        for link in at_zone(play.world, Link, other.id):
            if whole.id not in link.zones:
                play.change(link, zones=(whole.id, link.beyond(other.id)))
        self.finish(play, [whole], f"{other.name} is merged into {one.name}.", about=whole.id)
        play.remove(other)


class DuplicateZone(MapEdit):
    """Copy a zone to the nearest free place beside it (GM)."""

    type: Literal["duplicate_zone"] = "duplicate_zone"
    zone: str

    def check_edit(self, view: View) -> None:
        _require_room_for(view, view.get(Zone, self.zone).map, 1)

    def run(self, play: Play) -> None:
        zone = play.get(Zone, self.zone)
        places = (shapes.tidied(shapes.shifted(zone.outline, by)) for by in _places_around(zone))
        outline = next(each for each in places if not _in_the_way(play.world, zone.map, each))
        copy = play.change(
            _copy(play, zone, outline), text=zone.text, notes=zone.notes, markers=zone.markers
        )
        rejoin(play, [], [copy])
        rules = at_zone(play.world, SightRule, zone.id)
        _pass_on_sight_rules(play, [rule for rule in rules if rule.sight == "never"], zone, copy)
        tell_gm(play, f"{zone.name} is duplicated.", about=copy.id)


class DeleteZone(MapEdit):
    """Delete a zone with its borders and links. Its tokens leave the map; sheets stay (GM)."""

    type: Literal["delete_zone"] = "delete_zone"
    zone: str

    def check_edit(self, view: View) -> None:
        view.get(Zone, self.zone)

    def preview(self, view: View) -> Preview:
        return Preview(warning=cost_of_deleting(view, {self.zone}))

    def run(self, play: Play) -> None:
        zone, fate = play.get(Zone, self.zone), self.preview(play.view(play.seat)).warning
        play.remove(zone)
        tell_gm(play, f"{zone.name} is deleted. {fate}".strip())


def cost_of_deleting(view: View, zones: set[str]) -> str:
    """The openings and links that the other zones lose, and the tokens that lose their place."""
    around: list[Border | Link] = [each for id in zones for each in borders_of(view, id)]
    around += [each for id in zones for each in at_zone(view, Link, id)]
    ways = [way for way in around if way.type != "wall" and not zones.issuperset(way.zones)]
    return " ".join(filter(None, (removal_of(view, ways), _fate_of_tokens(view, zones))))


def _fate_of_tokens(view: View, zones: set[str]) -> str:
    names = sorted(token.name for token in _tokens_in(view, zones))
    if not names:
        return ""
    who = listed(names) if len(names) <= 4 else counted(len(names), "token")
    return f"This takes {who} off the map. Sheets are kept."


def _tokens_in(entities: Entities, zones: set[str]) -> list[Token]:
    return [token for token in entities.all(Token) if token.zone in zones]


def _in_the_way(plan: Entities, map: str, outline: Outline, but: str = "") -> Zone | None:
    others = (zone for zone in zones_on(plan, map) if zone.id != but)
    return next((zone for zone in others if shapes.overlap(zone.outline, outline)), None)


def _require_free(view: View, map: str, outline: Outline, but: str = "") -> None:
    if zone := _in_the_way(view, map, outline, but):
        raise Refusal(f"That would overlap {zone.name}. Zones can touch, but not overlap.")


def _require_room_for(view: View, map: str, more: int) -> None:
    if len(zones_on(view, map)) + more > MOST_ZONES:
        raise Refusal(f"A map can have at most {MOST_ZONES:,} zones.")


def _reshaped(play: Play, zone: Zone, outline: Outline) -> Zone:
    """A centre that the GM has moved stays, for as long as it is inside."""
    stays = zone.centre != centre_of(zone.outline) and contains(outline, zone.centre)
    return play.change(zone, outline=outline, centre=zone.centre if stays else centre_of(outline))


def _copy(play: Play, zone: Zone, outline: Outline) -> Zone:
    name = _numbered(play.world, zone.map, zone.name.rstrip("0123456789 ")[:70] or "Zone")
    traits = zone.model_dump(
        include={"map", "room", "dark", "emergency", "cluttered", "cramped", "veiled"}
    )
    return play.create(Zone, name=name, outline=outline, centre=centre_of(outline), **traits)


def _merged(one: Zone, other: Zone) -> Zone:
    outline = shapes.joined(one.outline, other.outline)
    return one.but(
        outline=outline,
        centre=centre_of(outline),
        room=one.room or (other.room if one.room_kind == "bare" else None),
        text="\n\n".join(filter(None, dict.fromkeys((one.text, other.text)))),
        notes="\n\n".join(filter(None, dict.fromkeys((one.notes, other.notes)))),
        markers=one.markers + other.markers,
        arrival=one.arrival or other.arrival,
        dark=one.dark or other.dark,
        emergency=one.emergency or other.emergency,
    )


def _pass_on_sight_rules(play: Play, rules: Iterable[SightRule], old: Zone, new: Zone) -> None:
    """Copy sight rules to a new zone. Where two conflict, “never” wins."""
    for rule in rules:
        if (beyond := rule.beyond(old.id)) == new.id:
            continue
        held = rule_for(play.world, new.id, beyond)
        if held is None:
            play.create(SightRule, zones=(new.id, beyond), sight=rule.sight)
        elif rule.sight == "never":
            play.change(held, sight="never")


def _numbered(plan: Entities, map: str, stem: str) -> str:
    taken = {zone.name for zone in zones_on(plan, map)}
    names = (f"{stem} {number}" for number in count(2 if stem in taken else 1))
    return next(name for name in names if name not in taken)


def _places_around(zone: Zone) -> Iterator[Point]:
    left, top, right, bottom = bounds_of(zone.outline)
    for steps in count(1):
        across, down = steps * (right - left), steps * (bottom - top)
        yield from ((across, 0), (0, down), (-across, 0), (0, -down))
