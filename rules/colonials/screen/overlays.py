"""What is drawn over the terrain: objectives, tracks, and all that the selected unit can do."""

import json
from collections.abc import Mapping

from rules.boards.hexes.grid import Hex, walk
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.state import BOTH, Battle
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import ground_of
from rules.colonials.movement.moves import MoveTeam, MoveUnit
from rules.colonials.movement.paradrops import DropPlan, PlanDrop, plan_for, stick_of
from rules.colonials.movement.routes import routes
from rules.colonials.muster.deployment import DeployUnit
from rules.colonials.screen.terrain import band, outlines, point
from rules.common.sides.side import in_command
from rules.dice.odds import percent
from rules.engine import Command, Drawing, View


def landmarks(view: View) -> Drawing:
    battle, board = view.the(Battle), ground_of(view).board
    is_early = battle.phase in ("muster", "deployment")
    zones = ((side, band(board.zone(side), board.rows)) for side in BOTH if is_early)
    objectives = tuple((point(hex), battle.holder_of(hex) or "") for hex in board.objectives)
    return Drawing(
        "colonials/board/landmarks.html", "landmarks", zones=tuple(zones), objectives=objectives
    )


def tracks(field: Battlefield) -> Drawing:
    """Where each unit came from in its latest turn, and each laser's beam."""
    on_board = [unit for unit in field.units.values() if unit.hex]
    trails = (
        (side, "".join(_line(each.turn.origin, each.at) for each in on_board if each.side == side))
        for side in BOTH
    )
    beams = (
        _line(field.units[beam.target].hex, each.at) for each in on_board for beam in each.beams
    )
    return Drawing(
        "colonials/board/tracks.html", "tracks", trails=tuple(trails), beams="".join(beams)
    )


def reach(view: View, unit: Unit | None, *, as_team: bool) -> Drawing:
    """Where the selected unit can go, and the command that a tap on a hex completes."""
    if unit is None or not in_command(view.seat, unit.side):
        return Drawing("colonials/board/reach.html", "reach")
    field = field_of(view)
    tap: Command | None = None
    hexes: list[Hex] = []
    if unit.aloft:
        plan = plan_for(view, unit)
        tap = PlanDrop(unit=unit.id, hex="0000", direction=plan.direction if plan else 3)
        hexes = _planned_line(plan, len(stick_of(field, unit))) if plan else []
    elif field.battle.phase == "deployment":
        tap = DeployUnit(unit=unit.id, to="0000")
    elif (field.battle.phase, field.battle.side) == ("movement", unit.side):
        hexes = list(routes(field, unit))
        kind = MoveTeam if as_team and unit.team else MoveUnit
        tap = kind(unit=unit.id, to="0000") if hexes else None
    return Drawing(
        "colonials/board/reach.html",
        "reach",
        outlines=outlines(hexes),
        secret=unit.aloft,
        command=json.dumps(tap.as_json()) if tap else "",
        hex_field="hex" if unit.aloft else "to",
        careful=unit.type == "tiger",
    )


def sights(unit: Unit | None, aimed_at: Hex | None, chances: Mapping[Unit, float]) -> Drawing:
    return Drawing(
        "colonials/board/sights.html",
        "sights",
        line=_line(unit.hex, aimed_at) if unit and aimed_at else "",
        aimed_at=outlines([aimed_at] if aimed_at else []),
        chances=tuple((point(each.at), percent(chance)) for each, chance in chances.items()),
    )


def _planned_line(plan: DropPlan, men: int) -> list[Hex]:
    line = (walk(plan.hex, *[plan.direction] * place) for place in range(men))
    return [hex for hex in line if hex]


def _line(start: Hex | None, end: Hex) -> str:
    return f"M{point(start)}L{point(end)}" if start else ""
