"""Uploads are read one at a time, so that several at once take no more memory than one."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from campaigns.core.limits import TooFast

MOST_WAITING = 10

_reading = threading.Lock()
_standing_aside = threading.Lock()
_counting = threading.Lock()
_waiting: Counter[str] = Counter()


@contextmanager
def turn_to_upload(sender: str) -> Iterator[None]:
    with _counting:
        if _waiting[sender] >= MOST_WAITING:
            raise TooFast(f"You can have at most {MOST_WAITING} uploads under way. Wait a moment.")
        _waiting[sender] += 1
    try:
        with waiting_for(_reading):
            yield
    finally:
        with _counting:
            _waiting[sender] -= 1
            if not _waiting[sender]:
                del _waiting[sender]


def let_others_pass() -> None:
    """Lend one's turn, between two slow steps. Only one upload does, since it keeps its memory."""
    with _counting:
        is_awaited = _waiting.total() > 1
    if is_awaited and _standing_aside.acquire(blocking=False):
        _reading.release()
        # A lock is not fair, and would go straight back to this thread.
        time.sleep(0.01)
        _reading.acquire()
        _standing_aside.release()


@contextmanager
def waiting_for(lock: threading.Lock) -> Iterator[None]:
    """Hold a lock that may take a while to get, without keeping a pooled connection meanwhile."""
    if settings.ON_POSTGRESQL and lock.locked() and not connection.in_atomic_block:
        connection.close()
    with lock:
        yield
