"""The Squad Moves table as panels."""

from rules.common.characters.character import Character
from rules.common.characters.roster import roster
from rules.common.forms import form
from rules.common.tables.panels import rule_tables
from rules.common.zones.board import zone_board
from rules.engine.offers import vet, vetted
from rules.engine.panels import Focus, Panel, Screen
from rules.engine.view import View
from rules.squad import offers
from rules.squad.civilians import Promise
from rules.squad.memorial import Fallen
from rules.squad.mission import EDITABLE, EditMission, Mission, mission_under_way
from rules.squad.sheet_panels import AimedSheet, editor, glance


def screen(view: View, focus: Focus) -> Screen:
    return Screen(
        side=view.recall(_side, focus),
        board=view.recall(zone_board, focus),
        settings=(rule_tables(view, focus),),
    )


def _side(view: View, focus: Focus) -> Panel:
    pages = {"mission": _missions, "memorial": _memorial}
    at_the_party = focus.sheet not in pages and not view.find(Character, focus.sheet)
    above = view.recall(_gm_strip) if view.seat.is_gm and at_the_party else None
    return roster(view, focus, AimedSheet(focus.aim), editor, glance, pages=pages, above=above)


def _gm_strip(view: View) -> Panel:
    reinforcements = vetted(view, offers.reinforcements(view))
    return Panel("squad/reinforcements.html", "reinforcements", offers=reinforcements)


def _missions(view: View, focus: Focus) -> Panel:
    missions = sorted(view.all(Mission), key=lambda mission: mission.number)
    promises = sorted(view.all(Promise), key=lambda promise: -promise.number)
    plan = vet(view, offers.plan_mission())
    return Panel(
        "squad/missions.html",
        "missions",
        at_base=mission_under_way(view) is None,
        current=tuple(_mission(view, each) for each in missions if each.state != "over"),
        past=tuple(each for each in missions[::-1] if each.state == "over"),
        plan=plan if plan and not plan.refusal else None,
        promises=tuple((each, vetted(view, offers.promise_offers(each))) for each in promises),
    )


def _mission(view: View, mission: Mission) -> Panel:
    edit = EditMission(mission=mission.id, changes={})
    return Panel(
        "squad/mission.html",
        f"mission-{mission.id}",
        mission=mission,
        fields=form(f"plan-{mission.id}", mission, edit, EDITABLE) if view.seat.is_gm else None,
        offers=vetted(view, offers.mission_offers(view, mission)),
    )


def _memorial(view: View, focus: Focus) -> Panel:
    names = sorted(view.all(Fallen), key=lambda fallen: fallen.number)
    return Panel(
        "squad/memorial.html",
        "memorial",
        fallen=tuple((each, vet(view, offers.epitaph(each)) is not None) for each in names),
    )
