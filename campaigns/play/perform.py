"""The one write path. Pages, REST and the socket all come through here."""

import logging
import threading
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary

from campaigns.core.access import Access, signed_out
from campaigns.core.limits import COMMANDS
from campaigns.play import cache, queries, store
from campaigns.play.rows import fingerprint
from campaigns.play.state import CampaignState
from campaigns.play.surroundings import surroundings
from campaigns.storage.database import ONE_WRITER
from campaigns.web.idempotency import require_plain_key
from rules.common.binder.cues.triggers import set_off_by
from rules.common.reveal_warnings import preview_with_reveals, require_no_reveal
from rules.common.seats import gm_of
from rules.engine import Command, Entry, Outcome, Preview, Refusal, Seat, resolve_with_typing

logger = logging.getLogger(__name__)

_turns: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
_turns_lock = threading.Lock()


class Overtaken(Exception):
    """The campaign has moved on from the `seq` that a command was meant for."""


def perform(
    access: Access,
    payload: object,
    key: str = "",
    *,
    at_seq: int | None = None,
    careful: bool = False,
) -> Entry:
    """Carry out a command and return its entry, which is on disk by then.

    A key that the seat has used before returns that first entry, so a retry never rolls twice.
    If it is `careful`, one that would reveal a secret is refused, with the warning.
    """
    COMMANDS.spend(access.seat)
    require_plain_key(key)
    with _turn_at(access.campaign):
        entry, outcome = _carry_out(access, payload, key, at_seq, careful)
        if outcome:
            _run_cues_set_off(access.campaign, outcome)
    return entry


def _carry_out(
    access: Access, payload: object, key: str = "", at_seq: int | None = None, careful: bool = False
) -> tuple[Entry, Outcome | None]:
    """There is no outcome if the key has been used before."""
    state = cache.held(access.campaign) or store.current(access.campaign)
    command = state.system.parse(payload)
    given = command.as_json()
    while True:
        # Resolve it before taking the write lock, which on SQLite all campaigns share.
        result = _resolved(state, access.seat, command, careful)
        with store.writing(access.campaign) as transaction:
            # Checked again, because a socket may have been opened long ago.
            if not queries.credentials_exist(access.credentials):
                raise signed_out("This device has been signed out.")
            overtaken, state = transaction.state is not state, transaction.state
            if at_seq not in (None, state.seq):
                raise Overtaken
            seat = state.seat(access.seat)
            if key and (earlier := transaction.entry_with_key(seat.id, key)):
                entry, same = earlier
                if same not in (given, fingerprint(given)):
                    raise Refusal("That key has already been used for a different command.")
                return entry, None
            if overtaken:
                if ONE_WRITER:
                    continue
                # Other processes could overtake it for ever, so resolve it under the lock.
                # On PostgreSQL that holds up only this campaign.
                result = _resolved(state, seat.id, command, careful)
            if isinstance(result, Refusal):
                raise result
            return transaction.append(command.type, result, given, key), result.outcome


def _run_cues_set_off(campaign: str, outcome: Outcome) -> None:
    """Each is the GM's own command. One that fails stays due, and so asks the GM."""
    for command in set_off_by(outcome):
        try:
            _carry_out(Access(campaign, gm_of(outcome.world)), command.as_json())
        except Refusal:
            continue
        except Exception:
            # The command that set it off is stored, and its sender must not learn of the cue.
            logger.exception("A cue could not run by itself")


def preview(access: Access, payload: object, *, careful: bool = False) -> Preview:
    """A command's reckoning, odds and warning, or the refusal that it would meet."""
    state = store.current(access.campaign)
    seat, command = state.seat(access.seat), state.system.parse(payload)
    state.require_open()
    return preview_at(state, seat, command, careful=careful)


def preview_at(
    state: CampaignState, seat: Seat, command: Command, *, careful: bool = False
) -> Preview:
    outside = surroundings(state.id, state.system, state.names)
    return preview_with_reveals(state.system, state.world, seat, command, outside, careful=careful)


def _turn_at(campaign: str) -> AbstractContextManager[object]:
    """In one process a campaign's commands take turns, so that a slow one is not overtaken."""
    with _turns_lock:
        return _turns.setdefault(campaign, threading.RLock())


def _resolved(
    state: CampaignState, seat: str, command: Command, careful: bool
) -> store.Draft | Refusal:
    """A refusal is returned and not raised: the state may prove stale, or the key already used."""
    try:
        state.require_open()
        outside = surroundings(state.id, state.system, state.names)
        outcome = resolve_with_typing(state.system, state.world, state.seat(seat), command, outside)
        if careful:
            require_no_reveal(state.system, state.world, outcome, state.seat(seat), command)
    except Refusal as refusal:
        return refusal
    return store.Draft.of(state, seat, outcome)
