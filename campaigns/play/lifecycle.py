"""Creating, renaming, archiving and deleting campaigns."""

import logging
import shutil
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core.access import Access
from campaigns.core.games import systems
from campaigns.core.models import Campaign, Host, Invitation, Seat
from campaigns.play import cache, store
from campaigns.play.server_entries import ServerEntry
from campaigns.play.state import seat_from
from campaigns.play.surroundings import surroundings
from campaigns.storage import countdown
from campaigns.storage.database import transacting
from campaigns.storage.files import uploads_folder
from rules.engine import Malformed, NotFound, begin_campaign

GRACE = timedelta(days=30)

logger = logging.getLogger(__name__)


def create(
    host: Host, name: str, system: str, *, starter: bool, hand_dice: bool = False
) -> Campaign:
    game = systems().get(system)
    if game is None:
        raise Malformed(f"There is no game {system[:40]!r}. Choose from: {', '.join(systems())}.")
    campaign = Campaign(host=host, name=name, system=system)
    gm = Seat(campaign=campaign, host=host, name=host.name, role=Seat.Role.GM)
    outside = surroundings(campaign.id, game, {gm.id: gm.name})
    outcome = begin_campaign(game, seat_from(gm), outside, starter=starter, hand_dice=hand_dice)
    with transacting():
        save_rows(campaign, [gm])
        store.write_first_state(campaign, gm.id, outcome)
    return campaign


def save_rows(campaign: Campaign, seats: Iterable[Seat]) -> None:
    """Save a new campaign's own rows."""
    logger.info("%s makes campaign %s", campaign.host, campaign.id)
    campaign.save()
    Seat.objects.bulk_create(seats)
    for role in (Seat.Role.PLAYER, Seat.Role.SPECTATOR):
        Invitation.objects.create(campaign=campaign, role=role)


def change(access: Access, *, name: str | None = None, archived: bool | None = None) -> None:
    """Rename a campaign, or archive it: an archived campaign can be read but not played."""
    with store.writing(access.campaign) as transaction:
        transaction.state.view(access.seat).require_gm("rename or archive the campaign")
        Campaign.objects.filter(id=access.campaign).update(
            name=name or transaction.state.name,
            archived=transaction.state.archived if archived is None else archived,
        )
        transaction.record(ServerEntry.CHANGE_CAMPAIGN, access.seat)


def delete(access: Access) -> None:
    """Shut everyone out at once. The host can bring the campaign back until it is purged."""
    with store.writing(access.campaign) as transaction:
        transaction.state.view(access.seat).require_gm("delete the campaign")
        Campaign.objects.filter(id=access.campaign).update(deleted=timezone.now())
        transaction.record(ServerEntry.DELETE_CAMPAIGN, access.seat)
    logger.info("Campaign %s is deleted", access.campaign)


def recoverable(host: Host | None = None) -> QuerySet[Campaign]:
    """Deleted campaigns that are not yet purged. One whose `seq` is 0 is an unfinished import."""
    campaigns = host.campaigns.all() if host else Campaign.objects.all()
    return campaigns.filter(deleted__isnull=False, seq__gt=0).order_by("deleted")


def recover(host: Host, id: str) -> None:
    if not recoverable(host).filter(id=id).exists():
        raise NotFound("There is no such deleted campaign.")
    with store.writing(id) as transaction:
        Campaign.objects.filter(id=id).update(deleted=None)
        transaction.record(ServerEntry.RECOVER_CAMPAIGN, None)


def purge_deleted() -> None:
    # The key holds the time of deletion, so a campaign that is deleted again waits afresh.
    deleted = {f"{each.id} {each.deleted}": each for each in Campaign.objects.exclude(deleted=None)}
    for key in countdown.waited_out("campaigns", deleted, GRACE):
        purge(deleted[key])


def purge(campaign: Campaign) -> None:
    logger.info("Campaign %s is purged", campaign.id)
    shutil.rmtree(uploads_folder(campaign.id), ignore_errors=True)
    with transacting():
        cache.forget(campaign.id)
        campaign.delete()
