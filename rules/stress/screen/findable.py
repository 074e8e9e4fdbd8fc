"""What Find anything finds in Stress Dice, besides what all games share."""

from collections.abc import Iterator

from rules.common.finding.findable import Findable, FindRules, Opening
from rules.stress.story.agendas import Agenda
from rules.stress.tables.acts import NUMERALS
from rules.stress.time.countdowns import Countdown

IN_THE_STORY = Opening("side", "sheet=story&edit=")


def _agenda(agenda: Agenda) -> Iterator[Findable]:
    text = f"{agenda.holder}: {agenda.text}"
    title = f"Agenda for Act {NUMERALS[agenda.act - 1]}"
    yield Findable(agenda.id, agenda.kind, "Story", title, text, IN_THE_STORY)


def _countdown(countdown: Countdown) -> Iterator[Findable]:
    yield Findable(countdown.id, countdown.kind, "Countdown", countdown.name, opening=IN_THE_STORY)


FIND_RULES = FindRules({Agenda: _agenda, Countdown: _countdown})
