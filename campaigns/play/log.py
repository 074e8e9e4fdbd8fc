"""Reading a campaign's log."""

from collections.abc import Collection, Container, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.play.models import StoredEntry
from campaigns.play.rows import UnparsedChanges, changes_from, entry_from
from campaigns.play.state import Table
from rules.engine import Change, Entry, Past, Seat, System

Row = TypeVar("Row", bound=StoredEntry)

BATCH = 100
SMALL_BATCH = 10
"""For a walk through the whole log, where one row may hold a whole map."""


def since(table: Table, after: int) -> Iterator[Entry]:
    rows = _readable(table.id).filter(seq__gt=after, seq__lte=table.seq)
    return map(entry_from, _walk(rows, "seq"))


def holds(campaign: str, seq: int) -> bool:
    return StoredEntry.objects.filter(campaign=campaign, seq=seq).exists()


def numbered(campaign: str, seqs: Collection[int]) -> tuple[Entry, ...]:
    return tuple(map(entry_from, _readable(campaign).filter(seq__in=seqs).order_by("seq")))


def entry_at(campaign: str, seq: int) -> Entry | None:
    return next(map(entry_from, _readable(campaign).filter(seq=seq)), None)


def from_the_start(table: Table) -> Iterator[Entry]:
    return since(table, 0)


def with_changes(table: Table) -> Iterator[Past]:
    rows = StoredEntry.objects.filter(campaign=table.id, seq__lte=table.seq)
    for row in _walk(rows.defer("command"), "seq", SMALL_BATCH):
        yield Past(entry_from(row), changes_from(table.system, row.changes))


def latest_changes(table: Table, kinds: Container[str], entries: int) -> Iterator[Change]:
    """Newest first, the changes to these kinds in so many of the entries that can be undone."""
    rows = StoredEntry.objects.filter(campaign=table.id, undoable=True, seq__lte=table.seq)
    for row in islice(_walk(rows.only("changes"), "-seq", SMALL_BATCH), entries):
        wanted = (c for c in row.changes if (c["after"] or c["before"])["kind"] in kinds)
        yield from changes_from(table.system, wanted)


def amended_since(table: Table) -> bool:
    """Whether entries up to this table's `seq` may read differently now than they did then."""
    later = StoredEntry.objects.filter(campaign=table.id, seq__gt=table.seq)
    return any(later.values_list("amends", flat=True))


def sift(
    table: Table, traces: Iterable[str], sender: str = "", before: int | None = None
) -> Iterator[Entry]:
    """Newest first, the entries whose stored events hold all these texts, whoever may read them."""
    rows = _readable(table.id).filter(seq__lt=min(before or table.seq + 1, table.seq + 1))
    rows = rows.alias(stored=Cast("events", TextField()))
    for trace in filter(None, traces):
        rows = rows.filter(stored__icontains=trace)
    return map(entry_from, _walk(rows.filter(seat=sender) if sender else rows, "-seq"))


def forward(table: Table, seat: Seat, after: int, count: int) -> tuple[list[Entry], bool]:
    """The next entries that tell a seat anything, and whether there are more."""
    return _first((entry for entry in since(table, after) if entry.events_for(seat)), count)


def backward(table: Table, seat: Seat, before: int, count: int) -> tuple[list[Entry], bool]:
    """The last entries that reached a seat, oldest first, and whether there are earlier ones."""
    found, more = _first(newest_first(table, seat, before), count)
    return found[::-1], more


def newest_first(table: Table, seat: Seat, before: int) -> Iterator[Entry]:
    rows = _readable(table.id).filter(seq__lt=min(before, table.seq + 1))
    return (entry for entry in map(entry_from, _walk(rows, "-seq")) if entry.reached(seat))


def history(campaign: str, system: System) -> Iterator[Past]:
    rows = _readable(campaign).filter(Q(undoable=True) | Q(type="undo"))
    for row in _walk(rows.annotate(text=Cast("changes", TextField())), "-seq"):
        yield Past(entry_from(row), UnparsedChanges(system, vars(row)["text"]))


def _readable(campaign: str) -> QuerySet[StoredEntry]:
    return StoredEntry.objects.filter(campaign=campaign).defer("command", "changes", "noticed_by")


def _walk(rows: QuerySet[Row], order: str, size: int = BATCH) -> Iterator[Row]:
    """Rows in order, fetched only as far as the caller reads."""
    beyond = "seq__lt" if order.startswith("-") else "seq__gt"
    batch = list(rows.order_by(order)[:size])
    while batch:
        yield from batch
        if len(batch) < size:
            return
        batch = list(rows.filter(**{beyond: batch[-1].seq}).order_by(order)[:size])


def _first(entries: Iterator[Entry], count: int) -> tuple[list[Entry], bool]:
    found = list(islice(entries, count + 1))
    return found[:count], len(found) > count
