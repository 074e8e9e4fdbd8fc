"""Switching the lights, and what a seat knows of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.boards.map import Map
from rules.boards.zones.plan import Lights, Zone, zones_on
from rules.common.wording import listed
from rules.common.zones.editor.outlines import MOST_ZONES
from rules.common.zones.token import Sight, is_in_sight
from rules.engine import Command, Entities, Malformed, Offer, Play, Seat, View

SWITCHES: Mapping[Lights, str] = {
    "on": "Lights on",
    "emergency": "Emergency light",
    "off": "Lights off",
}
NEWS: Mapping[Lights, str] = {
    "on": "The lights come on",
    "emergency": "The lights go to emergency red",
    "off": "The lights go out",
}
MOST_NAMED = 4


class SetLights(Command):
    """Switch the lights of a whole `map`, or of some `zones` (GM).

    With them off a zone is dark. Emergency light changes only how it looks.
    """

    type: Literal["set_lights"] = "set_lights"
    map: str | None = None
    zones: Annotated[tuple[str, ...], Field(min_length=1, max_length=MOST_ZONES)] | None = None
    lights: Lights

    def check(self, view: View) -> None:
        view.require_gm("switch the lights")
        if (self.map is None) == (self.zones is None):
            raise Malformed("Give either a map or a list of zones.")
        self._chosen(view)

    def run(self, play: Play) -> None:
        switched = [zone for zone in self._chosen(play.world) if zone.lights != self.lights]
        for zone in switched:
            play.change(zone, dark=self.lights == "off", emergency=self.lights == "emergency")

        def sentence_for(seat: Seat) -> str:
            if seat.sees_all:
                return self._in_full(play, switched)
            # Of a zone that comes into sight or leaves it, nobody can tell whether it changed.
            views = (play.view_before(seat), play.view(seat))
            seen = [zone for zone in switched if all(is_in_sight(view, zone.id) for view in views)]
            return f"{NEWS[self.lights]} in {_named(seen)}." if seen else ""

        is_alarm = switched and self.lights == "emergency"
        play.tell_each(sentence_for, sound="alarm" if is_alarm else None)

    def _chosen(self, plan: Entities) -> Sequence[Zone]:
        if self.map is not None:
            return zones_on(plan, plan.get(Map, self.map).id)
        return [plan.get(Zone, id) for id in dict.fromkeys(self.zones or ())]

    def _in_full(self, play: Play, switched: Sequence[Zone]) -> str:
        if not switched:
            return "The lights stay as they are."
        where = f"all over {play.get(Map, self.map).name}" if self.map else f"in {_named(switched)}"
        return f"{NEWS[self.lights]} {where}."


def lights_in_sight(view: View, map: str) -> Mapping[str, Lights]:
    """The lights of each zone that a seat sees now. Those of a remembered zone are unknown."""
    if view.seat.sees_all:
        return {zone.id: zone.lights for zone in zones_on(view, map)}
    return {
        id: "off" if id in sight.dark else "emergency" if id in sight.emergency else "on"
        for sight in view.all(Sight)
        for id in sight.zones
        if view.get(Zone, id).map == map
    }


def light_offers(view: View, place: Map | Zone) -> Iterator[Offer]:
    map, zones = (place.id, None) if isinstance(place, Map) else (None, (place.id,))
    if view.seat.is_gm:
        for lights, label in SWITCHES.items():
            yield Offer(label, SetLights(map=map, zones=zones, lights=lights))


def _named(zones: Sequence[Zone]) -> str:
    return listed(sorted(zone.name for zone in zones), most=MOST_NAMED)
