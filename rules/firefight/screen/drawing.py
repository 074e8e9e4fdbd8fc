"""A view of the ground as SVG panels."""

from rules.boards.ground.geometry import Path, toward
from rules.common.screen.drawing import SCALE, coordinates, extent_of, layer, path_of, rings_of
from rules.common.screen.tokens import token_inputs
from rules.engine import Drawing, Panel, System, View
from rules.firefight.fight import PACES, Fight
from rules.firefight.ground.fog import in_sight_of_blue
from rules.firefight.ground.pieces import Barrier, Ground, Token
from rules.firefight.ground.terrain import describe
from rules.firefight.ground.threats import Aim, Lane, Threat, threats
from rules.firefight.movement.paces import metres_at
from rules.firefight.tables.protection import SPOTS, CoverPreset, CoverPresets

GRIDS = (1, 5, 10, 50, 100, 500)
MOST_SQUARES = 20
LABEL_AT = 6
"""How far from the muzzle a lane's count of dice is drawn, in metres."""


def grid_of(ground: Ground) -> int:
    return next(step for step in GRIDS if max(ground.width, ground.depth) <= step * MOST_SQUARES)


def extent(view: View) -> Drawing:
    return extent_of((0, 0, *_size(view.the(Ground))))


def floor(view: View) -> Drawing:
    ground = view.the(Ground)
    return Drawing(
        "firefight/board/floor.html", "floor", size=_size(ground), step=grid_of(ground) * SCALE
    )


def barriers(view: View) -> Drawing:
    return layer("barriers", (_barrier(view, barrier) for barrier in view.all(Barrier)))


def threat_areas(view: View) -> Drawing:
    return layer("threats", (view.recall(_threat, threat) for threat in threats(view)))


def tokens(view: View, selected: str, target: str) -> Drawing:
    system, up = System.of(view), view.the(Fight).up
    drawn = (
        Drawing(
            "firefight/board/token.html",
            f"fighter-{token.id}",
            **token_inputs(system, token),
            side=token.side,
            shape="hexagon" if token.side == "red" else "round",
            place=coordinates(token.at),
            facing=f"{token.facing:.0f}",
            character=token.character if token.is_controlled(view) else "",
            selected=token.id == selected,
            targeted=token.id == target,
            up=token.id == up,
            down=token.down,
            unseen=token.hidden or _is_unseen_by_players(view, token),
        )
        for token in view.all(Token)
    )
    return layer("tokens", drawn)


def plan(view: View, selected: str, path: Path, line_of_fire: Path) -> Drawing:
    """How far each pace would take whoever is up, and the move or shot being considered."""
    token = view.find(Token, selected)
    up = token if token and token.id == view.the(Fight).up else None
    return Drawing(
        "firefight/board/plan.html",
        "plan",
        centre=coordinates(token.at) if token else "",
        rings=tuple(
            (pace, round(metres_at(view, up.character, pace) * SCALE)) for pace in PACES[1:] if up
        ),
        path=path_of([path]) if path else "",
        goal=coordinates(path[-1]) if path else "",
        line_of_fire=path_of([line_of_fire]) if line_of_fire else "",
    )


def legend(view: View) -> Panel:
    return Panel(
        "firefight/board/legend.html",
        "legend",
        sees_all=view.seat.sees_all,
        covers=tuple((_class_of(preset), preset) for preset in view.the(CoverPresets).rows),
    )


def _is_unseen_by_players(view: View, token: Token) -> bool:
    """True in the GM's view, for a Red token that Blue cannot see."""
    return view.seat.sees_all and token.side == "red" and not in_sight_of_blue(view, token)


def _barrier(view: View, barrier: Barrier) -> Drawing:
    return Drawing(
        "firefight/board/barrier.html",
        f"barrier-{barrier.id}",
        barrier=barrier.id,
        name=describe(view, barrier),
        look=_class_of(view.the(CoverPresets).find(barrier.cover)) if barrier.cover else "wall",
        line=path_of([barrier.ends]),
    )


def _class_of(preset: CoverPreset | None) -> str:
    if preset and preset.corner:
        return "corner"
    hidden = len(preset.hides) if preset else 0
    return "full" if hidden == len(SPOTS) else "high" if hidden > len(SPOTS) / 2 else "low"


def _threat(view: View, threat: Threat) -> Drawing:
    token, field = view.get(Token, threat.token), threat.field(view)
    target = view.get(Token, threat.target) if isinstance(threat, Aim) else None
    lane = threat if isinstance(threat, Lane) else None
    return Drawing(
        "firefight/board/threat.html",
        f"threat-{threat.id}",
        kind=threat.kind,
        colour=token.colour,
        area=rings_of(field.outlines) if field else "",
        aim=path_of([(token.at, target.at)]) if target else "",
        dice=lane.dice if lane else 0,
        label_at=coordinates(toward(lane.muzzle(view), lane.bearing, LABEL_AT)) if lane else "",
    )


def _size(ground: Ground) -> tuple[int, int]:
    return (ground.width * SCALE, ground.depth * SCALE)
