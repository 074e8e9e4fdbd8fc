"""Offers about missions, promises and the memorial."""

from collections.abc import Iterator
from typing import get_args

from rules.common.needs import CHANGES, choices_of, several
from rules.engine import Need, Offer, View
from rules.squad.missions.extraction import EndMission
from rules.squad.missions.memorial import Fallen, WriteEpitaph
from rules.squad.missions.mission import BeginMission, EditMission, Mission, PlanMission
from rules.squad.moves.civilians import Promise, SettlePromise, State
from rules.squad.offers.sheet import TEXT
from rules.squad.sheet import soldiers


def plan_mission() -> Offer:
    title = Need(field="title", label="Title", type="text")
    return Offer("Plan the next mission…", PlanMission(title="The next mission"), (title,), True)


def revise(mission: Mission) -> Offer:
    edit = EditMission(mission=mission.id, changes={"title": mission.title})
    return Offer("Edit the mission", edit, (CHANGES,), asks=True)


def mission_offers(view: View, mission: Mission) -> Iterator[Offer]:
    if mission.state == "planned":
        yield Offer("Brief the squad and begin", BeginMission(mission=mission.id))
    elif mission.state == "under_way":
        down = choices_of(each for each in soldiers(view) if each.condition == "needs_extraction")
        needs = (
            (several("extracted", "Extracted? Anyone left unticked dies.", down),) if down else ()
        )
        end = EndMission(mission=mission.id, extracted=tuple(each.value for each in down))
        yield Offer("End the mission…", end, needs, asks=True)


def promise_offers(promise: Promise) -> Iterator[Offer]:
    for state in get_args(State):
        if state != promise.state:
            label = "Reopen" if state == "open" else state.capitalize()
            yield Offer(label, SettlePromise(promise=promise.id, state=state))


def epitaph(fallen: Fallen) -> Offer:
    command = WriteEpitaph(fallen=fallen.id, text="Not forgotten.")
    return Offer("Write an epitaph", command, (TEXT,), asks=True)
