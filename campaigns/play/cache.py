"""The tables in use in this process, each marked with the `seq` it stands at."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from django.db.models import QuerySet

from campaigns.core import models
from campaigns.core.games import systems
from campaigns.play import queries
from campaigns.play.models import StoredEntity, StoredEntry
from campaigns.play.numbering import Latest
from campaigns.play.rows import changed_ids, changes_from
from campaigns.play.state import Table, seat_from
from rules.engine import Entity, Seat, Stored, System, UnreadableData, World, from_stored

MOST_TABLES = 500
LONGEST_IDLE = 600.0
LONGEST_CATCH_UP = 500

_tables: OrderedDict[str, tuple[Table, float]] = OrderedDict()
"""Each with when it was last wanted, the longest ago first."""
_lock = threading.Lock()


def held(campaign: str) -> Table | None:
    with _lock:
        table, _ = _tables.pop(campaign, (None, 0))
        if table:
            _tables[campaign] = (table, monotonic())
        return table


def hold(table: Table) -> None:
    with _lock:
        _tables.pop(table.id, None)
        _tables[table.id] = (table, monotonic())
        if len(_tables) > MOST_TABLES:
            _tables.popitem(last=False)


def forget(campaign: str) -> None:
    with _lock:
        _tables.pop(campaign, None)


def forget_the_idle() -> None:
    """An open table is never idle, since each heartbeat asks for it."""
    with _lock:
        for campaign, (_, wanted) in list(_tables.items()):
            if monotonic() - wanted > LONGEST_IDLE:
                del _tables[campaign]


def at(campaign: str, seq: int) -> Table:
    """The table at the database's `seq`. The caller must have the campaign locked."""
    table = held(campaign)
    if table and table.seq == seq:
        return table
    caught_up = _caught_up(table) if table and table.seq < seq else None
    table = reseated(caught_up or _loaded(campaign))
    hold(table)
    return table


def warm(campaign: str) -> None:
    """Load a table without the lock, which a large one would keep from every other table."""
    with suppress(models.Campaign.DoesNotExist):
        table = reseated(_loaded(campaign))
        if queries.seq_of(campaign) == table.seq and held(campaign) is None:
            hold(table)


def reseated(table: Table) -> Table:
    """The table with its seats, name and status read afresh."""
    row = models.Campaign.objects.get(id=table.id)
    seats = list(row.seats.all())
    present = [seat_from(seat) for seat in seats if not seat.removed]
    return replace(
        table,
        name=row.name,
        archived=row.archived,
        deleted=row.deleted is not None,
        names={seat.id: seat.name for seat in seats},
        world=table.world.changed(put=present, removed=table.world.all(Seat)),
    )


def _loaded(campaign: str) -> Table:
    row = models.Campaign.objects.get(id=campaign)
    system = systems().get(row.system)
    if system is None:
        raise UnreadableData(f"This version of Bulkhead has no game “{row.system}”.")
    world = World(_entities(system, StoredEntity.objects.filter(campaign=campaign)))
    return Table(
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


def _caught_up(table: Table) -> Table | None:
    """Another process has written: follow its changes rather than load everything again."""
    rows = StoredEntry.objects.filter(campaign=table.id, seq__gt=table.seq).order_by("seq")
    missed = rows.values_list("seq", "at", "noticed_by", "changes")[: LONGEST_CATCH_UP + 1]
    if not 0 < len(missed) <= LONGEST_CATCH_UP:
        return None
    for seq, at, noticed_by, changes in missed:
        world = table.world.after(changes_from(table.system, changes))
        table = replace(table, seq=seq, world=world, latest=table.latest.after(seq, at, noticed_by))
    ids = {id for *_, changes in missed for id in changed_ids(changes)}
    rewritten = _entities(table.system, StoredEntity.objects.filter(campaign=table.id, id__in=ids))
    return replace(table, world=table.world.changed(put=list(rewritten))) if ids else table
