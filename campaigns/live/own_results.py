"""Which entries are a seat's own result, and putting its own part of one first."""

from rules.engine import Entry, Event, Seat

Events = tuple[Event, ...]


def is_own_result(entry: Entry, seat: Seat) -> bool:
    """Whether this seat rolled it, or it happens to someone whom the seat plays."""
    is_sender = entry.seat == seat.id
    return any(
        event.concerns.includes(seat) or (is_sender and event.roll is not None)
        for event in entry.events_for(seat)
    )


def own_first(events: Events, seat: Seat) -> tuple[Events, Events]:
    """The events in the order to show them, and the rolls among them to fold to a line each.

    Only a cascade changes. For a seat that it passes by, it starts with whoever set it off.
    """
    spreading = [at for at, event in enumerate(events) if event.roll and event.roll.spreads]
    if len(spreading) < 2:
        return events, ()
    own = [at for at, event in enumerate(events) if event.concerns.includes(seat)]
    first = own or range(spreading[0] + 1)
    rest = tuple(event for at, event in enumerate(events) if at not in first)
    return (*(events[at] for at in first), *rest), tuple(event for event in rest if event.roll)
