"""Return links, which open a seat on another device."""

from django.utils import timezone

from campaigns.accounts import devices
from campaigns.core import credentials
from campaigns.core.access import Access
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential, Seat
from campaigns.play import store
from campaigns.play.server_entries import ServerEntry
from campaigns.storage.database import transacting
from rules.engine import Mention, NotFound


def make(access: Access, seat: str, *, revoke: bool = False) -> str:
    """The secret of a new link to a seat, which replaces that seat's last one.

    With `revoke`, every other way into the seat ends too. For someone else's seat it always does.
    """
    if seat != access.seat:
        return _re_invite(access, seat)
    if revoke:
        devices.revoke_others_at(access)
    with store.writing(access.campaign) as transaction:
        transaction.state.seat(seat)
        old = Credential.objects.filter(seat=seat, kind=Kind.RETURN_LINK)
        credentials.end(old, "A newer link has replaced it.")
        return credentials.issue(Kind.RETURN_LINK, seat=seat).secret


def _re_invite(access: Access, id: str) -> str:
    """The GM could open this link and read the seat's whispers, so it must not go unnoticed.

    It also works only once. Otherwise the GM could still use it after the player had.
    """
    with store.writing(access.campaign) as transaction:
        transaction.state.seat(id)
        transaction.state.view(access.seat).require_gm("re-invite someone else")
        ended = credentials.end(
            Credential.objects.filter(seat=id),
            "The GM made a new link to your seat, which signs its devices out.",
        )
        with transaction.recording(ServerEntry.REVOKE_SEAT, access.seat) as play:
            was_held = any(each.kind != Kind.RETURN_LINK for each in ended)
            ending = ", which signs its devices out." if was_held else "."
            play.tell(play.actor, " makes a new link to the seat of ", Mention(seat=id), ending)
        return credentials.issue_readable(Kind.RETURN_LINK, id, single_use=True).secret


def unclaimed(access: Access) -> dict[Seat, str | None]:
    """The seats that nobody is in, each with the secret of the GM's link to it, if there is one."""
    store.current(access.campaign).view(access.seat).require_gm("hand out seats")
    guests = Seat.objects.filter(campaign=access.campaign, removed=False, computer=False, host=None)
    empty = guests.exclude(credentials__single_use=False).order_by("role", "name")
    links = Credential.objects.filter(seat__in=empty, single_use=True)
    secrets = {link.seat_id: credentials.secret_of(link) for link in links}
    return {seat: secrets.get(seat.id) for seat in empty}


def seat_for(secret: str) -> Seat:
    links = credentials.matching(Kind.RETURN_LINK, secret)
    seat = Seat.objects.filter(credentials__in=links, campaign__deleted=None).first()
    if seat is None:
        raise _no_longer_valid(secret)
    return seat


def use(secret: str) -> Seat:
    with transacting():
        seat, link = seat_for(secret), credentials.matching(Kind.RETURN_LINK, secret)
        # On PostgreSQL the update also locks the row, so only one of two takers finds it.
        if not link.update(used=timezone.now()):
            raise _no_longer_valid(secret)
        credentials.end(link.filter(single_use=True), "It works once, and has been used.")
    return seat


def _no_longer_valid(secret: str) -> NotFound:
    reason = credentials.why_ended(secret)
    sentences = ("This link is no longer valid.", reason, "Ask your GM to re-invite you.")
    return NotFound(" ".join(filter(None, sentences)))
