"""The state of each campaign in use in this process, marked with its `seq`."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache
from django.db.models import QuerySet

from campaigns.core import models
from campaigns.core.games import systems, why_missing
from campaigns.play import queries
from campaigns.play.models import StoredEntity, StoredEntry
from campaigns.play.numbering import Latest
from campaigns.play.rows import changed_ids, changes_from
from campaigns.play.state import CampaignState, seat_from
from rules.engine import Entity, Seat, Stored, System, UnreadableData, World, from_stored

MOST_CAMPAIGNS = 500
LONGEST_IDLE = 600.0
LONGEST_CATCH_UP = 500

_states: TTLCache[str, CampaignState] = TTLCache(MOST_CAMPAIGNS, ttl=LONGEST_IDLE)
_lock = threading.Lock()


def held(campaign: str) -> CampaignState | None:
    with _lock:
        if state := _states.get(campaign):
            _states[campaign] = state  # Only storing it again restarts its time.
        return state


def hold(state: CampaignState) -> None:
    with _lock:
        _states[state.id] = state


def forget(campaign: str) -> None:
    with _lock:
        _states.pop(campaign, None)


def forget_the_idle() -> None:
    """A campaign with an open socket is never idle, since each heartbeat asks for it."""
    with _lock:
        _states.expire()


def at(campaign: str, seq: int) -> CampaignState:
    """The state at the database's `seq`. The caller must have the campaign locked."""
    state = held(campaign)
    if state and state.seq == seq:
        return state
    caught_up = _caught_up(state) if state and state.seq < seq else None
    state = reseated(caught_up or _loaded(campaign))
    hold(state)
    return state


def warm(campaign: str) -> None:
    """Load a campaign without the write lock, since a large one would hold up all the others."""
    with suppress(models.Campaign.DoesNotExist):
        state = reseated(_loaded(campaign))
        if queries.seq_of(campaign) == state.seq and held(campaign) is None:
            hold(state)


def reseated(state: CampaignState) -> CampaignState:
    """The state with its seats, name and status read afresh."""
    row = models.Campaign.objects.get(id=state.id)
    seats = list(row.seats.all())
    present = [seat_from(seat) for seat in seats if not seat.removed]
    return replace(
        state,
        name=row.name,
        archived=row.archived,
        deleted=row.deleted is not None,
        names={seat.id: seat.name for seat in seats},
        world=state.world.changed(put=present, removed=state.world.all(Seat)),
    )


def _loaded(campaign: str) -> CampaignState:
    row = models.Campaign.objects.get(id=campaign)
    system = systems().get(row.system)
    if system is None:
        raise UnreadableData(why_missing(row.system))
    world = World(_entities(system, StoredEntity.objects.filter(campaign=campaign)))
    return CampaignState(
        row.id, row.seq, row.name, row.archived, False, system, world, {}, _latest(campaign)
    )


def _entities(system: System, rows: QuerySet[StoredEntity]) -> Iterator[Entity]:
    for kind, version, data in rows.values_list("kind", "version", "data"):
        yield from_stored(system, Stored(kind=kind, version=version, data=data))


def _latest(campaign: str) -> Latest:
    """Only the entries since the last that everyone noticed can matter."""
    rows = StoredEntry.objects.filter(campaign=campaign).order_by("seq")
    start = rows.filter(noticed_by__isnull=True).values_list("seq", flat=True).last() or 0
    latest = Latest()
    for seq, at, noticed_by in rows.filter(seq__gte=start).values_list("seq", "at", "noticed_by"):
        latest = latest.after(seq, at, noticed_by)
    return latest


def _caught_up(state: CampaignState) -> CampaignState | None:
    """Another process has written: follow its changes rather than load everything again."""
    rows = StoredEntry.objects.filter(campaign=state.id, seq__gt=state.seq).order_by("seq")
    missed = rows.values_list("seq", "at", "noticed_by", "changes")[: LONGEST_CATCH_UP + 1]
    if not 0 < len(missed) <= LONGEST_CATCH_UP:
        return None
    for seq, at, noticed_by, changes in missed:
        world = state.world.after(changes_from(state.system, changes))
        state = replace(state, seq=seq, world=world, latest=state.latest.after(seq, at, noticed_by))
    ids = {id for *_, changes in missed for id in changed_ids(changes)}
    rewritten = _entities(state.system, StoredEntity.objects.filter(campaign=state.id, id__in=ids))
    return replace(state, world=state.world.changed(put=list(rewritten))) if ids else state
