"""What a server does by the clock."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from campaigns.live import presence
from campaigns.play import cache, lifecycle
from campaigns.storage.database import database_scope, drop_dead_connections
from rules.engine import Refusal
from tabletop.backups import daily, snapshots

DAY = 24 * 60 * 60
LAST_BACKUP = 20.0
"""Seconds that a stop waits for it."""

logger = logging.getLogger(__name__)


def start() -> None:
    chores: dict[Callable[[], None], float] = {
        presence.refresh: 5,
        drop_dead_connections: 5,
        cache.forget_the_idle: 60,
        _guard_the_database: 5 * 60,
        lifecycle.purge_deleted: DAY,
    }
    for chore, seconds in chores.items():
        _in_a_thread(partial(_repeat, seconds, chore))


def finish() -> None:
    """Back up the evening's play. If that takes too long, the next start does it."""
    _in_a_thread(partial(daily.back_up_if_due, after=timedelta(0))).join(LAST_BACKUP)


def _in_a_thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="chore", daemon=True)
    thread.start()
    return thread


def _guard_the_database() -> None:
    daily.back_up_if_due()
    snapshots.check_if_due()


def _repeat(seconds: float, chore: Callable[[], None]) -> None:
    while True:
        try:
            with suppress(Refusal), database_scope():
                chore()
        except Exception:
            logger.exception("A chore failed")
        time.sleep(seconds)
