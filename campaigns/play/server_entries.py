"""The entries that the server writes itself, with no command, and what each means for listeners."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto


class ServerEntry(StrEnum):
    """Each is stored as an entry's type, under its name in lower case."""

    CREATE_CAMPAIGN = auto()
    CHANGE_CAMPAIGN = auto()
    DELETE_CAMPAIGN = auto()
    RECOVER_CAMPAIGN = auto()
    JOIN = auto()
    CHANGE_SEAT = auto()
    REMOVE_SEAT = auto()
    REVOKE_SEAT = auto()
    REVOKE_CREDENTIALS = auto()
    CALL_COMPUTER = auto()
    FAIL_NUDGE = auto()
    RESTORE = auto()


class Effect(Enum):
    REVOKES = auto()
    """Credentials have ended, so every socket's are checked before anything later is sent."""
    CHANGES_SEATS = auto()
    """A name or a role is different, which changes how the whole log reads."""


EFFECTS: Mapping[str, Effect] = {
    ServerEntry.CHANGE_SEAT: Effect.CHANGES_SEATS,
    ServerEntry.REVOKE_SEAT: Effect.REVOKES,
    ServerEntry.REVOKE_CREDENTIALS: Effect.REVOKES,
}
