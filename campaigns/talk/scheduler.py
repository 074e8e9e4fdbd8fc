"""The thread that sends nudges. A commit only schedules a check, so play never waits for it."""

import logging
import math
import threading
from time import monotonic

from django.conf import settings

from campaigns.play.news import News
from campaigns.storage.database import DiskFull, Unavailable, database_scope
from campaigns.talk import nudges
from campaigns.talk.models import Webhook

logger = logging.getLogger(__name__)

_due_at: dict[str, float] = {}
_changed = threading.Condition()


def start() -> None:
    """What has been told is stored, so a restart neither drops a nudge nor repeats one."""
    for campaign in Webhook.objects.values_list("campaign", flat=True):
        schedule(campaign)
    threading.Thread(target=_work, name="nudges", daemon=True).start()


def schedule(campaign: str, seconds: float | None = None) -> None:
    """Check the campaign after a delay. All that happens meanwhile goes into one message."""
    at = monotonic() + (seconds or settings.NUDGE_SECONDS)
    with _changed:
        if at < _due_at.get(campaign, math.inf):
            _due_at[campaign] = at
            _changed.notify()


def _work() -> None:
    while True:
        campaign = _next()
        try:
            with database_scope():
                if again := nudges.send_due(campaign):
                    schedule(campaign, again)
        except (Unavailable, DiskFull):
            schedule(campaign)
        except Exception:
            logger.exception("A nudge could not be sent")


def _next() -> str:
    with _changed:
        while True:
            first = min(_due_at, key=_due_at.__getitem__, default=None)
            if first and _due_at[first] <= monotonic():
                del _due_at[first]
                return first
            _changed.wait(_due_at[first] - monotonic() if first else None)


def on_commit(news: News, **_: object) -> None:
    schedule(news.state.id)
