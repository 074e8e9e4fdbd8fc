"""An entry as one seat sees it in the log."""

from collections.abc import Iterable, Iterator

from campaigns.live.cascades import own_first
from campaigns.live.page import PagePanels
from campaigns.live.rendering import as_many_as_fit
from campaigns.live.sounds import sounds_of
from campaigns.play.state import CampaignState
from rules.common.talk.amending import AMENDMENT
from rules.common.talk.inline_rolls import with_first_words
from rules.common.wording import listed
from rules.engine import EVERYONE, Entry, Event, Panel, Seat

TEMPLATES = {
    kind: f"play/events/{kind}.html"
    for kind in ("say", "roll", "secret", "handout", "page", "sound", "table_row")
}
FOLDED = "play/events/folded_roll.html"
LARGEST_CARD = 12_000
"""Once a post's card has this many bytes, its other parts wait until they are asked for."""


def card_of(state: CampaignState, entry: Entry, seat: Seat, page: PagePanels | None) -> Panel:
    """With no `page` it is a search result, which is not kept up to date and so offers no play.

    A withdrawn entry leaves an empty card behind, so that a redo finds its place again.
    """
    command, events = state.command_of(entry), entry.events_for(seat)
    panels = event_panels(state, entry, seat, whole=False)
    shown = tuple(as_many_as_fit(panels, LARGEST_CARD) if command.is_post else panels)
    is_sender = entry.seat == seat.id and not seat.watched
    has_words = any(event.post and not event.post.is_gone for event in events)
    is_removable = command.is_post and (entry.rolled or not entry.purged)
    is_amendable = (is_sender and has_words) or (seat.is_gm and is_removable and not seat.watched)
    can_take_back = is_sender and command.discards and not entry.undone
    return Panel(
        "play/entry.html",
        f"entry-{entry.seq}" if page else f"found-{entry.seq}",
        seq=entry.seq,
        undone=entry.undone,
        is_sent=entry.seat == seat.id,
        is_own=entry.is_result_of(seat),
        is_undo=command.undoes,
        rolled=any(event.roll for event in events),
        sounds=sounds_of(entry, seat) if page else None,
        events=shown,
        moments=tuple(_moments(state, events, seat)) if page else (),
        left_out=len(events) - len(shown) if command.is_post else 0,
        edited=entry.edited_for(seat) if page else "",
        slots=tuple(page.slot(event.slot) for event in events if event.slot) if page else (),
        reversible=page is not None and seat.sees_all and entry.undoable,
        discarded=events[0].text(state.names) if can_take_back and events else "",
        amendable=state.id if is_amendable else "",
        secrecy=_secrecy(state, entry) if seat.sees_all else "",
    )


def event_panels(state: CampaignState, entry: Entry, seat: Seat, *, whole: bool) -> Iterator[Panel]:
    """With `whole`, long posts and large rolls are not cut short."""
    events, folded = own_first(entry.events_for(seat), seat)
    for event, first_words in with_first_words(events):
        if event.kind == AMENDMENT:
            continue
        yield Panel(
            FOLDED if event in folded else TEMPLATES.get(event.kind, "play/events/note.html"),
            "",
            text=event.text(state.names),
            tone=event.tone,
            roll=event.roll,
            post=event.post,
            about=event.about,
            links=event.links,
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


def _moments(state: CampaignState, events: Iterable[Event], seat: Seat) -> Iterator[Panel]:
    """Each is inert on its card, until captions.js or moments.js plays it."""
    for event in events:
        moment = event.moment_for(seat)
        # The GM has no need of a handout or a page that they have just given.
        if moment and not (seat.is_gm and event.kind in ("handout", "page")):
            yield Panel(
                "stage/caption.html" if moment.kind == "caption" else "stage/moment.html",
                "",
                moment=moment.but(to=EVERYONE),
                words=moment.text or event.text(state.names),
                compact=seat.sees_all,
                is_narration=event.kind == "say",
                is_of_roll=event.roll is not None,
                is_personal=not moment.to.everyone,
                handout=event.about if event.kind == "handout" else None,
                page=event.about if event.kind == "page" else None,
            )


def who_hears(state: CampaignState, event: Event) -> str:
    """Who alone can read a whisper or a private roll."""
    if event.audience.in_confidence:
        return f"Only {listed(sorted(state.names[seat] for seat in event.audience.seats))}"
    return "Only those present" if event.post and event.post.nearby else ""


def _secrecy(state: CampaignState, entry: Entry) -> str:
    """For the GM: who else was told, unless that is every player. Whispers are left out."""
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
