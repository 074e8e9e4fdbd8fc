"""The entries that the server writes itself, with no command, and what each means for listeners."""

from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class EntryType:
    name: str
    revokes: bool = False
    """Credentials have ended, so every socket's are checked before anything later is sent."""
    changes_seats: bool = False
    """A name or a role is different, which changes how the whole log reads."""


class ServerEntry(Enum):
    CREATE_CAMPAIGN = EntryType("create_campaign")
    CHANGE_CAMPAIGN = EntryType("change_campaign")
    DELETE_CAMPAIGN = EntryType("delete_campaign")
    RECOVER_CAMPAIGN = EntryType("recover_campaign")
    JOIN = EntryType("join")
    CHANGE_SEAT = EntryType("change_seat", changes_seats=True)
    REMOVE_SEAT = EntryType("remove_seat")
    REVOKE_SEAT = EntryType("revoke_seat", revokes=True)
    REVOKE_CREDENTIALS = EntryType("revoke_credentials", revokes=True)
    CALL_COMPUTER = EntryType("call_computer")
    FAIL_NUDGE = EntryType("fail_nudge")
    RESTORE = EntryType("restore")


_BY_NAME = {each.value.name: each.value for each in ServerEntry}


def entry_type(name: str) -> EntryType:
    """A command's entry has none of these effects."""
    return _BY_NAME.get(name) or EntryType(name)
