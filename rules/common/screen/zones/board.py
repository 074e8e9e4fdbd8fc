"""The board column for a zone map, in play or in the editor."""

from rules.boards.map import Map
from rules.boards.zones.plan import Border, Zone
from rules.common.characters.character import DEAD
from rules.common.pictures import picture_on
from rules.common.screen.cast.placing import waiting_to_be_placed
from rules.common.screen.pictures import backdrop
from rules.common.screen.stage import can_show, company
from rules.common.screen.zones import (
    cards,
    drawing,
    editing,
    fixtures,
    floors,
    symbols,
    text_map,
    tokens,
)
from rules.common.screen.zones.cards import Additions
from rules.common.zones.editor.offers import new_maps
from rules.common.zones.token import Token
from rules.engine import Focus, Panel, View, checked_offers


def zone_board(view: View, focus: Focus, game: Additions) -> Panel:
    tool = focus.tool if focus.tool in editing.TOOLS and view.seat.is_gm else ""
    selected = () if tool else view.recall(_selected, focus.token)
    map = view.recall(_open_map, focus.map, selected[:1])
    if not map:
        offers = checked_offers(view, new_maps())
        return Panel(
            "maps/no_map.html",
            "board",
            role=view.seat.role,
            offers=offers,
            company=view.recall(company),
            can_show=can_show(view),
        )
    if _is_on_another_map(view, focus.pick, map):
        focus = focus.but(pick="")
    panels = _editor(view, map, focus, tool) if tool else _play(view, map, focus, selected, game)
    return Panel(
        "maps/board.html",
        "board",
        map=map,
        is_gm=view.seat.is_gm,
        can_show=can_show(view) and not tool,
        editing=bool(tool),
        tokens=view.recall(tokens.tokens, map, selected),
        text_map=view.recall(text_map.text_map, map, selected),
        legend=view.recall(symbols.legend, map),
        **view.recall(_scenery, map, tool == "picture"),
        **panels,
    )


def _scenery(view: View, map: str, adjusting: bool) -> dict[str, Panel | bool | tuple[object, ...]]:
    """The inputs that do not change when a token moves, recalled together."""
    maps = sorted(view.all(Map), key=lambda map: map.name)
    hull, plating = view.recall(drawing.hull, map)
    return {
        "maps": tuple((each.id, each.name) for each in maps),
        "fogged": not view.seat.sees_all,
        "pictured": picture_on(view, map) is not None,
        "extent": view.recall(drawing.extent, map),
        "backdrop": view.recall(backdrop, map, adjusting),
        "hull": hull,
        "plating": plating,
        "floors": view.recall(floors.floors, map),
        "fixtures": view.recall(fixtures.fixtures, map),
        "walls": view.recall(drawing.walls, map),
        "doors": view.recall(drawing.doors, map),
    }


def _play(
    view: View, map: str, focus: Focus, selected: tuple[str, ...], game: Additions
) -> dict[str, Panel | None]:
    goal = focus.target or focus.pick
    mover = selected[0] if goal and len(selected) == 1 else ""
    return {
        "light": view.recall(floors.light, map),
        "marks": view.recall(game.marks, map) if game.marks else None,
        "overlay": view.recall(tokens.route, map, mover, goal) if mover else tokens.NO_ROUTE,
        "picked": _card(view, focus, selected, game),
        "actions": view.recall(cards.actions, selected, focus.tool == "add", game),
        "lights": view.recall(cards.lights_menu, map) if view.seat.is_gm else None,
        "menu": view.recall(cards.gm_menu, map) if view.seat.is_gm else None,
    }


def _card(view: View, focus: Focus, selected: tuple[str, ...], game: Additions) -> Panel:
    card = cards.NOTHING_PICKED
    if focus.pick:
        waiting = view.recall(waiting_to_be_placed, focus.sheet)
        card = view.recall(cards.picked, focus.pick, selected, waiting, game)
    if card is cards.NOTHING_PICKED and selected and not view.seat.is_gm:
        return view.recall(cards.surroundings, view.get(Token, selected[0]).zone)
    return card


def _editor(view: View, map: str, focus: Focus, tool: str) -> dict[str, Panel | None]:
    pick = focus.pick if tool == "select" else ""
    return {
        "seen": view.recall(editing.sight, map, pick),
        "guides": view.recall(editing.guides, map),
        "overlay": view.recall(editing.handles, map, pick, focus.target),
        "inspector": view.recall(editing.inspector, map, focus.pick, focus.target, tool),
        "actions": editing.toolbar(tool),
    }


def _selected(view: View, wanted: str) -> tuple[str, ...]:
    """The tokens that the action bar is for: those asked for, or else one of a player's own."""
    if view.seat.is_gm:
        return tuple(id for id in dict.fromkeys(wanted.split(",")) if view.find(Token, id))
    own = [each for each in view.all(Token) if each.mine]
    own.sort(key=lambda each: (each.id != wanted, DEAD in each.badges, each.name))
    return tuple(each.id for each in own[:1])


def _is_on_another_map(view: View, pick: str, map: str) -> bool:
    """A pick on another map gets no card, since its shortcut keys would act on something unseen.

    The browser keeps the pick, so that the next zone picked can be compared or linked with it.
    """
    border = view.find(Border, pick)
    zone = view.find(Zone, border.zones[0] if border else pick)
    return zone is not None and zone.map != map


def _open_map(view: View, wanted: str, selected: tuple[str, ...]) -> str:
    """The map asked for, or else the selected token's, or else the one with most of the party."""
    if view.find(Map, wanted):
        return wanted
    tokens = [view.get(Token, id) for id in selected] or [t for t in view.all(Token) if not t.npc]
    maps = [zone.map for token in tokens if (zone := view.find(Zone, token.zone))]
    if maps:
        return max(sorted(set(maps)), key=maps.count)
    return min(((map.name, map.id) for map in view.all(Map)), default=("", ""))[1]
