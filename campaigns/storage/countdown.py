"""Waiting out a period before deleting something, without trusting the clock.

A machine can start with its clock years out. So the wait is the sum of the gaps between checks,
and no gap counts for more than a week.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ValidationError

from campaigns.storage.files import write_whole

LONGEST_GAP = timedelta(days=7)


class Count(BaseModel):
    at: AwareDatetime
    waited: dict[str, timedelta] = {}


def waited_out(name: str, waiting: Iterable[str], period: timedelta) -> set[str]:
    """The keys that have been in `waiting`, at every call with this `name`, for at least `period`.

    They wait `LONGEST_GAP` more, so that the period has really passed even if the clock has jumped.
    """
    file, now = Path(settings.DATA_FOLDER) / f"countdown-{name}.json", timezone.now()
    last = Count(at=now)
    with suppress(FileNotFoundError, ValidationError):
        last = Count.model_validate_json(file.read_bytes())
    gap = min(max(now - last.at, timedelta(0)), LONGEST_GAP)
    waited = {
        key: last.waited[key] + gap if key in last.waited else timedelta(0) for key in waiting
    }
    write_whole(file, Count(at=now, waited=waited).model_dump_json().encode())
    return {key for key, time in waited.items() if time >= period + LONGEST_GAP}
