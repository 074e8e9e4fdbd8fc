"""What is wrong with the server's storage, for `/healthz` and for hosts to see."""

import logging
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest

from campaigns.storage.files import write_whole

POSTGRESQL_CORRUPTION = ("XX001", "XX002")

logger = logging.getLogger(__name__)

backup_failure = ""
"""Why the last automatic backup failed. Kept in memory, since the usual cause is a full disk."""


def is_damage(error: BaseException) -> bool:
    """Whether a database error, from Django or from the driver, means a corrupt file."""
    cause = error.__cause__ or error
    # The low byte of an extended code is its kind.
    kind = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    return (
        kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or getattr(cause, "sqlstate", None) in POSTGRESQL_CORRUPTION
    )


def note_damage(cause: str) -> None:
    """Record it in a file, so that other processes and later starts know of it too."""
    if not database_is_damaged():
        logger.error("The database is damaged: %s", cause)
        with suppress(OSError):
            write_whole(_damage_file(), cause.encode())


def clear_damage() -> None:
    _damage_file().unlink(missing_ok=True)


def database_is_damaged() -> bool:
    return _damage_file().exists()


def for_templates(request: HttpRequest) -> dict[str, object]:
    """A context processor. Damage is a function, so only a page that shows it reads the disk."""
    return {"database_is_damaged": database_is_damaged, "backup_failure": backup_failure}


def _damage_file() -> Path:
    return Path(settings.DATA_FOLDER) / "damage.txt"
