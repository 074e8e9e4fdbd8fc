"""The map in words: where you are, who is in sight at what range, and every zone that you know."""

from functools import lru_cache

from rules.boards.zones.paths import range_between
from rules.boards.zones.plan import Border, Zone, zones_on
from rules.boards.zones.rooms import guess_room
from rules.common.screen.zones.symbols import LIGHTS, symbols_of, type_of
from rules.common.wording import counted, listed, spaced
from rules.common.zones.doors import state_of
from rules.common.zones.exits import Exit, exits_of
from rules.common.zones.lights import lights_in_sight
from rules.common.zones.sightings import whereabouts
from rules.common.zones.token import Sight, Token
from rules.engine import Panel, View

ABOUT_THE_LIGHT = {"emergency": " It is on emergency light.", "off": " It is dark."}
MOST_NAMED = 12


def text_map(view: View, map: str, selected: tuple[str, ...]) -> Panel:
    own = view.get(Token, selected[0]) if selected else None
    others = (each for each in view.all(Token) if own is None or each.id != own.id)
    return Panel(
        "maps/text_map.html",
        "text-map",
        here=view.recall(_here, own.name, own.zone) if own else None,
        tokens=tuple(
            _token(
                token,
                whereabouts(view, token),
                range_between(view, own.zone, token.zone) if own else None,
                view.seat.is_gm,
                selected,
            )
            for token in sorted(others, key=lambda token: token.name)
        ),
        lights=view.recall(_lights, map),
        zones=view.recall(_zones, map),
        is_gm=view.seat.is_gm,
    )


def _here(view: View, name: str, id: str) -> Panel:
    zone = view.get(Zone, id)
    seen = (view.get(Zone, each).name for sight in view.all(Sight) for each in sight.zones)
    lights = view.recall(lights_in_sight, zone.map).get(id, "")
    return Panel(
        "maps/text_map_here.html",
        "here",
        name=name,
        zone=zone.name,
        room=_unspoken_kind(zone),
        text=zone.text + ABOUT_THE_LIGHT.get(lights, ""),
        symbols=listed([symbol.name for symbol in symbols_of(view, zone)]),
        seen=listed(sorted(each for each in seen if each != zone.name)),
        exits=tuple((exit.name, _state(exit)) for exit in view.recall(exits_of, id)),
    )


def _unspoken_kind(zone: Zone) -> str:
    """The kind of room that the GM chose, if the zone's name does not already say it."""
    kind = zone.room if zone.explored else None
    return spaced(kind) if kind and kind not in ("bare", guess_room(zone.name)) else ""


def _state(exit: Exit) -> str:
    way = exit.way
    if isinstance(way, Border) and way.is_door:
        return f"{type_of(way)}, {state_of(way)}"
    return type_of(way)


@lru_cache(maxsize=4096)
def _token(
    token: Token, where: str, steps: int | None, is_gm: bool, selected: tuple[str, ...]
) -> Panel:
    distance = "" if steps is None else f"{counted(steps, 'zone')} away" if steps else "same zone"
    hidden = "hidden" if token.shows("hidden") and token.hidden else ""
    states = (badge.label.lower() for badge in token.badges)
    joins = is_gm and selected and token.id not in selected
    return Panel(
        "maps/text_map_token.html",
        f"text-map-{token.id}",
        token=token.id,
        name=token.name,
        about=", ".join(filter(None, (where, distance, hidden, *states))),
        movable=token.mine or is_gm,
        together=",".join((*selected, token.id)) if joins else "",
    )


def _lights(view: View, map: str) -> Panel:
    """The zones in sight that are not fully lit."""
    in_sight, rows = view.recall(lights_in_sight, map), []
    for lights, symbol in LIGHTS.items():
        if names := [view.get(Zone, id).name for id in in_sight if in_sight[id] == lights]:
            rows.append((symbol.name, listed(sorted(names), most=MOST_NAMED)))
    return Panel("maps/text_map_lights.html", "text-map-lights", rows=tuple(rows))


def _zones(view: View, map: str) -> Panel:
    zones = sorted(zones_on(view, map), key=lambda zone: zone.name.casefold())
    listing = tuple((zone.id, zone.name, _unspoken_kind(zone)) for zone in zones)
    return Panel("maps/text_map_zones.html", "text-map-zones", zones=listing)
