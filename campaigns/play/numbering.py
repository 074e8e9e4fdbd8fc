"""Numbering entries, so that a `seq` says nothing of what a seat was not shown.

An entry's `seq` is its time in microseconds, so a gap between two counts no entries. And a seat is
given the `seq` of the last entry that it noticed, which stands still while hidden things happen.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from rules.engine import GALLERY, Outcome, Seat, System, World, view_of

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)

WATCHERS = "watchers"
"""Stands for a GM viewing as another seat, who notices all but whispers and private notes."""

NoticedBy = tuple[str, ...] | None
"""The ids of the seats that noticed an entry, or None for everyone."""


@dataclass(frozen=True)
class Latest:
    """When the last entry was made, and the last one that each seat noticed."""

    at: datetime = EPOCH
    for_everyone: int = 0
    for_some: Mapping[str, int] = field(default_factory=dict)

    def after(self, seq: int, at: datetime, noticed_by: NoticedBy) -> "Latest":
        if noticed_by is None:
            return Latest(at, seq)
        return Latest(at, self.for_everyone, {**self.for_some, **dict.fromkeys(noticed_by, seq)})

    def seq_for(self, seat: Seat) -> int:
        ids = (WATCHERS,) if seat.watched else (seat.id, seat.viewpoint.id)
        return max(self.for_some.get(id, self.for_everyone) for id in ids)


def next_seq(last: int, last_at: datetime, now: datetime) -> int:
    """If the clock has been put back, the number still rises by the time that has passed."""
    by_the_clock = (now - EPOCH) // MICROSECOND
    return by_the_clock if by_the_clock > last else last + max(1, (now - last_at) // MICROSECOND)


def who_notices(system: System, before: World, outcome: Outcome, sender: str | None) -> NoticedBy:
    """The sender, those who are told something, and those whose view changes."""
    world, audiences = outcome.world, [event.audience for event in outcome.events]
    if any(each.everyone for each in audiences) or before.all(Seat) != world.all(Seat):
        return None

    def notices(seat: Seat) -> bool:
        now = system.seating(world, seat)
        if seat.id == sender or any(each.includes(now) for each in audiences):
            return True
        if not outcome.changes or seat.viewpoint is not seat:
            return False
        then = system.seating(before, seat)
        earlier = view_of(system, before, then)
        return now != then or any(view_of(system, world, now).since(earlier))

    ids = [seat.id for seat in (*world.all(Seat), GALLERY) if notices(seat)]
    in_the_open = any(not each.in_confidence for each in audiences) or any(
        change.entity.confided_to is None for change in outcome.changes
    )
    return (*ids, WATCHERS) if in_the_open else tuple(ids)
