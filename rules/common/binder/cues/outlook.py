"""What would come of running a cue now, found by rehearsing it."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.steps import rehearse
from rules.common.wording import listed
from rules.engine import Play, Seat, Surroundings, View, World

MOST_NAMED = 3


class Outlook(NamedTuple):
    misfits: Mapping[int, str]
    """Why each step that does not fit does not, by its number."""
    warnings: Mapping[int, str]
    """What its own preview would warn of, such as an action that is over the budget."""
    seen_by: tuple[Seat, ...] | None
    """The players who would notice. A GM who plays a side is not told, as it could place them."""

    def audience(self, players: int) -> str:
        """Those who would see it are named if they are only a few of so many players."""
        if self.seen_by is None or self.misfits:
            return ""
        count = len(self.seen_by)
        if count > MOST_NAMED or count == players > 1:
            return f"{count} players will see this"
        names = listed(sorted(seat.name for seat in self.seen_by))
        return f"{names or 'No player'} will see this"


def outlook_of(view: View, world: World, outside: Surroundings, cue: Cue) -> Outlook:
    play, _, misfits, warnings = rehearse(view, world, outside, cue, len(cue.steps))
    players = (seat for seat in play.viewpoints() if seat.role == "player" and not seat.computer)
    seen_by = tuple(seat for seat in players if _notices(play, seat))
    return Outlook(misfits, warnings, seen_by if view.seat.sees_all else None)


def _notices(play: Play, seat: Seat) -> bool:
    is_told = any(event.audience.includes(seat) for event in play.events)
    return is_told or any(play.view(seat).since(play.view_before(seat)))
