"""Telling a campaign's chat channel that play is waiting for someone who is away.

The channel is as public as a spectator's seat. So a nudge names only the waits that spectators
see. Of a player's other waits it says that there is one, and of the GM's it says nothing.
"""

import logging
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from campaigns.core.access import Access
from campaigns.core.codes import digest
from campaigns.live import presence
from campaigns.play import store
from campaigns.play.server_entries import ServerEntry
from campaigns.play.state import CampaignState
from campaigns.storage.database import transacting
from campaigns.talk import webhook
from campaigns.talk.models import Webhook
from campaigns.talk.webhook import LONGEST_MESSAGE, Answer, inert
from rules.common.seats import gm_alone, gm_of
from rules.engine import GALLERY, Malformed, waiting_on_me, waits_in

logger = logging.getLogger(__name__)

MOST_FAILURES = 5
UNNAMED = "Someone has something to answer."


class Due(NamedTuple):
    key: str
    """Stays the same for as long as the wait does, and holds none of its words."""
    seat: str
    line: str


def configured(access: Access) -> Webhook | None:
    store.current(access.campaign).view(access.seat).require_gm("set up nudges")
    return Webhook.objects.filter(campaign=access.campaign).first()


def configure(access: Access, url: str, link: str) -> None:
    """Set a campaign's webhook or, with no address, remove it. `link` leads back to its page."""
    configured(access)
    url = url.strip()
    if url:
        webhook.allowed(url)
    with transacting():
        Webhook.objects.filter(campaign=access.campaign).delete()
        if url:
            Webhook.objects.create(campaign_id=access.campaign, url=url, link=link)


def send_due(campaign: str) -> float | None:
    """Send what is new as one message. Returns in how many seconds to look again, if at all."""
    hook = Webhook.objects.filter(campaign=campaign, problem="").first()
    if hook is None:
        return None
    # A longer pause than is ever set was written while the clock was wrong.
    if 0 < (pause := (hook.not_before - timezone.now()).total_seconds()) <= webhook.LONGEST_PAUSE:
        return pause
    state, present = store.current(campaign), presence.at(campaign)
    due = [] if state.archived or state.deleted else list(_due(state))
    untold = [each for each in due if each.key not in hook.told]
    away = [each for each in untold if each.seat not in present]
    told = [each.key for each in due if each not in untold]
    # Someone who is here needs no nudge, unless they leave without playing.
    again = settings.NUDGE_SECONDS if len(away) < len(untold) else None
    if not away:
        _update(hook, told=told)
        return again
    if not _claim(hook):
        return settings.NUDGE_SECONDS
    try:
        answer = webhook.post(hook.url, _message(state, hook.link, away))
    except Malformed as refusal:
        _report(hook, str(refusal), stops=True)
        return None
    except Exception:
        logger.exception("A nudge could not be sent")
        answer = Answer(0, failure="This server met a fault of its own, which is in its log.")
    if answer.failure:
        return _after_failure(hook, answer)
    told += [each.key for each in away]
    _update(hook, answer.pause, told=told, failures=0, failure="", failed_at=None)
    return again


def _claim(hook: Webhook) -> bool:
    """Of the processes that found the same nudge due, only one sends it."""
    until = timezone.now() + timedelta(seconds=3 * webhook.TIMEOUT)
    unclaimed = Webhook.objects.filter(pk=hook.pk, not_before=hook.not_before)
    with transacting():
        return bool(unclaimed.update(not_before=until))


def _due(state: CampaignState) -> Iterator[Due]:
    gm = gm_of(state.world)
    public = {(wait.seat or gm, wait.reason) for wait in waits_in(state.view_from(GALLERY))}
    for seat in state.seats:
        if seat.is_spectator or seat.computer:
            continue
        for reason in waiting_on_me(state.view(seat.id)):
            key = digest(f"{seat.id} {reason}")
            if (seat.id, reason) in public:
                yield Due(key, seat.id, f"Waiting for **{inert(seat.name)}**: {inert(reason)}.")
            elif not seat.is_gm:
                yield Due(key, seat.id, UNNAMED)


def _message(state: CampaignState, link: str, due: list[Due]) -> str:
    lines, room = [f"**{inert(state.name)}**"], LONGEST_MESSAGE - len(link) - len("\n…\n<>")
    for line in sorted({each.line for each in due}, reverse=True):
        if len("\n".join((*lines, line))) > room:
            lines.append("…")
            break
        lines.append(line)
    return "\n".join((*lines, f"<{link}>"))


def _after_failure(hook: Webhook, answer: Answer) -> float | None:
    # Discord bans senders who keep calling a webhook that has refused them.
    is_refusal = 300 <= answer.status < 500 and answer.status != 429
    _report(hook, answer.failure, stops=is_refusal)
    if is_refusal:
        return None
    if hook.failures + 1 >= MOST_FAILURES:
        _update(hook, answer.pause, failures=0)  # The campaign's next entry tries afresh.
        return None
    pause: float = answer.pause or settings.NUDGE_SECONDS * 2**hook.failures
    _update(hook, pause, failures=hook.failures + 1)
    return pause


def _report(hook: Webhook, failure: str, *, stops: bool) -> None:
    """Log every failure. The GM is told of the first in a row, and when nudges stop."""
    logger.warning("A nudge for campaign %s failed. %s", hook.campaign_id, failure)
    with transacting():
        is_current = Webhook.objects.filter(pk=hook.pk, url=hook.url).update(
            failure=failure, failed_at=timezone.now(), problem=failure if stops else ""
        )

    if is_current and (stops or not hook.failure):
        news = "Nudges have stopped." if stops else "A nudge failed, and will be tried again."
        with (
            store.writing(hook.campaign_id) as transaction,
            transaction.recording(ServerEntry.FAIL_NUDGE, None) as play,
        ):
            to = gm_alone(play.world)
            play.tell(f"{news} {failure} See Table, Nudges.", to=to, tone="stress")


def _update(hook: Webhook, pause: float = 0, **fields: object) -> None:
    not_before = timezone.now() + timedelta(seconds=min(pause, webhook.LONGEST_PAUSE))
    with transacting():
        Webhook.objects.filter(pk=hook.pk, url=hook.url).update(not_before=not_before, **fields)
