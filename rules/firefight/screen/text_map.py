"""The ground in words, from which the game can be played by keyboard."""

from rules.boards.ground.geometry import Point, bearing, compass_point, nearest_on
from rules.common.wording import counted
from rules.engine import Panel, View
from rules.firefight.ground.pieces import Barrier, Token, metres_between
from rules.firefight.ground.sightline import sightline
from rules.firefight.ground.terrain import describe
from rules.firefight.ground.threats import Aim, CoveredZone, Lane, Threat, threats

NEAREST_BARRIERS = 30


def text_map(view: View, selected: str, tool: str) -> Panel:
    own = view.find(Token, selected)
    others = sorted(
        (token for token in view.all(Token) if token != own), key=lambda token: token.name
    )
    origin = own.at if own else (0, 0)
    barriers = sorted(
        view.all(Barrier), key=lambda each: metres_between(origin, nearest_on(each.ends, origin))
    )
    return Panel(
        "firefight/board/text_map.html",
        "text-map",
        here=Panel(
            "firefight/board/text_map_here.html",
            "here",
            own=own,
            place=_place(origin),
            facing=compass_point(own.facing) if own else "",
            draws=tool == "wall" or tool.startswith("cover."),
        ),
        tokens=tuple(_token(view, own, token) for token in others),
        threats=tuple(_threat(view, threat) for threat in threats(view)),
        barriers=Panel(
            "firefight/board/text_map_barriers.html",
            "text-map-barriers",
            barriers=tuple(
                (each.id, describe(view, each), " to ".join(map(_place, each.ends)))
                for each in barriers[:NEAREST_BARRIERS]
            ),
        ),
    )


def _token(view: View, own: Token | None, token: Token) -> Panel:
    facts = [f"at {_place(token.at)}", *(badge.label.lower() for badge in token.badges)]
    if own:
        hostile = own.side != token.side
        away = sightline(view, own, token) if hostile else f"{metres_between(own.at, token.at):g} m"
        facts.append(f"bearing {bearing(own.at, token.at):.0f}°, {away}")
    return Panel(
        "firefight/board/text_map_token.html",
        f"text-map-{token.id}",
        token=token.id,
        name=token.name,
        where=f"{token.side.capitalize()}, {', '.join(facts)}",
        hostile=own is not None and own.side != token.side,
        movable=token.is_controlled(view),
    )


def _threat(view: View, threat: Threat) -> str:
    name = view.get(Token, threat.token).name
    if isinstance(threat, Lane):
        dice, muzzle = counted(threat.dice, "die", "dice"), _place(threat.muzzle(view))
        return f"{name} lays a fire lane of {dice} from {muzzle} on bearing {threat.bearing:.0f}°."
    if isinstance(threat, CoveredZone):
        return f"{name} covers {threat.degrees}° around bearing {threat.bearing:.0f}°."
    assert isinstance(threat, Aim)
    return f"{name} aims at {view.get(Token, threat.target).name}."


def _place(point: Point) -> str:
    return f"({round(point[0], 1):g}, {round(point[1], 1):g})"
