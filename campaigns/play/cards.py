"""An entry as one seat sees it in the log."""

from collections.abc import Iterator

from campaigns.play.page import Page
from campaigns.play.table import Table
from rules.engine.entry import Entry
from rules.engine.events import Event
from rules.engine.panels import Panel
from rules.engine.seat import Seat

TEMPLATES = {kind: f"play/events/{kind}.html" for kind in ("say", "roll", "secret")}


def card_of(table: Table, entry: Entry, seat: Seat, page: Page) -> Panel:
    """A withdrawn entry leaves an empty card behind, so that a redo finds its place again."""
    events = entry.events_for(seat)
    return Panel(
        "play/entry.html",
        f"entry-{entry.seq}",
        seq=entry.seq,
        undone=entry.undone,
        rolled=any(event.roll for event in events),
        events=tuple(panel for event in events for panel in _event(table, entry, event)),
        slots=tuple(page.slot(event.slot) for event in events if event.slot),
        reversible=seat.sees_all and entry.undoable,
        secrecy=_secrecy(table, entry) if seat.sees_all else "",
    )


def _event(table: Table, entry: Entry, event: Event) -> Iterator[Panel]:
    yield Panel(
        TEMPLATES.get(event.kind, "play/events/note.html"),
        "",
        text=event.text(table.names),
        tone=event.tone,
        roll=event.roll,
        sender=table.names.get(entry.seat or "", ""),
        from_gm=any(seat.is_gm and seat.id == entry.seat for seat in table.seats),
        at=entry.at,
    )
    if event.figure:
        template = f"{table.system.slug}/figures/{event.figure.name}.html"
        yield Panel(template, "", figure=event.figure)


def _secrecy(table: Table, entry: Entry) -> str:
    """For the GM: who else was told, unless that is every player."""
    if any(event.audience.everyone for event in entry.events):
        return ""
    players = [seat for seat in table.seats if seat.role == "player"]
    told = sorted(seat.name for seat in players if entry.reached(seat))
    # A side is named as such, since the card would go stale when someone else came to hold it.
    if sides := {side.capitalize() for event in entry.events for side in event.audience.sides}:
        return f"You and {', '.join((*sorted(sides), *told))}"
    if not told:
        return "Only you"
    return f"You and {', '.join(told)}" if len(told) < len(players) else ""
