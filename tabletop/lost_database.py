"""Detecting a lost database, so that it is not mistaken for a new installation."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaigns.storage import alarms
from rules.engine import Refusal
from tabletop.data_folder import BACKUPS, DATABASE, UPLOADS, has_contents

SIGNS_OF_USE = (f"{UPLOADS}/*", f"{BACKUPS}/*", "static.stamp")
"""None of these is made until the database has its tables."""


def refuse_if_lost() -> None:
    if loss := _loss():
        raise Refusal(
            f"{loss}, so Bulkhead will not start as if it were new. If --data and DATABASE_URL are "
            f"right, the database has been lost. {how_to_restore()} Or begin again on purpose, "
            f'with: bulkhead start-afresh --data "{settings.DATA_FOLDER}"'
        )


def how_to_restore() -> str:
    from tabletop.backups import daily  # Late, because it imports this module.

    last = daily.newest()
    file = f'"{last.path}"' if last else "FILE"
    return (
        "To restore a backup, stop the server and run: "
        f'bulkhead restore {file} --data "{settings.DATA_FOLDER}"'
    )


def start_afresh() -> Path:
    """Set the old files aside, so that new daily backups never displace the old ones."""
    if not _loss():
        raise Refusal("The database is not lost. For a new installation, name a new --data folder.")
    connection.close()
    alarms.clear_damage()
    return set_aside(f"{DATABASE}*", UPLOADS, BACKUPS, "static.stamp")


def set_aside(*patterns: str) -> Path:
    """Move some of the data folder into a new folder within it."""
    aside: Path = settings.DATA_FOLDER / f"set-aside-{timezone.now():%Y-%m-%d-%H%M%S}"
    aside.mkdir()
    for path in [path for pattern in patterns for path in settings.DATA_FOLDER.glob(pattern)]:
        path.rename(aside / path.name)
    return aside


def has_tables() -> bool:
    """Does not open a missing or empty SQLite file, as that would delete its write-ahead log."""
    if not settings.ON_POSTGRESQL and not has_contents(sqlite_file()):
        return False
    return "campaigns_campaign" in connection.introspection.table_names()


def holds_nothing() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM campaigns_host UNION SELECT 1 FROM campaigns_campaign")
        return cursor.fetchone() is None


def _loss() -> str:
    """How the database shows itself to be lost, or "" if it is not."""
    # Check the folder before the tables. A process that is starting up makes the tables first,
    # so in this order it cannot look like a used folder with no tables.
    folder = settings.DATA_FOLDER
    was_used = any(any(folder.glob(pattern)) for pattern in SIGNS_OF_USE)
    if has_tables():
        return ""
    if settings.ON_POSTGRESQL:
        return f"The database is empty, though {folder} has been in use" if was_used else ""
    if not sqlite_file().exists():
        was_used = was_used or any(folder.glob(f"{DATABASE}-wal"))
        return f"{sqlite_file()} is missing, though its folder has been in use" if was_used else ""
    return f"{sqlite_file()} is empty" if was_used or not has_contents(sqlite_file()) else ""


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])
