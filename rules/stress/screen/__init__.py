"""The page of a Stress Dice campaign, as panels."""

from rules.common.characters.character import in_control
from rules.common.screen.roster import roster
from rules.common.screen.tables import rule_tables
from rules.common.screen.zones.board import zone_board
from rules.engine import Focus, Panel, Screen, View, checked_offer, open_offers
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.gear.supplies import GroupSupplies
from rules.stress.offers import rolls
from rules.stress.screen import scene
from rules.stress.screen.board import ON_THE_MAP
from rules.stress.screen.creature_form import CREATURE_FORM
from rules.stress.screen.editor import editor
from rules.stress.screen.likely import likely
from rules.stress.screen.sheet import full_sheet, glance
from rules.stress.screen.status import status
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import SUPPLIES

ICONS = {
    "dead": "skull",
    "broken": "heart-crack",
    "panic": "zap",
    "condition": "triangle-alert",
    "injured": "bandage",
    "grabbed": "hand-grab",
    "prone": "arrow-down-to-line",
    "overwatch": "eye",
    "aiming": "crosshair",
    "cover": "shield",
    "asleep": "moon",
    "resting": "coffee",
}


def screen(view: View, focus: Focus) -> Screen:
    return Screen(
        side=view.recall(_side, focus),
        board=view.recall(zone_board, focus, ON_THE_MAP),
        settings=(view.recall(_group_supplies), rule_tables(view, focus)),
        slots=view.recall(_open_rolls),
        status=view.recall(status),
        likely=view.recall(likely, focus.token, focus.aim),
    )


def _side(view: View, focus: Focus) -> Panel:
    pages, above = {"story": scene.story_page}, view.recall(scene.strip)
    return roster(
        view, focus, full_sheet, editor, glance, pages=pages, above=above, species=CREATURE_FORM
    )


def _open_rolls(view: View) -> tuple[Panel, ...]:
    """Recalled by character, because a memo keyed by a roll would stay after the roll closed."""
    rollers = dict.fromkeys(roll.character for roll in view.all(OpenRoll))
    own = (id for id in rollers if in_control(view, view.get(Sheet, id)))
    return tuple(panel for id in own for panel in view.recall(_chances_of, id))


def _chances_of(view: View, character: str) -> tuple[Panel, ...]:
    return tuple(_second_chances(view, roll) for roll in view.recall(_rolls_of, character))


def _rolls_of(view: View, character: str) -> tuple[OpenRoll, ...]:
    return tuple(roll for roll in view.all(OpenRoll) if roll.character == character)


def _second_chances(view: View, roll: OpenRoll) -> Panel:
    sheet = view.get(Sheet, roll.character)
    push = checked_offer(view, rolls.push(view, roll))
    point = checked_offer(view, rolls.story_point(roll))
    never_pushable = roll.pushes or roll.final or not sheet.has_nerves
    return Panel(
        "stress/second_chances.html",
        roll.card,
        roll=roll.id,
        push=None if push and push.refusal and never_pushable else push,
        # A roll that is waiting on a prompt shows this button there instead.
        point=point if point and not (point.refusal or roll.waits) else None,
        points=sheet.story_points,
        stunts_left=roll.stunts,
        stunts=open_offers(view, rolls.stunts(roll)),
        close=checked_offer(view, rolls.close(roll)),
        overrule=checked_offer(view, rolls.overrule(roll)),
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
