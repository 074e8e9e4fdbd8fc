"""What Find anything finds in Squad Moves, besides what all games share."""

from collections.abc import Iterator

from rules.common.finding.findable import Findable, FindRules, Opening
from rules.common.finding.things import texts_of
from rules.squad.missions.memorial import Fallen
from rules.squad.missions.mission import Mission


def _mission(mission: Mission) -> Iterator[Findable]:
    text = texts_of(mission, "briefing", "notes", "debrief")
    opening = Opening("side", "sheet=mission&edit=")
    yield Findable(mission.id, mission.kind, "Mission", mission.title, text, opening)


def _fallen(fallen: Fallen) -> Iterator[Findable]:
    text = texts_of(fallen, "cause", "epitaph")
    opening = Opening("side", "sheet=memorial&edit=")
    yield Findable(fallen.id, fallen.kind, "Memorial", fallen.name, text, opening)


FIND_RULES = FindRules({Mission: _mission, Fallen: _fallen})
