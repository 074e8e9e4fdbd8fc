"""The pages that keep the campaign's record: missions with their promises, and the memorial."""

from rules.common.screen.binder.written import if_marked_up, written
from rules.common.screen.forms import form
from rules.engine import Panel, View, checked_offer, checked_offers, open_offers
from rules.squad.missions.memorial import Fallen
from rules.squad.missions.mission import EditMission, Mission, mission_under_way
from rules.squad.moves.civilians import Promise
from rules.squad.offers import missions as offers


def mission_page(view: View) -> Panel:
    missions = sorted(view.all(Mission), key=lambda mission: mission.number)
    past = (each for each in missions[::-1] if each.state == "over")
    promises = sorted(view.all(Promise), key=lambda promise: -promise.number)
    return Panel(
        "squad/missions.html",
        "missions",
        at_base=mission_under_way(view) is None,
        current=tuple(_mission(view, each) for each in missions if each.state != "over"),
        past=tuple((each, written(view, _notes(view, each))) for each in past),
        plan=next(iter(open_offers(view, [offers.plan_mission()])), None),
        promises=tuple(
            (each, checked_offers(view, offers.promise_offers(each))) for each in promises
        ),
    )


def _mission(view: View, mission: Mission) -> Panel:
    edit = EditMission(mission=mission.id, changes={})
    fields = form(f"plan-{mission.id}", mission, edit, ("title", "briefing"))
    return Panel(
        "squad/mission.html",
        f"mission-{mission.id}",
        mission=mission,
        fields=fields if view.seat.is_gm else None,
        drawn_notes=if_marked_up(view, _notes(view, mission)),
        offers=checked_offers(view, offers.mission_offers(view, mission)),
    )


def _notes(view: View, mission: Mission) -> str:
    return mission.notes if view.seat.is_gm else ""


def memorial_page(view: View) -> Panel:
    names = sorted(view.all(Fallen), key=lambda fallen: fallen.number)
    return Panel(
        "squad/memorial.html",
        "memorial",
        fallen=tuple(
            (each, checked_offer(view, offers.epitaph(each)) is not None) for each in names
        ),
    )
