"""Dice statistics for each seat, from the rolls that the asker may see."""

from collections import defaultdict
from itertools import islice

from pydantic import BaseModel

from campaigns.play import log
from campaigns.play.state import CampaignState
from rules.dice.fairness import Tally, tally
from rules.engine import Seat

MOST_ROLLS = 5_000
MOST_KINDS = 12


class Luck(BaseModel):
    seat: str
    name: str
    tallies: list[Tally]


def luck_at(state: CampaignState, asker: Seat) -> list[Luck]:
    """A die counts once, for the seat whose command rolled it, unless it was entered by hand."""
    faces: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    rolls = (
        (entry.seat, event.roll)
        for entry in log.containing(state, ['"roll"'])
        for event in entry.events_for(asker)
        if event.roll and entry.seat
    )
    for seat, roll in islice(rolls, MOST_ROLLS):
        for die in roll.dice:
            if not (die.by_hand or die.kept):
                faces[seat][die.sides].append(die.face)
    return [
        Luck(
            seat=seat,
            name=state.names[seat],
            tallies=[tally(sides, faces[seat][sides]) for sides in _most_rolled(faces[seat])],
        )
        for seat in sorted(faces, key=lambda seat: state.names[seat].casefold())
    ]


def _most_rolled(faces: dict[int, list[int]]) -> list[int]:
    """The sizes of die that were rolled most. Each gets a chart, so their number is limited."""
    return sorted(sorted(faces, key=lambda sides: (-len(faces[sides]), sides))[:MOST_KINDS])
