"""A cascade of panic on one card, which starts with the seat's own part in it."""

from rules.engine import Event, Seat

Events = tuple[Event, ...]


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
