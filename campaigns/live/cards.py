"""An entry as one seat sees it in the log."""

from collections.abc import Iterator

from campaigns.live.page import Page
from campaigns.live.rendering import as_many_as_fit
from campaigns.play.state import CampaignState
from rules.common.talk.amending import AMENDMENT
from rules.common.talk.inline_rolls import with_first_words
from rules.common.wording import listed
from rules.engine import Entry, Event, Panel, Seat

TEMPLATES = {kind: f"play/events/{kind}.html" for kind in ("say", "roll", "secret", "handout")}
LARGEST_CARD = 12_000
"""Once a post's card has this many bytes, its other parts wait until they are asked for."""


def card_of(state: CampaignState, entry: Entry, seat: Seat, page: Page) -> Panel:
    """A withdrawn entry leaves an empty card behind, so that a redo finds its place again."""
    slots = tuple(page.slot(event.slot) for event in entry.events_for(seat) if event.slot)
    reversible = seat.sees_all and entry.undoable
    return _card(f"entry-{entry.seq}", state, entry, seat, slots=slots, reversible=reversible)


def found_card(state: CampaignState, entry: Entry, seat: Seat) -> Panel:
    """A search result. It is not kept up to date, so it offers no play."""
    return _card(f"found-{entry.seq}", state, entry, seat, slots=(), reversible=False)


def whole_card(state: CampaignState, entry: Entry, seat: Seat) -> tuple[Panel, ...]:
    """Every word and every die of an entry, for a reader who has asked for them."""
    return tuple(_events(state, entry, seat, whole=True))


def who_hears(state: CampaignState, event: Event) -> str:
    """Who alone can read a whisper or a private roll."""
    if event.audience.in_confidence:
        return f"Only {listed(sorted(state.names[seat] for seat in event.audience.seats))}"
    return "Only those present" if event.post and event.post.nearby else ""


def _card(
    id: str,
    state: CampaignState,
    entry: Entry,
    seat: Seat,
    *,
    slots: tuple[Panel, ...],
    reversible: bool,
) -> Panel:
    command, events = state.command_of(entry), entry.events_for(seat)
    posts = [event.post for event in events if event.post]
    panels = _events(state, entry, seat, whole=False)
    shown = tuple(as_many_as_fit(panels, LARGEST_CARD) if command.is_post else panels)
    is_own = entry.seat == seat.id and any(not post.is_gone for post in posts)
    is_spent = entry.purged and not entry.rolled
    is_amendable = is_own or (seat.is_gm and command.is_post and not is_spent)
    return Panel(
        "play/entry.html",
        id,
        seq=entry.seq,
        undone=entry.undone,
        is_undo=command.undoes,
        rolled=any(event.roll for event in events),
        events=shown,
        left_out=len(events) - len(shown) if command.is_post else 0,
        slots=slots,
        reversible=reversible,
        discarded=_discarded(state, entry, seat),
        amendable=state.id if is_amendable and not seat.watched else "",
        secrecy=_secrecy(state, entry) if seat.sees_all else "",
    )


def _discarded(state: CampaignState, entry: Entry, seat: Seat) -> str:
    """What this seat threw away here, in the log's words, while that still stands."""
    command, events = state.command_of(entry), entry.events_for(seat)
    is_own = entry.seat == seat.id and not seat.watched and not entry.undone
    return events[0].text(state.names) if is_own and events and command.discards else ""


def _events(state: CampaignState, entry: Entry, seat: Seat, *, whole: bool) -> Iterator[Panel]:
    for event, first_words in with_first_words(entry.events_for(seat)):
        if event.kind != AMENDMENT:
            yield from _event(state, entry, event, first_words, whole)


def _event(
    state: CampaignState, entry: Entry, event: Event, first_words: str, whole: bool
) -> Iterator[Panel]:
    yield Panel(
        TEMPLATES.get(event.kind, "play/events/note.html"),
        "",
        text=event.text(state.names),
        tone=event.tone,
        roll=event.roll,
        post=event.post,
        about=event.about,
        only=who_hears(state, event),
        sender=state.names.get(entry.seat or "", ""),
        from_gm=any(seat.is_gm and seat.id == entry.seat for seat in state.seats),
        at=entry.at,
        first_words=first_words,
        whole=whole,
    )
    if event.figure:
        template = f"{state.system.slug}/figures/{event.figure.name}.html"
        yield Panel(template, "", figure=event.figure)


def _secrecy(state: CampaignState, entry: Entry) -> str:
    """For the GM: who else was told, unless that is every player. Confidences are not theirs."""
    audiences = [event.audience for event in entry.events if not event.audience.in_confidence]
    if not audiences or any(audience.everyone for audience in audiences):
        return ""
    players = [seat for seat in state.seats if seat.role == "player"]
    told = sorted(seat.name for seat in players if any(each.includes(seat) for each in audiences))
    # A side is named as such, since the card would go stale when someone else came to hold it.
    if sides := {side.capitalize() for audience in audiences for side in audience.sides}:
        return f"You and {', '.join((*sorted(sides), *told))}"
    if not told:
        return "Only you"
    return f"You and {', '.join(told)}" if len(told) < len(players) else ""
