"""The thread that sends nudges. A commit only leaves it a note, so play never waits for it."""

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

_appointments: dict[str, float] = {}
_changed = threading.Condition()


def start() -> None:
    """What has been told is stored, so a restart neither drops a nudge nor repeats one."""
    for campaign in Webhook.objects.values_list("campaign", flat=True):
        look_at(campaign)
    threading.Thread(target=_work, name="nudges", daemon=True).start()


def look_at(campaign: str, seconds: float | None = None) -> None:
    """All that happens before the appointment goes into one message."""
    at = monotonic() + (seconds or settings.NUDGE_SECONDS)
    with _changed:
        if at < _appointments.get(campaign, math.inf):
            _appointments[campaign] = at
            _changed.notify()


def _work() -> None:
    while True:
        campaign = _next()
        try:
            with database_scope():
                if again := nudges.attend(campaign):
                    look_at(campaign, again)
        except (Unavailable, DiskFull):
            look_at(campaign)
        except Exception:
            logger.exception("A nudge could not be sent")


def _next() -> str:
    with _changed:
        while True:
            first = min(_appointments, key=_appointments.__getitem__, default=None)
            if first and _appointments[first] <= monotonic():
                del _appointments[first]
                return first
            _changed.wait(_appointments[first] - monotonic() if first else None)


def on_commit(news: News, **_: object) -> None:
    look_at(news.state.id)
