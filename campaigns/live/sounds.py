"""What a seat hears and feels when an entry's card arrives."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.common.sound.playing import PLAYED
from rules.engine import Entry, Event, Seat

FELT_BY_THOSE_CONCERNED = {"hit": "hit", "struck": "hit", "panic": "panic"}


class CardSounds(NamedTuple):
    shared: str = ""
    """Names with spaces between, in the order that they play."""
    private: str = ""
    """Those that stay on the seat's own device when the display is the speaker."""
    felt: str = ""
    """The pattern in which a phone vibrates."""


def sounds_of(entry: Entry, seat: Seat) -> CardSounds:
    told = () if entry.undone else entry.events_for(seat)
    events = [event for event in told if not _is_behind_the_screen(event, seat)]

    def named(chosen: Iterable[Event]) -> str:
        sounds = (each for event in chosen for each in _sounds(event, entry.seat == seat.id))
        return " ".join(dict.fromkeys(sounds))

    return CardSounds(
        shared=named(event for event in events if not _is_private(event)),
        private=named(filter(_is_private, events)),
        felt=next(filter(None, (_felt(event, seat) for event in reversed(events))), ""),
    )


def _felt(event: Event, seat: Seat) -> str | None:
    if event.sound == "entrance":
        return event.sound
    return FELT_BY_THOSE_CONCERNED.get(event.sound or "") if event.concerns.includes(seat) else None


def _sounds(event: Event, is_sender: bool) -> Iterator[str]:
    if event.roll and event.roll.dice and not event.roll.by_hand:
        yield "dice"
    if event.post and event.audience.in_confidence and not is_sender:
        yield "chime"
    if event.sound:
        yield event.sound
    elif event.moment and event.moment.kind == "title":
        yield "sting"


def _is_private(event: Event) -> bool:
    """Only what its listener can tell is private. Who else sees a shot may itself be a secret."""
    return event.audience.in_confidence or (event.kind == PLAYED and not event.audience.everyone)


def _is_behind_the_screen(event: Event, seat: Seat) -> bool:
    """The GM's speaker may be overheard, so what the GM alone is told makes no sound."""
    to = event.audience
    reaches_others = to.everyone or to.spectators or to.sides or set(to.seats) - {seat.id}
    return seat.sees_all and not reaches_others and event.kind != PLAYED
