"""Ending credentials so that their open sockets close at once, in every process."""

from collections.abc import Sequence
from contextlib import suppress

from django.db.models import QuerySet

from campaigns.core import credentials
from campaigns.core.access import seats_of
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential, Host, Seat
from campaigns.play import store
from campaigns.play.server_entries import ServerEntry
from campaigns.storage.database import transacting
from rules.engine import NotFound, UnreadableData

OPEN_SOCKETS = (Kind.BROWSER, Kind.TOKEN, Kind.ACCOUNT, Kind.DISPLAY)


def revoke(which: QuerySet[Credential], reason: str) -> list[Credential]:
    """The reason is a sentence for whoever next comes with one of them."""
    with transacting():
        ended = credentials.end(which, reason)
    close_sockets(ended)
    return ended


def close_sockets(ended: Sequence[Credential]) -> None:
    """Append an entry, which no seat is shown, to each campaign that these credentials opened.

    A process checks its sockets' credentials when it meets such an entry. It delivers entries in
    order, so a revoked socket gets nothing that is written later, even if Redis is away.
    """
    bearers = [each for each in ended if each.kind in OPEN_SOCKETS]
    seats = Seat.objects.filter(id__in=[each.seat_id for each in bearers if each.seat_id])
    for host in Host.objects.filter(id__in=[each.host_id for each in bearers if not each.seat_id]):
        seats |= seats_of(host)
    for campaign in set(seats.filter(campaign__deleted=None).values_list("campaign", flat=True)):
        # A campaign that cannot be opened has no sockets.
        with suppress(NotFound, UnreadableData), store.writing(campaign) as transaction:
            transaction.record(ServerEntry.REVOKE_CREDENTIALS, None)
