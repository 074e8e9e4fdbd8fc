"""Where SQLite and PostgreSQL differ: who may write at once, connections, and how they fail."""

import errno
import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.db import DataError, InterfaceError, OperationalError, connection, transaction

from campaigns.storage import alarms
from rules.engine import Malformed, Refusal

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
POSTGRESQL_DISK_FULL = "53100"

logger = logging.getLogger(__name__)

ONE_WRITER = not settings.ON_POSTGRESQL
"""Whether all campaigns share one write lock."""

_locks = [threading.RLock() for _ in range(1 if ONE_WRITER else 256)]


class Unavailable(Refusal):
    """Unlike after other refusals, the command may have been saved."""

    code = "unavailable"

    def __init__(self) -> None:
        super().__init__("The server cannot reach its database. Try again in a moment.")


class DiskFull(Refusal):
    code = "disk_full"

    def __init__(self) -> None:
        super().__init__("The server's disk is full, or cannot be written. Nothing was changed.")


class DamageMet(Refusal):
    code = "server_error"

    def __init__(self) -> None:
        super().__init__(
            "The server's database is damaged. Whoever runs the server should restore a backup: "
            "its log says how."
        )


def turn_to_write(campaign: str = "") -> AbstractContextManager[object]:
    """The write lock. SQLite has one writer at a time, and without this the others would poll.

    On PostgreSQL, only writers to the same campaign wait for each other.
    """
    return _locks[hash(campaign) % len(_locks)]


@contextmanager
def transacting(campaign: str = "") -> Iterator[None]:
    with turn_to_write(campaign), transaction.atomic():
        yield


@contextmanager
def database_scope() -> Iterator[None]:
    """Wraps database work outside a request: turns storage faults into refusals, and cleans up."""
    try:
        yield
    except Exception as error:
        if refusal := refusal_for(error):
            raise refusal from error
        raise
    finally:
        if settings.ON_POSTGRESQL:
            connection.close()  # Which hands it back to the pool.


def refusal_for(error: BaseException) -> Refusal | None:
    """What to tell someone about a failure of storage, if that is what this is."""
    if alarms.is_damage(error):
        alarms.note_damage(str(error))
        return DamageMet()
    if isinstance(error, DataError):
        return Malformed("That holds a character or a number that cannot be stored.")
    if _is_for_lack_of_room(error):
        logger.error("The disk cannot be written: %s", error)
        return DiskFull()
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database cannot be reached: %s", str(error).partition("\n")[0])
        return Unavailable()
    return None


def drop_dead_connections() -> None:
    """After PostgreSQL restarts, the pool would otherwise find them one by one, pausing at each."""
    if pool := getattr(connection, "pool", None):
        pool.check()


def _is_for_lack_of_room(error: BaseException) -> bool:
    cause = error.__cause__
    if isinstance(cause, sqlite3.OperationalError):
        # The low byte of an extended code is its kind.
        return cause.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    if isinstance(error, OSError):
        return error.errno in NO_ROOM
    return getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
