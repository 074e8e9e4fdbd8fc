"""Who has access, according to a database that is newer than the backup being restored."""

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
class LaterDatabase:
    campaigns: set[str]
    removed_seats: set[str]
    passwords: dict[tuple[int, str], str]
    """By each host's id and name."""
    credentials: dict[str, Credential]
    invitations: list[Invitation]
    webhooks: set[tuple[str, str]]
    purged: list[StoredEntry] | None
    """The entries of purged posts and of their edits, or none if the log cannot be read."""
    diverged_at: datetime | None
    """The time of the backup's first entry that this database lacks, as after another restore."""

    @classmethod
    def read(cls, backup: str) -> Self | None:
        """Read the default database, comparing it with the backup's, whose alias is `backup`.

        Returns None if it belongs to another installation, or is older than the backup.
        """
        if not _is_the_same_installation(backup):
            return None
        campaigns = set(Campaign.objects.values_list("id", flat=True))
        try:
            diverged_at = _first_entry_missing(backup, campaigns, "default")
            if diverged_at and not _first_entry_missing("default", campaigns, backup):
                return None
            purged = _purged()
        except (DatabaseError, UnreadableData) as error:
            if isinstance(error, DatabaseError) and not alarms.is_damage(error):
                raise
            # The log is most of the database, so that is where damage usually is.
            diverged_at, purged = None, None
        return cls(
            campaigns=campaigns,
            removed_seats=set(Seat.objects.filter(removed=True).values_list("id", flat=True)),
            passwords={(host.pk, host.name): host.password for host in Host.objects.all()},
            credentials=Credential.objects.in_bulk(),
            invitations=list(Invitation.objects.all()),
            webhooks=set(Webhook.objects.values_list("campaign", "url")),
            purged=purged,
            diverged_at=diverged_at,
        )


def _is_the_same_installation(backup: str) -> bool:
    """Ids and password hashes are random, so one in both databases is proof."""
    marks = (
        Campaign.objects.values_list("id"),
        Credential.objects.values_list("id"),
        Host.objects.values_list("password"),
    )
    return any(set(query.all()) & set(query.using(backup)) for query in marks)


def _first_entry_missing(source: str, campaigns: set[str], target: str) -> datetime | None:
    """When the source's logs first differ from the target's, or None if the target has it all."""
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
