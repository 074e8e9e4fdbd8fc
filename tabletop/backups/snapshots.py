"""The database as of one moment, in a SQLite file that has been checked."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.storage import alarms
from rules.engine import Refusal
from tabletop import lost_database
from tabletop.backups import copying, scratch
from tabletop.data_folder import DATABASE

CHECK_EVERY = 24 * 60 * 60

logger = logging.getLogger(__name__)

_next_check = 0.0


class Damaged(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The database is damaged ({cause}), so it was not backed up, and earlier backups are "
            f"left alone. {lost_database.how_to_restore()}"
        )


@contextmanager
def taken() -> Iterator[Path]:
    """Yield a snapshot. Safe while serving: the integrity check runs on the copy."""
    global _next_check
    _next_check = monotonic() + CHECK_EVERY
    with scratch.folder() as folder:
        snapshot = folder / DATABASE
        try:
            copy_to(snapshot)
            fault = fault_in(snapshot)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if not alarms.is_damage(error):
                raise
            fault = str(error).partition("\n")[0]
        if fault:
            alarms.note_damage(fault)
            raise Damaged(fault)
        alarms.clear_damage()
        yield snapshot


def check_if_due() -> None:
    """Look for damage, which play may not come upon for weeks, unless a backup has just done so."""
    if settings.ON_POSTGRESQL or monotonic() < _next_check:
        return
    try:
        with taken():
            pass
    except Damaged as damage:
        logger.error("%s", damage)


def fault_in(snapshot: Path) -> str:
    """The first thing that is wrong with a SQLite file as Bulkhead's database, if anything is."""
    with closing(sqlite3.connect(snapshot)) as database:
        tables = database.execute("SELECT name FROM sqlite_master").fetchall()
        if ("campaigns_campaign",) not in tables:
            return "its tables are missing"
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    return "" if verdict == "ok" else str(verdict).splitlines()[-1]


def copy_pages(source: sqlite3.Connection, target: Path) -> None:
    """Copy a SQLite database as of one moment, without blocking its writers."""
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def copy_to(snapshot: Path) -> None:
    """Copy the database to a SQLite file, with no integrity check."""
    connection.ensure_connection()
    _require_room(_size_of_the_database())
    if settings.ON_POSTGRESQL:
        # Before an upgrade, the database's tables are not yet those of today's models.
        models = copying.migrate(snapshot, MigrationRecorder(connection).applied_migrations())
        with copying.opened(snapshot) as alias:
            copying.copy_rows("default", alias, models)
    else:
        copy_pages(connection.connection, snapshot)


def _size_of_the_database() -> int:
    if not settings.ON_POSTGRESQL:
        return lost_database.sqlite_file().stat().st_size
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _require_room(size: int) -> None:
    """Require room for the copy and its zip. A backup that filled the disk would stop play."""
    if (free := shutil.disk_usage(settings.DATA_FOLDER).free) < 2 * size:
        raise Refusal(
            f"The disk is too full: a backup needs {2 * size / 1e6:,.1f} MB to work in, "
            f"and {free / 1e6:,.1f} MB are free."
        )
