"""One backup for each day on which something changed. Today's is renewed as play goes on."""

import logging
import sqlite3
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock

from campaigns.core.codes import digest
from campaigns.core.models import Campaign, Credential, Host, Invitation
from campaigns.library.models import Item
from campaigns.storage import alarms
from campaigns.talk.models import Webhook
from rules.engine import Refusal
from tabletop import lost_database
from tabletop.backups import automatic, copying, scratch, snapshots
from tabletop.backups.archive import Manifest

RENEWED_AFTER = timedelta(hours=1)

logger = logging.getLogger(__name__)


def back_up() -> Path:
    """Nothing is discarded until the new backup has been written and checked."""
    with snapshots.taken() as snapshot:
        if lost_database.holds_nothing():
            raise Refusal("The database has no account and no campaign to back up.")
        last = newest()
        with copying.opened(snapshot) as alias:
            campaigns = dict(Campaign.objects.using(alias).values_list("id", "deleted"))
            manifest = Manifest(
                made=timezone.now(),
                number=last.manifest.number + 1 if last else 1,
                fingerprint=_fingerprint(alias),
                campaigns=[id for id, deleted in campaigns.items() if not deleted],
            )
        path = automatic.add(snapshot, "daily", manifest)
        if last and set(last.manifest.campaigns) - set(campaigns):
            # A campaign has gone without having been deleted, so keep the backup that holds it.
            rescue = automatic.keep_permanently(last, "before-loss")
            logger.warning("Campaigns have vanished since %s, so it is kept for good", rescue)
        if last and last.manifest.made.date() == manifest.made.date():
            last.path.unlink()
        for old in _in_order()[: -settings.DAILY_BACKUPS]:
            old.path.unlink()
        automatic.discard_unused_uploads()
    return path


def back_up_if_due(after: timedelta = RENEWED_AFTER) -> None:
    """Never raises, since the server must go on. A failure is logged and shown to hosts."""
    failure = ""
    try:
        # Of several processes, the first makes it, and the others then find that none is due.
        with FileLock(settings.DATA_FOLDER / "daily-backup.lock"):
            if _is_due(after):
                _back_up_without_slowing_play()
    except (Refusal, OSError, DatabaseError, sqlite3.Error) as error:
        failure = str(error)
        logger.error("The daily backup failed: %s", failure)
    except Exception:
        failure = "The server ran into a fault."
        logger.exception("The daily backup failed")
    alarms.backup_failure = failure


def newest() -> automatic.Backup | None:
    return next(reversed(_in_order()), None)


def _in_order() -> list[automatic.Backup]:
    return sorted(automatic.listed("*-daily.zip"), key=lambda each: each.manifest.number)


def _is_due(after: timedelta) -> bool:
    with scratch.locked():
        last = newest()
    if not settings.DAILY_BACKUPS:
        return False
    if alarms.database_is_damaged():
        return True  # A backup that succeeds clears the alarm.
    if last is None:
        return not lost_database.holds_nothing()
    # A backup from the future was made by a wrong clock, and must not put the next one off.
    is_recent = abs(timezone.now() - last.manifest.made) < after
    return not is_recent and last.manifest.fingerprint != _fingerprint("default")


def _fingerprint(alias: str) -> str:
    """A hash that changes when a backup is needed. Any change to a campaign changes its `seq`."""
    queries: list[QuerySet[Any, Any]] = [
        Campaign.objects.values_list("id", "seq"),
        Host.objects.values_list("name", "password"),
        Credential.objects.values_list("digest"),
        Invitation.objects.values_list("code"),
        Webhook.objects.values_list("url"),
        Item.objects.values_list("id", "name", "removed"),
    ]
    return digest(repr([sorted(query.using(alias)) for query in queries]))


def _back_up_without_slowing_play() -> None:
    """PostgreSQL is backed up by another process, because copying its rows holds the GIL."""
    if not settings.ON_POSTGRESQL:
        back_up()
        return
    command = [sys.executable, "-m", "tabletop", "backup", "--data", str(settings.DATA_FOLDER)]
    done = subprocess.run(command, cwd=settings.PACKAGE.parent, capture_output=True, text=True)
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        raise Refusal(last_line.removeprefix("bulkhead: ") or "It was interrupted.")
    logger.info("%s", done.stdout.strip())
