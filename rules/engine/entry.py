"""An entry is one line of a campaign's log: one command and all that it told."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from rules.engine.events import Event
from rules.engine.seat import Seat
from rules.engine.world import Change


@dataclass(frozen=True)
class Entry:
    seq: int
    at: datetime
    seat: str | None
    type: str
    events: tuple[Event, ...]
    amends: tuple[int, ...] = ()
    undoable: bool = False
    undone: bool = False
    revealed: bool = False
    """Whether it showed its sender something that they could not see before."""

    @property
    def rolled(self) -> bool:
        return any(event.roll for event in self.events)

    @property
    def purged(self) -> bool:
        return any(event.post and event.post.state == "purged" for event in self.events)

    def reached(self, seat: Seat) -> bool:
        """Whether this seat was told anything, even if that has since been withdrawn."""
        return any(event.audience.includes(seat) for event in self.events)

    def is_result_of(self, seat: Seat) -> bool:
        """Whether this seat rolled it, or it happens to someone whom the seat plays."""
        return any(
            event.concerns.includes(seat) or (self.seat == seat.id and event.roll is not None)
            for event in self.events_for(seat)
        )

    def events_for(self, seat: Seat) -> tuple[Event, ...]:
        """An undo hides an entry's events from players, except its rolls, which always show."""
        return tuple(
            event
            for event in self.events
            if event.audience.includes(seat) and (not self.undone or event.roll or seat.sees_all)
        )

    def edited_for(self, seat: Seat) -> str:
        """What it changed, such as "the cast", if this seat is told of nothing but bookkeeping."""
        edited = [event.edited for event in self.events_for(seat)]
        return edited[0] if edited and all(edited) else ""


@dataclass(frozen=True)
class Past:
    """An entry together with what it changed. Only undo reads these."""

    entry: Entry
    changes: Iterable[Change]
    """They may be parsed afresh each time that they are read."""
