"""Entries and changes to and from their stored form."""

from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from campaigns.play.models import StoredEntry
from rules.engine.entry import Entry
from rules.engine.events import Event
from rules.engine.storage import Stored, UnreadableData, load, store
from rules.engine.system import System
from rules.engine.world import Change

EVENTS = TypeAdapter(tuple[Event, ...])


class StoredChange(TypedDict):
    before: Stored | None
    after: Stored | None


def entry_from(row: StoredEntry) -> Entry:
    try:
        events = EVENTS.validate_python(row.events)
    except ValidationError as error:
        raise UnreadableData(f"Entry {row.seq} is damaged, or from a newer Bulkhead.") from error
    return Entry(
        seq=row.seq,
        at=row.at,
        seat=row.seat or None,
        type=row.type,
        events=events,
        amends=tuple(row.amends),
        undoable=row.undoable,
        undone=row.undone,
        revealed=row.revealed,
    )


def changes_from(system: System, stored: Iterable[StoredChange]) -> tuple[Change, ...]:
    return tuple(
        Change(
            load(system, change["before"]) if change["before"] else None,
            load(system, change["after"]) if change["after"] else None,
        )
        for change in stored
    )


def stored_change(change: Change) -> StoredChange:
    return StoredChange(
        before=store(change.before) if change.before else None,
        after=store(change.after) if change.after else None,
    )
