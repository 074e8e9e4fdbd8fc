"""The board column: the drawing, the card for what is selected, and the way to the next phase."""

from collections.abc import Sequence

from rules.colonials.battle.field import Battlefield, survey
from rules.colonials.battle.state import FIGHTING, SIDE_NAMES, Battle
from rules.colonials.battle.turns import yet_to_act
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Board
from rules.colonials.offers.general import new_board_offer, onward_offers
from rules.colonials.screen import cards, counters, overlays, terrain
from rules.colonials.tables.terrain import LETTERS, TerrainTable
from rules.common.sides.side import in_command
from rules.engine.offers import vet, vetted
from rules.engine.panels import Focus, Panel
from rules.engine.view import View

BRUSHES = (*LETTERS, "objective")


def board(view: View, focus: Focus) -> Panel:
    field = survey(view)
    ground = field.ground.board
    unit = _standing(field, focus.token)
    target = _standing(field, focus.target) if unit and unit.hex else None
    target = target if target and unit and target.hex and target.side != unit.side else None
    picked = focus.pick if focus.pick in field.ground.hexes else None
    aimed_at = target.hex if target else picked
    chances = cards.chances_of(field, unit) if unit else {}
    as_team = focus.tool == "team"
    waiting = view.recall(waiting_units)
    can_paint = view.seat.is_gm and field.battle.phase == "muster"

    if unit and unit.hex and aimed_at:
        card = cards.target_card(view, unit, aimed_at, target)
    elif unit:
        card = cards.unit_card(view, unit, chances, as_team=as_team)
    elif can_paint:
        card = view.recall(_palette, focus.tool)
    elif picked:
        card = cards.hex_card(field, picked)
    else:
        card = Panel("colonials/board/hex_card.html", "card")

    ids = {each.id for each in waiting}
    return Panel(
        "colonials/board/board.html",
        "board",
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
        status=view.recall(_status),
        card=card,
        onward=_onward(view, unit, waiting),
        twin=counters.twin(field),
    )


def waiting_units(view: View) -> tuple[Unit, ...]:
    """This seat's units that are yet to act."""
    field = survey(view)
    return tuple(yet_to_act(field)) if in_command(view.seat, field.battle.side) else ()


def headline(battle: Battle) -> str:
    if battle.phase not in FIGHTING:
        return "Battle over" if battle.phase == "over" else battle.phase.capitalize()
    return f"Turn {battle.turn} of {battle.terms.turns} · {SIDE_NAMES[battle.side]} {battle.phase}"


def _standing(field: Battlefield, id: str) -> Unit | None:
    unit = field.units.get(id)
    return unit if unit and not unit.lost else None


def _followed(view: View) -> str:
    """The counter that a small screen opens on. It stays put as other units are selected."""
    field = survey(view)
    own = (unit.id for unit in field.of(view.seat.side or field.battle.side) if unit.hex)
    return next(own, "")


def _status(view: View) -> Panel:
    battle = view.the(Battle)
    side = battle.side if battle.phase in FIGHTING else battle.winner
    return Panel("colonials/board/clock.html", "status", text=headline(battle), side=side)


def _onward(view: View, selected: Unit | None, waiting: Sequence[Unit]) -> Panel:
    ids = [unit.id for unit in waiting]
    after = ids.index(selected.id) + 1 if selected and selected.id in ids else 0
    return Panel(
        "colonials/board/actions.html",
        "onward",
        count=len(ids),
        next=ids[after % len(ids)] if ids else "",
        offers=tuple(
            offer
            for offer in vetted(view, onward_offers(view))
            if view.the(Battle).phase != "muster"
        ),
    )


def _palette(view: View, tool: str) -> Panel:
    rows = view.the(TerrainTable).rows
    return Panel(
        "colonials/board/palette.html",
        "card",
        brush=tool if tool in BRUSHES else "",
        terrains=tuple((row.id, row.name) for row in rows),
        board=view.the(Board).id,
        new_board=vet(view, new_board_offer(view.the(Board))),
    )
