"""News: what has happened in a campaign since some earlier `seq`."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from campaigns.play import log
from campaigns.play.server_entries import EFFECTS, Effect
from campaigns.play.state import CampaignState
from rules.engine import Entry, Seat

LONGEST_REPLAY = 200


@dataclass(frozen=True)
class News:
    state: CampaignState
    entries: tuple[Entry, ...] = ()
    amended: tuple[Entry, ...] = ()
    """Earlier entries that these have undone, redone or changed."""
    incomplete: bool = False
    """Too much has happened to replay, or the asker saw entries that a restore took back."""
    follows: int | None = None
    """For one fresh entry, the `seq` of the one before it."""

    @cached_property
    def effects(self) -> set[Effect | None]:
        return {EFFECTS.get(entry.type) for entry in self.entries}

    def amended_for(self, seat: Seat) -> list[Entry]:
        """Only if the seat was told of the change: a resent post would betray an edited whisper."""
        known = {seq for entry in self.entries if entry.reached(seat) for seq in entry.amends}
        return [entry for entry in self.amended if entry.seq in known and entry.reached(seat)]

    @property
    def revokes(self) -> bool:
        """A change of seats may too: a campaign's display link ends with its GM's seat."""
        return self.incomplete or bool(self.effects & {Effect.REVOKES, Effect.CHANGES_SEATS})


def news_since(state: CampaignState, after: int, seat: Seat | None = None) -> News:
    """Entries hidden from `seat` are skipped, so that they cannot make its replay too long."""

    def wanted(entry: Entry) -> bool:
        changes_seats = EFFECTS.get(entry.type) is Effect.CHANGES_SEATS
        return seat is None or entry.reached(seat) or changes_seats

    if after == state.seq:
        return News(state)
    if after > state.seq or (after and not log.holds(state.id, after)):
        return News(state, incomplete=True)
    entries = tuple(islice(filter(wanted, log.since(state, after)), LONGEST_REPLAY + 1))
    if len(entries) > LONGEST_REPLAY:
        return News(state, incomplete=True)
    earlier = {seq for entry in entries for seq in entry.amends if seq <= after}
    return News(state, entries, log.entries_at(state.id, earlier) if earlier else ())
