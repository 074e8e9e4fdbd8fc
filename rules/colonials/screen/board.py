"""The board column: the drawing, the card for what is selected, and the way to the next phase."""

from collections.abc import Sequence

from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.state import FIGHTING, Battle
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Board
from rules.colonials.movement.paradrops import stick_name, sticks_aloft
from rules.colonials.offers.general import new_board_offer, onward_offers
from rules.colonials.screen import cards, counters, overlays, terrain
from rules.colonials.screen.advice import board_hint, computers_turn, headline, waiting_units
from rules.colonials.tables.terrain import LETTERS, TerrainTable
from rules.common.screen.stage import can_show
from rules.common.sides.side import in_command
from rules.engine import Focus, Panel, View, checked_offer, checked_offers

BRUSHES = (*LETTERS, "objective")
BEST = "best"
"""As a target, whichever enemy the selected unit is likeliest to harm."""


def board(view: View, focus: Focus) -> Panel:
    field = field_of(view)
    ground = field.ground.board
    unit = _standing(field, focus.token)
    chances = cards.chances_of(field, unit) if unit else {}
    target = next(iter(chances), None) if focus.target == BEST else _foe(field, unit, focus.target)
    picked = focus.pick if focus.pick in field.ground.hexes else None
    aimed_at = target.hex if target else picked
    as_team = focus.tool == "team"
    waiting = view.recall(waiting_units)
    ids = {each.id for each in waiting}
    can_paint = view.seat.is_gm and field.battle.phase == "muster"

    if unit and unit.hex and aimed_at:
        card = cards.target_card(view, unit, aimed_at, target)
    elif unit:
        card = cards.unit_card(view, unit, chances, as_team=as_team, is_due=unit.id in ids)
    elif can_paint:
        card = view.recall(_palette, focus.tool)
    elif picked:
        card = cards.hex_card(field, picked)
    else:
        card = Panel("colonials/board/hex_card.html", "picked")

    return Panel(
        "colonials/board/board.html",
        "board",
        can_show=can_show(view),
        map=ground.id,
        size=f"{ground.columns}x{ground.rows}",
        commands=view.seat.side or "",
        extent=view.recall(terrain.extent),
        terrain=view.recall(terrain.terrain),
        landmarks=view.recall(overlays.landmarks),
        tracks=overlays.tracks(field),
        reach=overlays.reach(view, unit, as_team=as_team),
        counters=counters.counters(field, unit.id if unit else "", ids, _followed(view)),
        sights=overlays.sights(unit, aimed_at, chances),
        clock=view.recall(_clock),
        picked=card,
        legend=view.recall(_legend),
        actions=_actions(view, unit, waiting),
        text_map=counters.text_map(field),
    )


def _standing(field: Battlefield, id: str) -> Unit | None:
    unit = field.units.get(id)
    return unit if unit and not unit.lost else None


def _foe(field: Battlefield, unit: Unit | None, id: str) -> Unit | None:
    """An enemy of the selected unit, if both are on the board."""
    foe = _standing(field, id)
    return foe if unit and foe and unit.hex and foe.hex and foe.side != unit.side else None


def _followed(view: View) -> str:
    """The counter that a small screen opens on. It stays put as other units are selected."""
    field = field_of(view)
    own = (unit.id for unit in field.of(view.seat.side or field.battle.side) if unit.hex)
    return next(own, "")


def _clock(view: View) -> Panel:
    battle = view.the(Battle)
    is_fighting, is_deploying = battle.phase in FIGHTING, battle.phase == "deployment"
    return Panel(
        "colonials/board/clock.html",
        "clock",
        text=headline(battle),
        side=battle.side if is_fighting else battle.winner,
        own_turn=in_command(view.seat, battle.side) if is_fighting else is_deploying,
    )


def _actions(view: View, selected: Unit | None, waiting: Sequence[Unit]) -> Panel:
    field, ids = field_of(view), [unit.id for unit in waiting]
    phase = field.battle.phase
    after = ids.index(selected.id) + 1 if selected and selected.id in ids else 0
    return Panel(
        "colonials/board/actions.html",
        "actions",
        hint="" if selected else board_hint(view),
        computers_turn=view.recall(computers_turn),
        sticks=() if selected else _able_to_drop(view, field),
        count=len(ids),
        next=ids[after % len(ids)] if ids else "",
        next_target=BEST if phase == "combat" else "",
        is_done=selected is not None and not selected.aloft and selected.id not in ids,
        offers=() if phase == "muster" else checked_offers(view, onward_offers(view)),
    )


def _able_to_drop(view: View, field: Battlefield) -> tuple[tuple[str, str], ...]:
    side = field.battle.side
    if field.battle.phase != "movement" or not in_command(view.seat, side):
        return ()
    return tuple((unit.id, stick_name(unit)) for unit in sticks_aloft(field, side))


def _legend(view: View) -> Panel:
    marked = (name for name in LETTERS if name not in terrain.UNMARKED)
    terrains = tuple((LETTERS[name], view.the(TerrainTable).row(name)) for name in marked)
    return Panel("colonials/board/legend.html", "legend", teams=counters.EMBLEMS, terrains=terrains)


def _palette(view: View, tool: str) -> Panel:
    rows = view.the(TerrainTable).rows
    return Panel(
        "colonials/board/palette.html",
        "picked",
        brush=tool if tool in BRUSHES else "",
        terrains=tuple((row.id, row.name) for row in rows),
        board=view.the(Board).id,
        new_board=checked_offer(view, new_board_offer(view.the(Board))),
    )
