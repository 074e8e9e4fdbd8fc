"""The left column: the sides, where the battle stands, and what this seat should do next."""

from rules.colonials.army.commands import army_offers, list_choices, list_named
from rules.colonials.army.lists import Army, points_of
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.state import (
    BOTH,
    SIDE_NAMES,
    Battle,
    SideKey,
    Terms,
    enemy_of,
)
from rules.colonials.board.ground import Board
from rules.colonials.movement.paradrops import stick_name, sticks_aloft
from rules.colonials.muster.fielding import Muster, SetTerms, muster_of
from rules.colonials.offers.general import ending_offers, field_offer, onward_offers
from rules.colonials.screen.advice import column_advice, computers_turn, headline, waiting_units
from rules.colonials.screen.builder import builder
from rules.colonials.tables.stats import stats_of
from rules.colonials.turn.victory import surviving_points
from rules.common.screen.forms import form
from rules.common.screen.sides import sides_panel
from rules.common.wording import counted
from rules.engine import Focus, Panel, View, checked_offer, checked_offers


def column(view: View, focus: Focus) -> Panel:
    if view.find(Army, focus.sheet):
        return view.recall(builder, focus.sheet, focus.pick)
    field = field_of(view)
    if field.battle.phase == "muster":
        sections = (*(view.recall(_muster, side) for side in BOTH), view.recall(_readiness))
    else:
        sections = (_score(field), _orders(view, field), *_reports(field))
    return Panel(
        "colonials/column/column.html",
        "side",
        heading=view.recall(_heading),
        sides=view.recall(sides_panel),
        sections=(*sections, view.recall(_lists), view.recall(_terms)),
    )


def _heading(view: View) -> Panel:
    field = field_of(view)
    battle = field.battle
    return Panel(
        "colonials/column/heading.html",
        "heading",
        name=field.ground.board.name,
        headline=headline(battle),
        briefing=battle.briefing if battle.turn <= 1 else "",
        verdict=battle.verdict,
        advice=column_advice(view),
        computers_turn=computers_turn(view),
    )


def _muster(view: View, side: SideKey) -> Panel:
    muster = muster_of(view, side)
    is_known = muster is not None and muster.shows("elements")
    return Panel(
        "colonials/column/muster.html",
        f"muster-{side}",
        side=side,
        title=SIDE_NAMES[side],
        fielded=muster is not None,
        name=muster.name if muster and is_known else "",
        points=points_of(stats_of(view), muster.elements) if muster and is_known else 0,
        faults=muster.faults if muster else (),
        ready=side in view.the(Battle).ready,
        offer=checked_offer(view, field_offer(view, side)),
        choices=view.recall(list_choices),
        fielded_list=_list_behind(view, muster) if muster and is_known else "",
    )


def _list_behind(view: View, muster: Muster) -> str:
    """Two lists may share a name, so their elements are compared too."""
    for choice in view.recall(list_choices):
        army = list_named(view, choice.value)
        if (army.name, army.elements) == (muster.name, muster.elements):
            return choice.value
    return ""


def _readiness(view: View) -> Panel:
    return Panel(
        "colonials/column/readiness.html",
        "readiness",
        offers=checked_offers(view, onward_offers(view)),
    )


def _score(field: Battlefield) -> Panel:
    rows = (
        (side, SIDE_NAMES[side], field.battle.objectives_of(side), surviving_points(field, side))
        for side in BOTH
    )
    objectives = len(field.ground.board.objectives)
    return Panel("colonials/column/score.html", "score", rows=tuple(rows), objectives=objectives)


def _orders(view: View, field: Battlefield) -> Panel:
    sides = () if field.battle.phase == "over" else BOTH
    sticks = (unit for side in sides for unit in sticks_aloft(field, side))
    waiting = view.recall(waiting_units)
    return Panel(
        "colonials/column/orders.html",
        "orders",
        waiting=tuple((unit.id, unit.tag, unit.name) for unit in waiting),
        sticks=tuple((unit.id, unit.side, stick_name(unit)) for unit in sticks),
    )


def _reports(field: Battlefield) -> tuple[Panel, ...]:
    """Summaries of the last turn and the current one, for someone who has been away."""
    battle = field.battle
    if battle.turn == 0:
        return ()
    waited = enemy_of(battle.side)
    last_number = battle.turn - (battle.side == battle.first)
    turns = (
        (waited, last_number, ""),
        (battle.side, battle.turn, "" if battle.phase == "over" else " so far"),
    )
    return tuple(
        _report(field, side, f"{SIDE_NAMES[side]}'s turn {number}{extent}")
        for side, number, extent in turns
        if number
    )


def _report(field: Battlefield, side: SideKey, title: str) -> Panel:
    turns = [unit.turn for unit in field.units.values() if unit.side == side]
    moved, fired = sum(turn.hexes > 0 for turn in turns), sum(len(turn.fired) for turn in turns)
    return Panel(
        "colonials/column/report.html",
        f"report-{side}",
        title=title,
        summary=f"{counted(moved, 'unit')} moved, {counted(fired, 'attack')}.",
        deeds=tuple(deed for turn in turns for deed in turn.deeds),
    )


def _lists(view: View) -> Panel:
    stats = stats_of(view)
    armies = sorted(view.all(Army), key=lambda army: army.name)
    return Panel(
        "colonials/column/lists.html",
        "lists",
        armies=tuple((army.id, army.name, points_of(stats, army.elements)) for army in armies),
        offers=checked_offers(view, army_offers(view, None)),
    )


def _terms(view: View) -> Panel:
    battle = view.the(Battle)
    editable = view.seat.is_gm and battle.phase == "muster"
    fields = form("terms-form", battle.terms, SetTerms(changes={}), Terms.model_fields)
    return Panel(
        "colonials/column/terms.html",
        "terms",
        terms=battle.terms,
        form=fields if editable else None,
        board=view.the(Board).id if view.seat.may("look") else None,
        offers=checked_offers(view, ending_offers(view)),
    )
