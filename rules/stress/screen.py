"""The Stress Dice table as panels."""

from rules.common.characters.character import in_control
from rules.common.characters.roster import roster
from rules.common.tables.panels import rule_tables
from rules.common.zones.board import zone_board
from rules.engine.offers import vet
from rules.engine.panels import Focus, Panel, Screen
from rules.engine.view import View
from rules.stress import offers
from rules.stress.rolls import OpenRoll
from rules.stress.sheet import SUPPLIES, Sheet
from rules.stress.sheet_panels import editor, glance, sheet
from rules.stress.supplies import GroupSupplies


def screen(view: View, focus: Focus) -> Screen:
    return Screen(
        side=view.recall(_side, focus),
        board=view.recall(zone_board, focus),
        settings=(view.recall(_group_supplies), rule_tables(view, focus)),
        slots=view.recall(_open_rolls),
    )


def _side(view: View, focus: Focus) -> Panel:
    return roster(view, focus, sheet, editor, glance)


def _open_rolls(view: View) -> tuple[Panel, ...]:
    own = (roll for roll in view.all(OpenRoll) if in_control(view, view.get(Sheet, roll.character)))
    return tuple(view.recall(_second_chances, roll.id) for roll in own)


def _second_chances(view: View, id: str) -> Panel:
    roll = view.get(OpenRoll, id)
    push, point = vet(view, offers.push(view, roll)), vet(view, offers.story_point(roll))
    return Panel(
        "stress/second_chances.html",
        roll.card,
        roll=id,
        push=None if roll.pushed else push,
        point=point if point and not point.refusal else None,
        points=view.get(Sheet, roll.character).story_points,
        close=vet(view, offers.close(roll)),
    )


def _group_supplies(view: View) -> Panel:
    ratings = view.the(GroupSupplies).ratings
    return Panel(
        "stress/group_supplies.html",
        "group-supplies",
        ratings=tuple((supply, ratings.of(supply)) for supply in SUPPLIES),
        is_gm=view.seat.is_gm,
        is_spectator=view.seat.is_spectator,
    )
