"""Telling a database that has been lost from one that is yet to be made."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaigns.storage import alarms
from rules.engine import Refusal
from tabletop.data_folder import BACKUPS, DATABASE, UPLOADS, has_contents

SIGNS_OF_USE = (f"{UPLOADS}/*", f"{BACKUPS}/*", "static.stamp")
"""None of these is made until the database has its tables."""


def refuse_if_so() -> None:
    if loss := _loss():
        raise Refusal(
            f"{loss}, so Bulkhead will not start as if it were new. If --data and DATABASE_URL are "
            f"right, the database has been lost. {how_to_restore()} Or begin again on purpose, "
            f'with: bulkhead start-afresh --data "{settings.DATA_FOLDER}"'
        )


def how_to_restore() -> str:
    from tabletop.backups import daily  # Which imports this module.

    last = daily.newest()
    file = f'"{last.path}"' if last else "FILE"
    return (
        "To restore a backup, stop the server and run: "
        f'bulkhead restore {file} --data "{settings.DATA_FOLDER}"'
    )


def start_afresh() -> Path:
    """Move what is left out of the way, so that new backups never push the old ones out."""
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
    """SQLite is not asked about an absent or empty file: it would delete the journal beside it."""
    if not settings.ON_POSTGRESQL and not has_contents(_file()):
        return False
    return "campaigns_campaign" in connection.introspection.table_names()


def holds_nothing() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM campaigns_host UNION SELECT 1 FROM campaigns_campaign")
        return cursor.fetchone() is None


def _loss() -> str:
    # The folder is looked at first, since another process may be making both at this moment.
    folder = settings.DATA_FOLDER
    was_used = any(any(folder.glob(pattern)) for pattern in SIGNS_OF_USE)
    if has_tables():
        return ""
    if settings.ON_POSTGRESQL:
        return f"The database is empty, though {folder} has been in use" if was_used else ""
    if not _file().exists():
        was_used = was_used or any(folder.glob(f"{DATABASE}-wal"))
        return f"{_file()} is missing, though its folder has been in use" if was_used else ""
    return f"{_file()} is empty" if was_used or not has_contents(_file()) else ""


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])
