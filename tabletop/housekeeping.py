"""What a server does by the clock."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.core.management import call_command

from campaigns import lifecycle
from campaigns.database import drop_dead_connections, errand
from campaigns.play import cache, presence
from rules.engine.refusals import Refusal

DAY = 24 * 60 * 60

logger = logging.getLogger(__name__)


def start() -> None:
    chores = {presence.refresh: 5, drop_dead_connections: 5, cache.forget_the_idle: 60, _sweep: DAY}
    for chore, seconds in chores.items():
        threading.Thread(target=_repeat, args=(seconds, chore), name="chore", daemon=True).start()


def _sweep() -> None:
    lifecycle.purge_deleted()
    call_command("clearsessions")


def _repeat(seconds: float, chore: Callable[[], None]) -> None:
    while True:
        try:
            with suppress(Refusal), errand():
                chore()
        except Exception:
            logger.exception("A chore failed")
        time.sleep(seconds)
