"""The computer opponent: a seat whose commands come from its game's `opponent`.

It remembers nothing. Each time it wakes, it reads the campaign and gives the one command that is
due, under a key made from the campaign's `seq`. So it carries on after a restart, and two processes
that both wake cannot both play the move.
"""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db.models import Q

from campaigns.core import models
from campaigns.core.access import Access
from campaigns.core.limits import COMMANDS, TooFast
from campaigns.play import store
from campaigns.play.models import StoredEntry
from campaigns.play.news import News
from campaigns.play.perform import Overtaken, perform
from campaigns.play.server_entries import ServerEntry
from campaigns.play.state import CampaignState
from campaigns.storage.database import database_scope
from rules.common.sides.side import side_of
from rules.common.sides.taking import TakeSide
from rules.engine import NotAllowed, Refusal, Seat

NAME = "Computer"

logger = logging.getLogger(__name__)

_workers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="computer")
_queued: set[str] = set()
_lock = threading.Lock()


def call(access: Access, side: str) -> str:
    """Have the computer take a free side (GM), or play on after an undo. Returns its seat."""
    COMMANDS.spend(access.seat)
    with store.writing(access.campaign) as transaction:
        state, view = transaction.state, transaction.state.view(access.seat)
        state.require_open()
        if state.system.opponent is None:
            raise Refusal(f"{state.system.title} has no computer opponent.")
        holder = view.find(Seat, side_of(view, side).seat)
        if holder and not holder.computer:
            raise Refusal(f"{holder.name} already holds that side.")
        if holder is None:
            view.require_gm("seat the computer")
        elif view.seat.is_spectator:
            raise NotAllowed("Spectators can watch and talk, but not play.")
        seat = holder.id if holder else _idle_seat(state)
        transaction.record(ServerEntry.CALL_COMPUTER, access.seat)
    if holder is None:
        perform(Access(access.campaign, seat), TakeSide(side=side).as_json())
    return seat


def wake(state: CampaignState) -> None:
    """Have the computer look at a campaign soon, if it has a seat there."""
    if state.system.opponent is None or not any(seat.computer for seat in state.seats):
        return
    with _lock:
        if state.id in _queued:
            return
        _queued.add(state.id)
    _workers.submit(_play_once, state.id)


def step(state: CampaignState) -> bool:
    """Give the command that was due at this state's `seq`, if any. Says whether there was one."""
    if state.system.opponent is None or state.archived or state.deleted or _is_paused(state):
        return False
    for seat in (seat for seat in state.seats if seat.computer):
        if command := state.system.opponent(state.view(seat.id)):
            # It thought without the lock, and someone may have undone what it was answering.
            with suppress(Overtaken):
                access = Access(state.id, seat.id)
                perform(access, command.as_json(), f"turn-{state.seq}", at_seq=state.seq)
            return True
    return False


def _play_once(campaign: str) -> None:
    """Give one command. Its commit queues the next, so that campaigns share the workers fairly."""
    with _lock:
        _queued.discard(campaign)
    try:
        with database_scope():
            state = store.current(campaign)
            step(state)
    except TooFast:
        time.sleep(1 / COMMANDS.per_second)
        wake(state)
    except Exception:
        logger.exception("The computer could not play")


def _is_paused(state: CampaignState) -> bool:
    """After an undo it waits, or it would at once replay what someone is trying to take back."""
    rewinds = [type for type, each in state.system.commands.items() if each.undoes or each.redoes]
    played = Q(undoable=True) | Q(type__in=[*rewinds, ServerEntry.CALL_COMPUTER.value])
    entries = StoredEntry.objects.filter(played, campaign=state.id, seq__lte=state.seq)
    return entries.order_by("-seq").values_list("type", flat=True).first() in rewinds


def _idle_seat(state: CampaignState) -> str:
    for seat in state.seats:
        if seat.computer and state.seat(seat.id).side is None:
            return seat.id
    role = models.Seat.Role.PLAYER
    return models.Seat.objects.create(campaign_id=state.id, name=NAME, role=role, computer=True).id


def on_commit(news: News, **_: object) -> None:
    """Only a seat's entry wakes it, so that it never plays inside `bulkhead restore`."""
    if any(entry.seat for entry in news.entries):
        wake(news.state)
