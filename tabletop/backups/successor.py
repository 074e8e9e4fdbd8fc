"""Reading who may get in from a database that is later than the backup being restored."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db import DatabaseError

from campaigns.core.models import Campaign, Credential, Host, Invitation, Seat
from campaigns.play.models import StoredEntry
from campaigns.play.rows import entry_from
from campaigns.storage import alarms
from campaigns.talk.models import Webhook
from rules.engine import UnreadableData


@dataclass(frozen=True)
class Successor:
    campaigns: set[str]
    removed_seats: set[str]
    passwords: dict[tuple[int, str], str]
    """By each host's id and name."""
    credentials: dict[str, Credential]
    invitations: list[Invitation]
    webhooks: set[tuple[str, str]]
    purged: list[StoredEntry] | None
    """The entries of purged posts and of their edits, or none if the log cannot be read."""
    parted: datetime | None
    """When the backup went its own way, if an earlier restore went back to before it."""

    @classmethod
    def read(cls, backup: str) -> Self | None:
        """From the default database, unless that is another installation's, or the older one.

        `backup` is the alias of the backup's database.
        """
        if not _is_the_same_installation(backup):
            return None
        campaigns = set(Campaign.objects.values_list("id", flat=True))
        try:
            parted = _first_entry_missing(backup, campaigns, "default")
            if parted and not _first_entry_missing("default", campaigns, backup):
                return None
            purged = _purged()
        except (DatabaseError, UnreadableData) as error:
            if isinstance(error, DatabaseError) and not alarms.is_damage(error):
                raise
            # The log is most of the database, so that is where damage usually is.
            parted, purged = None, None
        return cls(
            campaigns=campaigns,
            removed_seats=set(Seat.objects.filter(removed=True).values_list("id", flat=True)),
            passwords={(host.pk, host.name): host.password for host in Host.objects.all()},
            credentials=Credential.objects.in_bulk(),
            invitations=list(Invitation.objects.all()),
            webhooks=set(Webhook.objects.values_list("campaign", "url")),
            purged=purged,
            parted=parted,
        )


def _is_the_same_installation(backup: str) -> bool:
    """Each of these is random, so one in common is proof."""
    marks = (
        Campaign.objects.values_list("id"),
        Credential.objects.values_list("id"),
        Host.objects.values_list("password"),
    )
    return any(set(query.all()) & set(query.using(backup)) for query in marks)


def _first_entry_missing(source: str, campaigns: set[str], target: str) -> datetime | None:
    """The time of the earliest of the source's latest entries that the target lacks."""
    times = []
    for campaign in campaigns:
        entries = StoredEntry.objects.filter(campaign=campaign).order_by("-seq")
        for seq, at in entries.using(source).values_list("seq", "at").iterator(100):
            if entries.using(target).filter(seq=seq, at=at).exists():
                break
            times.append(at)
    return min(times, default=None)


def _purged() -> list[StoredEntry]:
    """A purge erases the command of the post, and that of each edit, which amends the post."""
    erased = StoredEntry.objects.filter(command={})
    return [row for row in erased if row.amends or entry_from(row).purged]
