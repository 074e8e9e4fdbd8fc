"""Entries and changes to and from their stored form."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeGuard

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from campaigns.play.models import StoredEntry
from rules.engine import (
    Change,
    Entry,
    Event,
    Json,
    Stored,
    System,
    UnreadableData,
    from_stored,
    to_stored,
)

EVENTS = TypeAdapter(tuple[Event, ...])


class StoredChange(TypedDict):
    before: Stored | None
    after: Stored | None


class ChangedId(TypedDict):
    """Logged in place of a change that no undo needs. Other processes read the entity's row."""

    id: str


LoggedChange = StoredChange | ChangedId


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


def changes_from(system: System, stored: Iterable[LoggedChange]) -> tuple[Change, ...]:
    return tuple(
        Change(
            from_stored(system, change["before"]) if change["before"] else None,
            from_stored(system, change["after"]) if change["after"] else None,
        )
        for change in stored
        if _is_whole(change)
    )


@dataclass(frozen=True)
class UnparsedChanges:
    """An undo may hold thousands, which as entities would make the garbage collector pause."""

    system: System
    text: str

    def __iter__(self) -> Iterator[Change]:
        return iter(changes_from(self.system, json.loads(self.text)))


def changed_ids(stored: Iterable[LoggedChange]) -> list[str]:
    """The entities whose changes were not kept."""
    return [str(change.get("id")) for change in stored if not _is_whole(change)]


def stored_change(change: Change) -> StoredChange:
    return StoredChange(
        before=to_stored(change.before) if change.before else None,
        after=to_stored(change.after) if change.after else None,
    )


def fingerprint(command: Json) -> Json:
    """Enough to recognise a command that is sent again, without keeping its text."""
    return {"sha256": sha256(json.dumps(command, sort_keys=True).encode()).hexdigest()}


def _is_whole(change: LoggedChange) -> TypeGuard[StoredChange]:
    return "id" not in change
