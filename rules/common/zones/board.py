"""The board column for a zone map: the drawing, what can be done on it, and its text twin."""

from rules.boards.zones.paths import distances
from rules.boards.zones.plan import Border, Map, Zone
from rules.common.zones import drawing, offers
from rules.common.zones.doors import state_of
from rules.common.zones.token import Token
from rules.common.zones.witness import whereabouts
from rules.engine.offers import vet, vetted
from rules.engine.panels import Focus, Panel
from rules.engine.view import View


def zone_board(view: View, focus: Focus) -> Panel:
    token = view.recall(_selected, focus.token)
    map = view.recall(_open_map, focus.map, token)
    if not map:
        return Panel("maps/no_map.html", "board", role=view.seat.role, has_maps=bool(view.all(Map)))
    return Panel(
        "maps/board.html",
        "board",
        map=map,
        maps=view.recall(_map_tabs),
        extent=view.recall(drawing.extent, map),
        floors=view.recall(drawing.floors, map),
        doors=view.recall(drawing.doors, map),
        tokens=view.recall(drawing.tokens, map, token),
        picked=view.recall(_picked, focus.pick, token),
        actions=view.recall(_actions, token),
        twin=view.recall(_twin, token),
    )


def _selected(view: View, wanted: str) -> str:
    """The token that the action bar is for: the one asked for, or else a player's own."""
    movable = [token for token in view.all(Token) if token.mine or view.seat.is_gm]
    if any(token.id == wanted for token in movable):
        return wanted
    if not movable or view.seat.is_gm:
        return ""
    return min(movable, key=lambda token: token.name).id


def _open_map(view: View, wanted: str, selected: str) -> str:
    if view.find(Map, wanted):
        return wanted
    if token := view.find(Token, selected):
        return view.get(Zone, token.zone).map
    return next((id for id, _ in view.recall(_map_tabs)), "")


def _map_tabs(view: View) -> tuple[tuple[str, str], ...]:
    return tuple((map.id, map.name) for map in sorted(view.all(Map), key=lambda map: map.name))


def _actions(view: View, selected: str) -> Panel:
    token = view.find(Token, selected)
    if token is None:
        return Panel("maps/actions.html", "actions", is_gm=view.seat.is_gm)
    return Panel(
        "maps/actions.html",
        "actions",
        token=token.id,
        name=token.name,
        npc=token.npc,
        is_gm=view.seat.is_gm,
        zone=token.zone,
        exits=tuple(
            view.recall(_exit, token, exit) for exit in view.recall(offers.exits_of, token.zone)
        ),
        others=vetted(view, offers.token_offers(view, token)),
    )


def _exit(view: View, token: Token, exit: offers.Exit) -> Panel:
    return Panel(
        "maps/exit.html",
        f"exit-{exit.border.id}",
        name=exit.name,
        go=vet(view, offers.go(token, exit)),
        at_door=tuple(
            each for each in vetted(view, offers.at_door(token, exit)) if not each.refusal
        ),
    )


def _picked(view: View, id: str, selected: str) -> Panel:
    """A card about the zone or door that was tapped."""
    if zone := view.find(Zone, id):
        notes = zone.notes if zone.shows("notes") else ""
        return Panel("maps/picked.html", "picked", title=zone.name, text=zone.text, notes=notes)
    door = view.find(Border, id)
    if door is None or not door.is_door:
        return Panel("maps/picked.html", "picked")
    proposed = list(offers.door_offers(door))
    if token := view.find(Token, selected):
        for exit in view.recall(offers.exits_of, token.zone):
            if exit.border.id == door.id:
                proposed = [offers.go(token, exit), *offers.at_door(token, exit)]
    sides = [zone.name for side in door.zones if (zone := view.find(Zone, side))]
    return Panel(
        "maps/picked.html",
        "picked",
        title=f"{door.type.capitalize()}, {state_of(door)}",
        text=f"Between {sides[0]} and {sides[1] if sides[1:] else 'somewhere unexplored'}.",
        offers=vetted(view, proposed),
    )


def _twin(view: View, selected: str) -> Panel:
    """The map in words: where you are, and who is in sight at what range."""
    own = view.find(Token, selected)
    here = view.get(Zone, own.zone) if own else None
    steps = view.recall(_lines_of_sight, here.id) if here else {}
    return Panel(
        "maps/twin.html",
        "twin",
        here=view.recall(_here, own.name, own.zone) if own else None,
        tokens=tuple(
            Panel(
                "maps/twin_token.html",
                f"twin-{token.id}",
                token=token.id,
                name=token.name,
                where=whereabouts(view, token),
                range=_range(steps.get(token.zone)),
                movable=token.mine or view.seat.is_gm,
            )
            for token in sorted(view.all(Token), key=lambda token: token.name)
            if token.id != selected
        ),
        is_gm=view.seat.is_gm,
    )


def _here(view: View, name: str, id: str) -> Panel:
    zone = view.get(Zone, id)
    exits = tuple(
        (
            exit.name,
            f"{exit.border.type}, {state_of(exit.border)}" if exit.border.is_door else "open",
        )
        for exit in view.recall(offers.exits_of, id)
    )
    return Panel(
        "maps/twin_here.html", "here", name=name, zone=zone.name, text=zone.text, exits=exits
    )


def _lines_of_sight(view: View, zone: str) -> dict[str, int]:
    return distances(view, zone, lambda border: border.type != "wall")


def _range(steps: int | None) -> str:
    if steps is None:
        return ""
    return {0: "same zone", 1: "1 zone away"}.get(steps, f"{steps} zones away")
