"""The server's periodic tasks, each on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from campaigns.library import removing
from campaigns.live import presence
from campaigns.play import cache, lifecycle
from campaigns.storage.database import database_scope, drop_dead_connections
from rules.engine import Refusal
from tabletop.backups import daily, snapshots

DAY = 24 * 60 * 60
BACKUP_WAIT = 20.0
"""Seconds that a shutdown waits for its backup."""

logger = logging.getLogger(__name__)


def start() -> None:
    tasks: dict[Callable[[], None], float] = {
        presence.refresh: 5,
        drop_dead_connections: 5,
        cache.forget_the_idle: 60,
        _back_up_and_check: 5 * 60,
        lifecycle.purge_deleted: DAY,
        removing.purge: DAY,
    }
    for task, seconds in tasks.items():
        _in_a_thread(partial(_repeat, seconds, task))


def finish() -> None:
    """Back up at shutdown. If that takes too long, the next start does it."""
    _in_a_thread(partial(daily.back_up_if_due, after=timedelta(0))).join(BACKUP_WAIT)


def _in_a_thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="task", daemon=True)
    thread.start()
    return thread


def _back_up_and_check() -> None:
    daily.back_up_if_due()
    snapshots.check_if_due()


def _repeat(seconds: float, task: Callable[[], None]) -> None:
    while True:
        try:
            with suppress(Refusal), database_scope():
                task()
        except Exception:
            logger.exception("A periodic task failed")
        time.sleep(seconds)
