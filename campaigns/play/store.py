"""Reading a campaign's current state, and appending an entry: the only code that writes to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q
from django.db.transaction import atomic
from django.dispatch import Signal
from django.utils import timezone

from campaigns.core.models import Campaign
from campaigns.play import cache, queries
from campaigns.play.models import StoredEntry
from campaigns.play.news import News
from campaigns.play.numbering import NoticedBy, next_seq, who_notices
from campaigns.play.rows import (
    EVENTS,
    ChangedId,
    LoggedChange,
    StoredChange,
    entry_from,
    fingerprint,
    stored_change,
)
from campaigns.play.server_entries import ServerEntry
from campaigns.play.state import CampaignState
from campaigns.play.surroundings import surroundings
from campaigns.storage.database import turn_to_write
from rules.dice.cup import Cup
from rules.engine import GALLERY, Entry, Json, Outcome, Play, Seat

committed = Signal()
"""Sent with `news` after each commit, in `seq` order."""


def current(campaign: str) -> CampaignState:
    if cache.held(campaign) is None:
        cache.warm(campaign)
    state = cache.held(campaign)
    if state and state.seq == queries.seq_of(campaign):
        return state
    with writing(campaign) as transaction:
        return transaction.state


@contextmanager
def writing(campaign: str) -> Iterator["Transaction"]:
    """Lock a campaign. An entry appended meanwhile is cached and announced once it is on disk."""
    with turn_to_write(campaign):
        with atomic():
            transaction = Transaction(cache.at(campaign, queries.seq_of(campaign, lock=True)))
            yield transaction
        if transaction.news:
            cache.hold(transaction.news.state)
            committed.send_robust(None, news=transaction.news)
            if any(entry.purged for entry in transaction.news.amended):
                queries.empty_the_journal()


@dataclass(frozen=True)
class Draft:
    """An outcome, with all that can be worked out about storing it before the lock is taken."""

    seat: str | None
    outcome: Outcome
    changes: list[StoredChange]
    noticed_by: NoticedBy

    @classmethod
    def of(cls, state: CampaignState, seat: str | None, outcome: Outcome) -> "Draft":
        changes = [stored_change(change) for change in outcome.changes]
        return cls(seat, outcome, changes, who_notices(state.system, state.world, outcome, seat))

    @property
    def logged_changes(self) -> Sequence[LoggedChange]:
        """Private notes, and typing that an earlier entry holds, are not stored a second time."""
        outcome = self.outcome
        is_private = all(each.after and each.after.confided_to for each in outcome.changes)
        if outcome.extended or (is_private and not outcome.undoable):
            return [ChangedId(id=change.entity.id) for change in outcome.changes]
        return self.changes

    def logged_command(self, command: Json | None) -> Json | None:
        """A post or an amendment is logged in full, and any other command as a hash."""
        is_post = self.outcome.amended or any(event.post for event in self.outcome.events)
        return command if is_post or command is None else fingerprint(command)


class Transaction:
    """A campaign under its write lock, which takes at most one new entry."""

    def __init__(self, state: CampaignState) -> None:
        self.state = state
        self.news: News | None = None

    def entry_with_key(self, seat: str, key: str) -> tuple[Entry, Json] | None:
        """The entry that a seat's key has already made, with its command."""
        seq = queries.seq_of_key(self.state.id, seat, key)
        if seq is None:
            return None
        row = StoredEntry.objects.get(campaign=self.state.id, seq=seq)
        return entry_from(row), row.command

    def append(self, type: str, draft: Draft, command: Json | None, key: str = "") -> Entry:
        old, outcome, now = self.state, draft.outcome, timezone.now()
        seq = next_seq(old.seq, old.latest.at, now)
        latest = old.latest.after(seq, now, draft.noticed_by)
        state = replace(old, seq=seq, world=outcome.world, latest=latest)
        entry = _entry(seq, now, type, draft.seat, outcome)
        queries.write_entities(state.id, draft.changes)
        changes, command = draft.logged_changes, draft.logged_command(command)
        queries.write_entry(state.id, entry, changes, command, key, draft.noticed_by)
        queries.write_seq(state.id, seq)
        if first := outcome.extended:
            row = StoredEntry.objects.filter(campaign=state.id, seq=first.entry.seq)
            row.update(changes=[stored_change(change) for change in first.changes])
        declared = state.command_of(entry)
        if declared.undoes or declared.redoes:
            rows = StoredEntry.objects.filter(campaign=state.id, seq__in=entry.amends)
            rows.update(undone=declared.undoes)
        else:
            for amended in outcome.amended:
                _rewrite(state, amended)
        self.news = News(state, (entry,), outcome.amended, follows=old.seq)
        return entry

    def record(self, type: ServerEntry, seat: str | None) -> None:
        """Log a change to seats, credentials or the campaign, so every process rereads them."""
        with self.recording(type, seat):
            pass

    @contextmanager
    def recording(self, type: ServerEntry, seat: str | None) -> Iterator[Play]:
        """Like `record`, with a block that may change the world and tell the seats of it."""
        old, state = self.state, cache.reseated(self.state)
        self.state = state
        outside = surroundings(state.id, state.system, state.names)
        actor = state.world.find(Seat, seat) or GALLERY
        play = Play(state.system, state.world, actor, outside, Cup(outside.dice))
        yield play
        draft = Draft.of(old, seat, Outcome(play.world, play.changes, tuple(play.events)))
        if (old.name, old.archived) != (state.name, state.archived):
            draft = replace(draft, noticed_by=None)
        self.append(type.value, draft, None)


def write_first_state(campaign: Campaign, gm: str, outcome: Outcome) -> None:
    """Store a new campaign's first state. Nothing came before it, so its entry holds no changes."""
    queries.write_entities(campaign.id, [stored_change(change) for change in outcome.changes])
    entry = _entry(1, timezone.now(), ServerEntry.CREATE_CAMPAIGN.value, gm, outcome)
    queries.write_entry(campaign.id, entry, [], None, "")
    queries.write_seq(campaign.id, 1)


def _rewrite(state: CampaignState, entry: Entry) -> None:
    rows = StoredEntry.objects.filter(campaign=state.id)
    events = EVENTS.dump_python(entry.events, mode="json", exclude_defaults=True)
    rows.filter(seq=entry.seq).update(events=events)
    if entry.purged:
        # Its words are also in the command that posted it, and in each that edited it.
        types = [type for type, command in state.system.commands.items() if command.edits_post]
        edits = Q(seq__gt=entry.seq, type__in=types, command__seq=entry.seq)
        rows.filter(Q(seq=entry.seq) | edits).update(command={})


def _entry(seq: int, at: datetime, type: str, seat: str | None, outcome: Outcome) -> Entry:
    return Entry(
        seq=seq,
        at=at,
        seat=seat,
        type=type,
        events=outcome.events,
        amends=tuple(entry.seq for entry in outcome.amended),
        undoable=outcome.undoable,
        revealed=outcome.revealed,
    )
