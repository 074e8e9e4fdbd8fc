"""Tokens on the map, and the path that the selected one would take."""

from functools import lru_cache

from rules.boards.zones.geometry import Point, middle_of, step_inside
from rules.boards.zones.plan import Border, Zone, zones_on
from rules.boards.zones.spots import TOKEN_RADIUS, token_spots
from rules.common.characters.character import DEAD
from rules.common.screen.drawing import SCALE, coordinates, layer, path_of
from rules.common.screen.tokens import token_inputs
from rules.common.screen.zones.drawing import unexplored_side
from rules.common.wording import counted
from rules.common.zones.moves import MoveToken
from rules.common.zones.token import Token
from rules.engine import Drawing, System, View

NO_ROUTE = Drawing("maps/route.html", "route")
DRAWN_RADIUS = 18
"""That of the shape in maps/token.html, before it is scaled."""


def tokens(view: View, map: str, selected: tuple[str, ...]) -> Drawing:
    system, is_gm = System.of(view), view.seat.is_gm
    drawn: list[Drawing] = []
    crowds: dict[str, list[Token]] = {}
    for token in view.all(Token):
        if door := view.find(Border, token.peeking) if token.peeking else None:
            zone = view.find(Zone, token.zone) or view.get(Zone, door.zones[0])
            step = TOKEN_RADIUS * (1.1 if zone.id == token.zone else -1.1)
            spot = step_inside(zone.outline, door.line, step)
            if zone.map == map:
                drawn.append(_token(system, token, spot, 0.7, token.id in selected, is_gm))
        else:
            crowds.setdefault(token.zone, []).append(token)
    for zone in zones_on(view, map):
        if zone.id in crowds:
            drawn += _crowd(system, zone, tuple(crowds[zone.id]), selected, is_gm)
    return layer("tokens", sorted(drawn, key=lambda panel: panel.id))


def route(view: View, map: str, token: str, goal: str) -> Drawing:
    """The way to a zone, or through a border that leads to one not yet explored."""
    mover, door = view.find(Token, token), view.find(Border, goal)
    beyond = unexplored_side(view, door) if door else None
    is_a_place = beyond or view.find(Zone, goal)
    path = mover and is_a_place and MoveToken(token=token, to=goal).path(view)
    if not (mover and path):
        return NO_ROUTE
    here = view.get(Zone, mover.zone)
    lines = []
    for step in path:
        there = view.find(Zone, step.zone) or here
        end = beyond if beyond and step.zone == goal else there.centre
        by = [middle_of(step.way.line)] if isinstance(step.way, Border) else []
        if here.map == there.map == map:
            lines.append((here.centre, *by, end))
        here = there
    return Drawing(
        "maps/route.html",
        "route",
        line=path_of(lines),
        end=coordinates(end) if here.map == map else "",
        length=counted(len(path), "zone"),
    )


@lru_cache(maxsize=4096)
def _crowd(
    system: System, zone: Zone, crowd: tuple[Token, ...], selected: tuple[str, ...], is_gm: bool
) -> tuple[Drawing, ...]:
    spots, scale = token_spots(zone.outline, zone.centre, len(crowd))
    in_order = sorted(crowd, key=lambda token: token.name)
    return tuple(
        _token(system, token, spot, scale, token.id in selected, is_gm)
        for token, spot in zip(in_order, spots, strict=True)
    )


def _token(
    system: System, token: Token, spot: Point, scale: float, selected: bool, is_gm: bool
) -> Drawing:
    return Drawing(
        "maps/token.html",
        f"token-{token.id}",
        **token_inputs(system, token),
        npc=token.npc,
        shape="hexagon" if token.creature else "boxed" if token.npc else "round",
        dead=DEAD in token.badges,
        unseen=token.shows("hidden") and token.hidden,
        at=coordinates(spot),
        scale=f"{scale * TOKEN_RADIUS * SCALE / DRAWN_RADIUS:.2f}",
        selected=selected,
        followed=selected and not is_gm,
        movable=token.mine or is_gm,
    )
