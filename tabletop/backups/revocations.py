"""Reapplying the revocations made since a backup, so that restoring it lets nobody back in.

This works on the backup's database, as the default one, before it takes the real one's place.
"""

from collections import Counter
from datetime import UTC, datetime

from campaigns.core.models import Campaign, Credential, Host, Invitation, Seat
from campaigns.play import store
from campaigns.play.models import StoredEntry
from campaigns.play.server_entries import ServerEntry
from campaigns.talk.models import Webhook
from rules.engine import Mention, UnreadableData
from tabletop.backups.later_database import LaterDatabase

CERTAIN = "Seats, devices and links that were removed since stay removed."
UNCERTAIN = (
    "Seats, devices, links and invitations that were removed since may work again, and purged "
    "posts may be back. The GM should check them."
)
ADVICE = (
    "Any seat, device, token, link or invitation that was revoked may work again, as may an "
    "old password, and purged posts may be back. Revoke or purge them again."
)


def reapply(later: LaterDatabase | None, made: datetime, known_until: datetime | None) -> list[str]:
    """Revoke again what `later` shows to be revoked, and tell each campaign. Returns the report.

    `known_until` is the time of `later`, if that is only another backup.
    """
    report = _revoke(later) + _keep_newer_passwords(later) if later else []
    all_known = bool(
        later and later.purged is not None and not later.diverged_at and not known_until
    )
    unknown = []
    for campaign in Campaign.objects.filter(seq__gt=0):
        is_known = bool(later and campaign.id in later.campaigns)
        removed = later.removed_seats if later else set()
        assurance = CERTAIN if all_known and is_known else UNCERTAIN
        report += _announce_restore(campaign, made, removed, assurance)
        if not is_known:
            unknown.append(f"“{campaign.name}”")
    if not all_known:
        when = f"after {in_words(known_until)}" if known_until else "since"
        report.append(f"Warning: not all that happened {when} can be known. {ADVICE}")
    elif unknown:
        names = ", ".join(unknown)
        report.append(f"Warning: the replaced database did not have {names}. {ADVICE}")
    return report


def in_words(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%d %b %Y, %H:%M} UTC"


def _revoke(later: LaterDatabase) -> list[str]:
    counts = _end_credentials(later)
    for new in later.invitations:
        same_role = Invitation.objects.filter(campaign=new.campaign_id, role=new.role)
        counts["invitations"] += same_role.exclude(code=new.code).update(code=new.code)
    for hook in Webhook.objects.all():
        if hook.pk in later.campaigns and (hook.pk, hook.url) not in later.webhooks:
            counts["webhooks"] += hook.delete()[0]
    for row in later.purged or ():
        same = StoredEntry.objects.filter(campaign=row.campaign_id, seq=row.seq, at=row.at)
        erased = same.exclude(command={}).update(command={}, events=row.events)
        counts["purged posts"] += 0 if row.amends else erased  # An edit is not a second post.
    listed = ", ".join(f"{kind}: {count}" for kind, count in counts.items() if count)
    return [f"Revoked since, and still revoked: {listed}."] if listed else []


def _end_credentials(later: LaterDatabase) -> Counter[str]:
    ended: Counter[str] = Counter()
    hosts = {host.pk for host in Host.objects.all() if (host.pk, host.name) in later.passwords}
    for old in Credential.objects.select_related("seat"):
        new = later.credentials.get(old.id)
        if new and (new.host_id is None or new.host_id in hosts):
            # A browser's secret changes whenever it signs in, and the old one must stay invalid.
            new.save(using="default", force_update=True)
        elif _was_revoked(later, old):
            ended[f"{old.get_kind_display().lower()}s"] += 1
            old.delete()
    return ended


def _was_revoked(later: LaterDatabase, credential: Credential) -> bool:
    """`later` lacks this credential. It was revoked, unless `later` never had it."""
    if later.diverged_at and credential.created >= later.diverged_at:
        return False
    return credential.seat is None or credential.seat.campaign_id in later.campaigns


def _keep_newer_passwords(later: LaterDatabase) -> list[str]:
    report = []
    for host in Host.objects.order_by("name"):
        password = later.passwords.get((host.pk, host.name))
        if password is None:
            report.append(f"The account of {host.name} is back, with the password that it had.")
        elif password != host.password:
            Host.objects.filter(pk=host.pk).update(password=password)
            report.append(f"{host.name} keeps their newer password.")
    return report


def _announce_restore(
    campaign: Campaign, made: datetime, removed: set[str], assurance: str
) -> list[str]:
    # A GM's seat is removed only by deleting their account, which the restore undoes.
    guests = campaign.seats.filter(removed=False).exclude(role=Seat.Role.GM)
    removed_guests = {seat.id: seat.name for seat in guests if seat.id in removed}
    report = [f"{name} stays removed from “{campaign.name}”." for name in removed_guests.values()]
    try:
        with store.writing(campaign.id) as transaction:
            seats = [transaction.state.seat(id) for id in removed_guests]
            guests.filter(id__in=removed_guests).update(removed=True)
            with transaction.recording(ServerEntry.RESTORE, None) as play:
                play.tell(
                    f"The server was restored from a backup of {in_words(made)}. "
                    f"Whatever happened after that is gone. {assurance}",
                    tone="stress",
                )
                for seat in seats:
                    play.drop_references_to(seat)
                    if not seat.is_spectator:
                        play.tell(Mention(seat=seat.id), " leaves the table.")
    except UnreadableData as error:
        guests.filter(id__in=removed_guests).update(removed=True)
        report.append(f"Warning: “{campaign.name}” cannot be opened. {error}")
    return report
