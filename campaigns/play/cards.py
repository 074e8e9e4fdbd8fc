"""An entry as one seat sees it in the log."""

from collections.abc import Iterator

from campaigns.play.page import Page
from campaigns.play.table import Table
from rules.common.talk.amending import AMENDMENT
from rules.common.wording import listed
from rules.engine.entry import Entry
from rules.engine.events import Event
from rules.engine.panels import Panel
from rules.engine.seat import Seat

TEMPLATES = {kind: f"play/events/{kind}.html" for kind in ("say", "roll", "secret", "handout")}


def card_of(table: Table, entry: Entry, seat: Seat, page: Page) -> Panel:
    """A withdrawn entry leaves an empty card behind, so that a redo finds its place again."""
    slots = tuple(page.slot(event.slot) for event in entry.events_for(seat) if event.slot)
    reversible = seat.sees_all and entry.undoable
    return _card(f"entry-{entry.seq}", table, entry, seat, slots=slots, reversible=reversible)


def found_card(table: Table, entry: Entry, seat: Seat) -> Panel:
    """A search result. It is not kept up to date, so it offers no play."""
    return _card(f"found-{entry.seq}", table, entry, seat, slots=(), reversible=False)


def who_hears(table: Table, event: Event) -> str:
    """Who alone can read a whisper or a private roll."""
    if event.audience.in_confidence:
        return f"Only {listed(sorted(table.names[seat] for seat in event.audience.seats))}"
    return "Only those present" if event.post and event.post.nearby else ""


def _card(
    id: str, table: Table, entry: Entry, seat: Seat, *, slots: tuple[Panel, ...], reversible: bool
) -> Panel:
    events = [event for event in entry.events_for(seat) if event.kind != AMENDMENT]
    is_post = any(event.post and event.post.state != "purged" for event in events)
    is_own = entry.seat == seat.id and any(each.post and not each.post.is_gone for each in events)
    return Panel(
        "play/entry.html",
        id,
        seq=entry.seq,
        undone=entry.undone,
        rolled=any(event.roll for event in events),
        events=tuple(panel for event in events for panel in _event(table, entry, event)),
        slots=slots,
        reversible=reversible,
        amendable=table.id if is_post and (is_own or seat.is_gm) and not seat.watched else "",
        secrecy=_secrecy(table, entry) if seat.sees_all else "",
    )


def _event(table: Table, entry: Entry, event: Event) -> Iterator[Panel]:
    yield Panel(
        TEMPLATES.get(event.kind, "play/events/note.html"),
        "",
        text=event.text(table.names),
        tone=event.tone,
        roll=event.roll,
        post=event.post,
        about=event.about,
        only=who_hears(table, event),
        sender=table.names.get(entry.seat or "", ""),
        from_gm=any(seat.is_gm and seat.id == entry.seat for seat in table.seats),
        at=entry.at,
    )
    if event.figure:
        template = f"{table.system.slug}/figures/{event.figure.name}.html"
        yield Panel(template, "", figure=event.figure)


def _secrecy(table: Table, entry: Entry) -> str:
    """For the GM: who else was told, unless that is every player. Confidences are not theirs."""
    audiences = [event.audience for event in entry.events if not event.audience.in_confidence]
    if not audiences or any(audience.everyone for audience in audiences):
        return ""
    players = [seat for seat in table.seats if seat.role == "player"]
    told = sorted(seat.name for seat in players if any(each.includes(seat) for each in audiences))
    # A side is named as such, since the card would go stale when someone else came to hold it.
    if sides := {side.capitalize() for audience in audiences for side in audience.sides}:
        return f"You and {', '.join((*sorted(sides), *told))}"
    if not told:
        return "Only you"
    return f"You and {', '.join(told)}" if len(told) < len(players) else ""
