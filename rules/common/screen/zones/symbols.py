"""The small signs that stand in a zone, and the legend that explains all that a map shows."""

from functools import lru_cache
from typing import NamedTuple

from rules.boards.zones.paths import is_secret
from rules.boards.zones.plan import Border, Link, Way, Zone, by_zone, zones_on
from rules.common.characters.character import Badge
from rules.common.screen.tokens import with_icons
from rules.common.zones.doors import state_of
from rules.common.zones.token import Token
from rules.engine import Panel, System, View


class Symbol(NamedTuple):
    icon: str
    name: str
    meaning: str = ""
    look: str = ""


FEATURES = {
    "cluttered": Symbol("boxes", "Cluttered", "easy to trip in"),
    "cramped": Symbol("fold-vertical", "Cramped", "room only to crawl"),
    "veiled": Symbol("eye-off", "Hidden", "off the players' maps until they walk in", "secret"),
    "arrival": Symbol("log-in", "Arrival", "new characters start here", "secret"),
}
LIGHTS = {
    "emergency": Symbol("siren", "Emergency light", look="harm"),
    "off": Symbol("moon", "Dark"),
}
ICONS = {
    **{"terminal": "monitor", "intercom": "speaker", "locker": "archive", "custom": "map-pin"},
    **{"ladder": "arrow-up-to-line", "lift": "arrow-up-down", "vent": "fan"},
}
BORDERS = {
    "open": ("open", "Open: sight and movement pass"),
    "window": ("window", "Window: only sight passes"),
    "door": ("door shut", "Door: blocks sight"),
    "hatch": ("hatch shut", "Hatch: blocks sight"),
    "propped": ("door propped", "Propped open"),
    "locked": ("door locked", "Locked"),
    "secret": ("door shut secret", "Secret: players see a wall"),
}
"""For each trait that a border can have, the CSS classes and the text of its row in the legend."""


def symbols_of(view: View, zone: Zone) -> tuple[Symbol, ...]:
    return _symbols(zone, *by_zone(view, Link).get(zone.id, ()))


@lru_cache(maxsize=8192)
def _symbols(zone: Zone, *ways: Link) -> tuple[Symbol, ...]:
    features = (each for name, each in FEATURES.items() if zone.shows(name) and getattr(zone, name))
    markers = (Symbol(ICONS[marker.symbol], marker.name) for marker in zone.markers)
    links = (
        Symbol(
            ICONS[link.type],
            type_of(link).capitalize(),
            look="secret" if is_secret(link) else "way",
        )
        for link in ways
    )
    return (*features, *markers, *links)


def type_of(way: Way) -> str:
    """As in "hatch" or "secret vent"."""
    return f"secret {way.type}" if is_secret(way) else way.type


def traits_of(border: Border) -> list[str]:
    """Its type, a door's state and whether it is secret. These are also its CSS classes."""
    state = state_of(border) if border.is_door else ""
    return list(filter(None, (border.type, state, "secret" if is_secret(border) else "")))


def legend(view: View, map: str) -> Panel:
    badges = frozenset([badge for token in view.all(Token) for badge in token.badges])
    return view.recall(_legend, map, badges)


def _legend(view: View, map: str, badges: frozenset[Badge]) -> Panel:
    symbols, borders = view.recall(_in_use, map)
    drawn = with_icons(System.of(view), badges)
    states = sorted(Symbol(icon, badge.label, look=badge.tone) for badge, icon in drawn)
    return Panel(
        "maps/legend.html",
        "legend",
        fogged=not view.seat.sees_all,
        borders=borders,
        symbols=(*symbols, *states),
    )


def _in_use(view: View, map: str) -> tuple[tuple[Symbol, ...], tuple[tuple[str, str], ...]]:
    zones, around = zones_on(view, map), by_zone(view, Border)
    symbols = {symbol for zone in zones for symbol in symbols_of(view, zone)}
    present = (border for zone in zones for border in around.get(zone.id, ()))
    traits = {trait for border in present for trait in traits_of(border)}
    borders = (row for trait, row in BORDERS.items() if trait in traits)
    return tuple(sorted(symbols, key=lambda symbol: symbol.name)), tuple(borders)
