"""The controls over the map in play: the action bar, and a card about what was tapped."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rules.boards.map import Map
from rules.boards.zones.paths import is_secret
from rules.boards.zones.plan import Border, Link, Zone, at_zone
from rules.common.screen.binder.backlinks import backlinks
from rules.common.screen.binder.written import Written, written
from rules.common.screen.cast.placing import place_buttons
from rules.common.screen.zones.symbols import LIGHTS, symbols_of, type_of
from rules.common.zones import offers
from rules.common.zones.doors import state_of
from rules.common.zones.editor.offers import border_secrecy, link_secrecy
from rules.common.zones.exits import Exit, exits_of
from rules.common.zones.lights import light_offers, lights_in_sight
from rules.common.zones.options import map_options
from rules.common.zones.token import Token
from rules.engine import Drawing, Offer, Panel, View, checked_offer, checked_offers, open_offers

_card = partial(Panel, "maps/picked.html", "picked")
NOTHING_PICKED = _card()


class Additions(NamedTuple):
    """What a game adds to the map."""

    zone_offers: Callable[[View, Zone], Iterable[Offer]] = lambda view, zone: ()
    token_offers: Callable[[View, Token], Iterable[Offer]] = lambda view, token: ()
    """The offers about the selected token's character that the action bar shows."""
    token_card: Callable[[View, Token, Token], Panel | None] | None = None
    """What the selected token can do to one that was tapped."""
    marks: Callable[[View, str], Drawing] | None = None
    """A layer over a map's tokens."""


def actions(view: View, selected: tuple[str, ...], adding: bool, game: Additions) -> Panel:
    tokens = [view.get(Token, id) for id in selected]
    if not tokens:
        return Panel("maps/actions.html", "actions", is_gm=view.seat.is_gm)
    token, alone = tokens[0], len(tokens) == 1
    exits = view.recall(exits_of, token.zone) if alone else ()
    everyone = view.all(Token) if view.seat.is_gm else ()
    crowd = [each.id for each in everyone if each.zone == token.zone]
    return Panel(
        "maps/actions.html",
        "actions",
        token=token.id,
        zone=token.zone,
        name=token.name if alone else f"{len(tokens)} tokens",
        character=token.character if alone else "",
        game_offers=view.recall(_game_offers, token, game) if alone else (),
        is_gm=view.seat.is_gm,
        adding=adding,
        crowd=",".join(crowd) if not set(crowd) <= set(selected) else "",
        paused=not view.seat.is_gm and map_options(view).paused,
        exits=tuple(view.recall(_exit, token, exit) for exit in exits),
        others=view.recall(_token_offers, token) if alone else (),
    )


def gm_menu(view: View, map: str) -> Panel:
    proposed = (*offers.option_offers(view), offers.hand_out_plan(view, view.get(Map, map)))
    paused, checked = map_options(view).paused, checked_offers(view, proposed)
    return Panel("maps/gm_menu.html", "gm-menu", map=map, paused=paused, offers=checked)


def lights_menu(view: View, map: str) -> Panel:
    """A switch shows as pressed only if all the map's zones agree."""
    in_use = set(view.recall(lights_in_sight, map).values())
    return Panel(
        "maps/lights_menu.html",
        "lights-menu",
        lights=in_use.pop() if len(in_use) == 1 else "",
        switches=checked_offers(view, light_offers(view, view.get(Map, map))),
    )


def picked(view: View, id: str, selected: tuple[str, ...], waiting: str, game: Additions) -> Panel:
    """`waiting` is a character whom a zone's card offers to place."""
    tokens = tuple(view.get(Token, each) for each in selected)
    if zone := view.find(Zone, id):
        return _zone_card(view, zone, tokens, waiting, game)
    if token := view.find(Token, id):
        body = game.token_card(view, tokens[0], token) if tokens and game.token_card else None
        states = ", ".join(badge.label for badge in token.badges)
        return _card(title=token.name, text=states, body=body)
    door = view.find(Border, id)
    return _door_card(view, door, tokens) if door and door.is_door else NOTHING_PICKED


def surroundings(view: View, id: str) -> Panel:
    """The card for a player who has picked nothing: the text of the zone that they stand in."""
    zone = view.get(Zone, id)
    if not (zone.shows("text") and zone.text):
        return NOTHING_PICKED
    return _card(here=zone.name, text=zone.text)


def _game_offers(view: View, token: Token, game: Additions) -> tuple[Offer, ...]:
    return open_offers(view, game.token_offers(view, token))


def _token_offers(view: View, token: Token) -> tuple[Offer, ...]:
    return checked_offers(view, offers.token_offers(view, token))


def _exit(view: View, token: Token, exit: Exit) -> Panel:
    return Panel(
        "maps/exit.html",
        f"exit-{exit.way.id}",
        name=exit.name,
        go=checked_offer(view, offers.go(token, exit)),
        locked=exit.way.locked,
        at_door=open_offers(view, offers.at_door(token, exit)),
    )


def _zone_card(
    view: View, zone: Zone, tokens: tuple[Token, ...], waiting: str, game: Additions
) -> Panel:
    away = any(token.zone != zone.id for token in tokens)
    lights = view.recall(lights_in_sight, zone.map).get(zone.id, "")
    known = "As you remember it" if zone.explored else "Known from a plan"
    return _card(
        subject=zone.id,
        title=zone.name,
        status="" if lights else known,
        text=zone.text if zone.shows("text") else "",
        notes=written(view, zone.notes, zone.id) if zone.shows("notes") else None,
        backlinks=backlinks(view, zone),
        symbols=(*filter(None, [LIGHTS.get(lights)]), *symbols_of(view, zone)),
        lights=lights,
        switches=checked_offers(view, light_offers(view, zone)),
        go=checked_offer(view, offers.go_to(tokens, zone.id)) if away else None,
        place=place_buttons(view, zone.id, waiting),
        ping=f"{zone.centre[0]},{zone.centre[1]}",
        offers=(
            *open_offers(view, game.zone_offers(view, zone)),
            *checked_offers(view, offers.fog_offers(view, zone)),
            *checked_offers(view, _link_reveals(view, zone)),
        ),
    )


def _link_reveals(view: View, zone: Zone) -> Iterator[Offer]:
    for link in (each for each in at_zone(view, Link, zone.id) if is_secret(each)):
        beyond = view.get(Zone, link.beyond(zone.id))
        yield Offer(f"Reveal the {link.type} to {beyond.name}", link_secrecy(link).command)


def _door_card(view: View, door: Border, tokens: tuple[Token, ...]) -> Panel:
    proposed = list(offers.door_offers(door))
    for token in tokens[:1]:
        for exit in view.recall(exits_of, token.zone):
            if exit.way.id == door.id:
                proposed = [offers.go(token, exit), *offers.at_door(token, exit)]
    if is_secret(door):
        proposed.insert(0, border_secrecy(door))
    sides = [zone.name for side in door.zones if (zone := view.find(Zone, side))]
    return _card(
        title=f"{type_of(door).capitalize()}, {state_of(door)}",
        text=f"Between {sides[0]} and {sides[1] if sides[1:] else 'somewhere unexplored'}.",
        notes=Written("Players see a wall here.") if is_secret(door) else None,
        offers=checked_offers(view, proposed),
    )
