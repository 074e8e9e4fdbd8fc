"""Reading a campaign's log."""

from collections.abc import Collection, Container, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.play.models import StoredEntry
from campaigns.play.rows import UnparsedChanges, changes_from, entry_from
from campaigns.play.state import CampaignState
from rules.engine import Change, Entry, Event, Past, Seat, System

T = TypeVar("T")
Row = TypeVar("Row", bound=StoredEntry)

BATCH = 100
SMALL_BATCH = 10
"""For a walk through the whole log, where one row may hold a whole map."""
ACCENTED = "[\u00aa-\u00b6\u00b8-\u036f\u1d00-\u1eff\u2070-\u218f\ufb00-\uff5e]|\\\\u"
"""What may stand for plain letters or digits, in JSON that is stored with or without escapes."""


def since(state: CampaignState, after: int) -> Iterator[Entry]:
    rows = _readable(state.id).filter(seq__gt=after, seq__lte=state.seq)
    return map(entry_from, _walk(rows, "seq"))


def holds(campaign: str, seq: int) -> bool:
    return StoredEntry.objects.filter(campaign=campaign, seq=seq).exists()


def entries_at(campaign: str, seqs: Collection[int]) -> tuple[Entry, ...]:
    return tuple(map(entry_from, _readable(campaign).filter(seq__in=seqs).order_by("seq")))


def entry_at(campaign: str, seq: int) -> Entry | None:
    return next(map(entry_from, _readable(campaign).filter(seq=seq)), None)


def with_changes(state: CampaignState) -> Iterator[Past]:
    rows = StoredEntry.objects.filter(campaign=state.id, seq__lte=state.seq)
    for row in _walk(rows.defer("command"), "seq", SMALL_BATCH):
        yield Past(entry_from(row), changes_from(state.system, row.changes))


def latest_changes(state: CampaignState, kinds: Container[str], entries: int) -> Iterator[Change]:
    """Newest first, the changes to these kinds in so many of the entries that can be undone."""
    rows = StoredEntry.objects.filter(campaign=state.id, undoable=True, seq__lte=state.seq)
    for row in islice(_walk(rows.only("changes"), "-seq", SMALL_BATCH), entries):
        wanted = (c for c in row.changes if (c["after"] or c["before"])["kind"] in kinds)
        yield from changes_from(state.system, wanted)


def amended_since(state: CampaignState) -> bool:
    """Whether an entry has been undone, redone or edited since this state was read."""
    later = StoredEntry.objects.filter(campaign=state.id, seq__gt=state.seq)
    return any(later.values_list("amends", flat=True))


def containing(
    state: CampaignState,
    traces: Iterable[str],
    sender: str = "",
    before: int | None = None,
    *,
    words: Iterable[str] = (),
) -> Iterator[Entry]:
    """Newest first, the entries whose stored events hold all these texts, whoever may read them.

    SQL cannot overlook accents, so an entry that has any is taken to hold all the `words`.
    """
    rows = _readable(state.id).filter(seq__lt=min(before or state.seq + 1, state.seq + 1))
    rows = rows.alias(stored=Cast("events", TextField()))
    for trace in filter(None, traces):
        rows = rows.filter(stored__icontains=trace)
    if with_words := Q(*(Q(stored__icontains=word) for word in words)):
        rows = rows.filter(with_words | Q(stored__regex=ACCENTED))
    return map(entry_from, _walk(rows.filter(seat=sender) if sender else rows, "-seq"))


def events_naming(state: CampaignState, seat: Seat, file: str) -> Iterator[Event]:
    """Newest first, a seat's events in the entries that hold a file's name."""
    return (event for entry in containing(state, [file]) for event in entry.events_for(seat))


def forward(state: CampaignState, seat: Seat, after: int, count: int) -> tuple[list[Entry], bool]:
    """The next entries that tell a seat anything, and whether there are more."""
    return first_page((entry for entry in since(state, after) if entry.events_for(seat)), count)


def backward(state: CampaignState, seat: Seat, before: int, count: int) -> tuple[list[Entry], bool]:
    """The last entries that reached a seat, oldest first, and whether there are earlier ones."""
    found, more = first_page(newest_first(state, seat, before), count)
    return found[::-1], more


def newest_first(state: CampaignState, seat: Seat, before: int) -> Iterator[Entry]:
    rows = _readable(state.id).filter(seq__lt=min(before, state.seq + 1))
    return (entry for entry in map(entry_from, _walk(rows, "-seq")) if entry.reached(seat))


def reaching(state: CampaignState, seat: Seat) -> Iterator[Entry]:
    """Newest first. The database passes over most of the others, so a long run costs little."""
    groups = {"everyone": True, "all_seeing": seat.sees_all, "spectators": seat.is_spectator}
    names = (seat.id, seat.side, *(group for group, is_in in groups.items() if is_in))
    named = Q(*(Q(stored__contains=f'"{name}"') for name in names if name), _connector=Q.OR)
    rows = _readable(state.id).alias(stored=Cast("events", TextField()))
    entries = map(entry_from, _walk(rows.filter(named, seq__lte=state.seq), "-seq"))
    return (entry for entry in entries if entry.reached(seat))


def history(campaign: str, system: System) -> Iterator[Past]:
    undos = [type for type, command in system.commands.items() if command.undoes]
    rows = _readable(campaign).filter(Q(undoable=True) | Q(type__in=undos))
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


def first_page(items: Iterator[T], count: int) -> tuple[list[T], bool]:
    """So many of them, and whether there are more."""
    found = list(islice(items, count + 1))
    return found[:count], len(found) > count
