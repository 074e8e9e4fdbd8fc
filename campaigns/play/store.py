"""Reading the current table, and appending an entry to it: the only code that writes game state."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.play import cache
from campaigns.play.models import StoredEntity, StoredEntry
from campaigns.play.news import News
from campaigns.play.rows import EVENTS, StoredChange, entry_from, stored_change
from campaigns.play.surroundings import surroundings
from campaigns.play.table import Table
from rules.dice.cup import Cup
from rules.engine.entity import Json
from rules.engine.entry import Entry
from rules.engine.play import Play
from rules.engine.referee import Outcome
from rules.engine.refusals import NotFound
from rules.engine.seat import GALLERY, Seat

WRITE_LOCK = threading.RLock()
"""SQLite has one writer at a time, and left to itself makes the others poll for their turn."""

committed = Signal()
"""Sent with `news` after each commit, in `seq` order."""


def current(campaign: str) -> Table:
    table = cache.held(campaign)
    if table and table.seq == _seq_of(campaign):
        return table
    with writing(campaign) as ledger:
        return ledger.table


@contextmanager
def writing(campaign: str) -> Iterator["Ledger"]:
    """Lock a campaign. An entry appended meanwhile is cached and announced once it is on disk."""
    with WRITE_LOCK:
        with transaction.atomic():
            ledger = Ledger(cache.at(campaign, _seq_of(campaign, lock=True)))
            yield ledger
        if ledger.news:
            cache.hold(ledger.news.table)
            committed.send_robust(None, news=ledger.news)


class Ledger:
    """A locked table, which takes at most one new entry."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.news: News | None = None

    def keyed(self, seat: str, key: str) -> tuple[Entry, Json] | None:
        """The entry that a seat's key has already made, with its command."""
        rows = StoredEntry.objects.filter(campaign=self.table.id, seat=seat, key=key)
        # Saying that the key is not empty lets the database use its partial index.
        return next(((entry_from(row), row.command) for row in rows.exclude(key="")), None)

    def append(
        self, type: str, seat: str | None, outcome: Outcome, command: Json | None, key: str = ""
    ) -> Entry:
        table = replace(self.table, seq=self.table.seq + 1, world=outcome.world)
        changes = [stored_change(change) for change in outcome.changes]
        entry = _entry(table.seq, type, seat, outcome)
        _write_entities(table.id, changes)
        _write_entry(table.id, entry, changes, command, key)
        for amended in outcome.amended:
            rows = StoredEntry.objects.filter(campaign=table.id, seq=amended.seq)
            rows.update(undone=amended.undone)
        self.news = News(table, (entry,), outcome.amended)
        return entry

    def administer(
        self, type: str, seat: str | None, step: Callable[[Play], None] | None = None
    ) -> None:
        """Record a change to seats, credentials or the campaign, so every process rereads them."""
        self.table = table = cache.reseated(self.table)
        outside = surroundings(table.id, table.system, table.names)
        actor = table.world.find(Seat, seat) or GALLERY
        play = Play(table.system, table.world, actor, outside, Cup(outside.dice))
        if step:
            step(play)
        self.append(type, seat, Outcome(play.world, play.changes, tuple(play.events)), None)


def lay_down(campaign: Campaign, gm: str, outcome: Outcome) -> None:
    """Store a new campaign's first state. Nothing came before it, so its entry holds no changes."""
    _write_entities(campaign.id, [stored_change(change) for change in outcome.changes])
    _write_entry(campaign.id, _entry(1, "create_campaign", gm, outcome), [], None, "")


def _seq_of(campaign: str, *, lock: bool = False) -> int:
    rows = Campaign.objects.select_for_update() if lock else Campaign.objects.all()
    for seq in rows.filter(id=campaign).values_list("seq", flat=True):
        return seq
    raise NotFound("There is no such campaign.")


def _entry(seq: int, type: str, seat: str | None, outcome: Outcome) -> Entry:
    return Entry(
        seq=seq,
        at=timezone.now(),
        seat=seat,
        type=type,
        events=outcome.events,
        amends=tuple(entry.seq for entry in outcome.amended),
        undoable=outcome.undoable,
        revealed=outcome.revealed,
    )


def _write_entities(campaign: str, changes: Sequence[StoredChange]) -> None:
    put = [change["after"] for change in changes if change["after"]]
    gone = [change["before"] for change in changes if change["before"] and not change["after"]]
    if gone:
        ids = [stored["data"]["id"] for stored in gone]
        StoredEntity.objects.filter(campaign=campaign, id__in=ids).delete()
    if put:
        StoredEntity.objects.bulk_create(
            [
                StoredEntity(campaign_id=campaign, id=str(stored["data"]["id"]), **stored)
                for stored in put
            ],
            update_conflicts=True,
            unique_fields=["campaign", "id"],
            update_fields=["kind", "version", "data"],
        )


def _write_entry(
    campaign: str, entry: Entry, changes: Sequence[StoredChange], command: Json | None, key: str
) -> None:
    Campaign.objects.filter(id=campaign).update(seq=entry.seq)
    StoredEntry.objects.create(
        campaign_id=campaign,
        seq=entry.seq,
        at=entry.at,
        seat=entry.seat or "",
        type=entry.type,
        key=key,
        command=command,
        events=EVENTS.dump_python(entry.events, mode="json", exclude_defaults=True),
        changes=changes,
        amends=entry.amends,
        undoable=entry.undoable,
        revealed=entry.revealed,
    )
