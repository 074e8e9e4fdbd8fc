"""The controls around the message box, and the handouts, notes and saved rolls in the binder."""

from collections.abc import Hashable

from rules.common.characters.character import by_name, in_control
from rules.common.screen.binder.backlinks import backlinks
from rules.common.screen.binder.written import if_marked_up
from rules.common.screen.forms import form
from rules.common.screen.stage import can_show
from rules.common.seats import names_of
from rules.common.talk.desk import RemoveSavedRoll, desk_of, save_roll_offer
from rules.common.talk.handouts import EditHandout, Handout, handout_offers
from rules.common.talk.summons import wait_offers
from rules.engine import (
    Offer,
    Panel,
    Seat,
    System,
    View,
    checked_offer,
    checked_offers,
    waiting_on_me,
)


def waiting(view: View) -> Panel:
    return Panel("talk/waiting.html", "waiting", reasons="; ".join(waiting_on_me(view)))


def voice(view: View) -> Panel:
    speakers = tuple((each.id, each.name) for each in by_name(view) if in_control(view, each))
    others = (seat for seat in view.all(Seat) if not (seat.is_spectator or seat.computer))
    return Panel(
        "talk/voice.html",
        "voice",
        speakers=speakers,
        is_gm=view.seat.is_gm,
        has_earshot=bool(speakers and System.of(view).earshot),
        listeners=tuple(sorted((each.name, each.id) for each in others if each.id != view.seat.id)),
        rolls=desk_of(view, view.seat).rolls,
    )


def handouts_and_notes(view: View, campaign: str) -> Panel:
    desk, is_own = desk_of(view, view.seat), not (view.seat.is_spectator or view.seat.watched)
    handouts = sorted(view.all(Handout), key=lambda handout: handout.title.casefold())
    return Panel(
        "talk/handouts_and_notes.html",
        "handouts-and-notes",
        handouts=tuple(view.recall(_handout, campaign, each.id) for each in handouts),
        offers=checked_offers(view, handout_offers(view, None)),
        waits=checked_offers(view, wait_offers(view, None)),
        is_gm=view.seat.is_gm,
        has_desk=is_own,
        notes=desk.notes,
        drawn_notes=if_marked_up(view, desk.notes),
        rolls=tuple(
            (each, checked_offer(view, Offer("", RemoveSavedRoll(name=each.name))))
            for each in desk.rolls
        ),
        save=save_roll_offer(),
    )


def _handout(view: View, campaign: str, id: str) -> Panel:
    handout = view.get(Handout, id)
    shown = {"title": handout.title, "text": handout.text, "picture": handout.picture}
    editing = _handout_editing(view, handout) if view.seat.is_gm else {}
    return Panel(
        "talk/handout.html",
        f"handout-{id}",
        campaign=campaign,
        backlinks=backlinks(view, handout),
        **shown,
        **editing,
    )


def _handout_editing(view: View, handout: Handout) -> dict[str, Hashable]:
    """The form takes the place of the offer that asks for a new title and text."""
    readers = names_of(view, handout.seats)
    edit = EditHandout(handout=handout.id, changes={})
    offers = checked_offers(view, handout_offers(view, handout))
    return {
        "handout": handout.id,
        "can_show": can_show(view),
        "readers": "Everyone" if handout.everyone else readers or "Only you",
        "form": form(f"edit-{handout.id}", handout, edit, ("title", "text")),
        "offers": tuple(
            each for each in offers if not (each.asks and each.command.type == edit.type)
        ),
    }
