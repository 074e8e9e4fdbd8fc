"""Deleting an account, and giving a campaign to another host."""

import logging

from django.utils import timezone

from campaigns.accounts.revoking import revoke
from campaigns.core.models import Campaign, Credential, Host, Seat
from campaigns.play import lifecycle, store
from campaigns.play.server_entries import ServerEntry
from campaigns.storage.database import transacting
from campaigns.talk.models import Webhook
from rules.engine import Mention, NotFound, Refusal

NAMELESS = "A former host"

logger = logging.getLogger(__name__)


def delete_account(host: Host, heir: str = "") -> None:
    """Its campaigns go to the host of that name or, with no name, are deleted.

    Each campaign is a step of its own, so after a crash the rest is done by asking again.
    """
    successor = host_named(heir) if heir else None
    if successor == host:
        raise Refusal("Name another host to take your campaigns.")
    for campaign in host.campaigns.filter(seq__gt=0):
        _hand_over(campaign, None if campaign.deleted else successor)
    # The guest's seats that it kept stay, with whatever else opens them.
    revoke(host.credentials.all(), "The account was deleted.")
    with transacting():
        host.delete()
    logger.info("An account is deleted")


def adopt(id: str, host: Host) -> None:
    """Bring back a deleted campaign for this host, whoever had it (operator)."""
    campaign = lifecycle.recoverable().filter(id=id).first()
    if campaign is None:
        raise NotFound("There is no such deleted campaign.")
    _hand_over(campaign, host)


def host_named(name: str) -> Host:
    host = Host.objects.filter(name=name.strip()).first()
    if host is None:
        raise NotFound(f"There is no host called “{name[:80]}” on this server.")
    return host


def _hand_over(campaign: Campaign, successor: Host | None) -> None:
    """A successor gets a seat of their own, and so none of the old GM's whispers or notes."""
    with store.writing(campaign.id) as transaction:
        (old,) = (seat for seat in transaction.state.seats if seat.is_gm)
        row = Campaign.objects.filter(id=campaign.id)
        if successor and Seat.objects.filter(id=old.id, host=successor).exists():
            row.update(deleted=None)
            transaction.record(ServerEntry.RECOVER_CAMPAIGN, None)
            return
        Seat.objects.filter(id=old.id).update(name=NAMELESS, host=None, removed=bool(successor))
        Credential.objects.filter(seat=old.id).delete()
        Webhook.objects.filter(campaign=campaign).delete()
        row.update(
            host=successor, deleted=None if successor else campaign.deleted or timezone.now()
        )
        new = successor and campaign.seats.create(host=successor, name=successor.name, role="gm")
        with transaction.recording(ServerEntry.CHANGE_SEAT, None) as play:
            if new:
                play.drop_references_to(old)
                play.tell(Mention(seat=new.id), " takes over as GM.")
