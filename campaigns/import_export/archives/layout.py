"""What an export holds. docs/files.md describes it, and must change when this does."""

from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, StringConstraints, model_validator

from campaigns.play.rows import StoredChange
from rules.engine import Event, Id, Name, Role, Value

FORMAT = 1

MANIFEST = "campaign.json"
ENTITIES = "entities.jsonl"
LOG = "log.jsonl"

SeatId = Annotated[Id, StringConstraints(pattern=r"^[a-z0-9]{12,32}$")]
"""Long enough that, where one is taken, it cannot be mistaken for part of any other id."""
EntryNumber = Annotated[int, Field(ge=1, le=2**53)]


class ExportedSeat(Value):
    id: SeatId
    name: Name
    role: Role
    removed: bool = False
    computer: bool = False


class Manifest(Value):
    bulkhead: Literal["campaign"] = "campaign"
    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    name: Name
    system: Id
    seq: EntryNumber
    seats: Annotated[tuple[ExportedSeat, ...], Field(max_length=30_000)]

    @model_validator(mode="after")
    def _has_one_gm(self) -> Self:
        gms = [seat for seat in self.seats if seat.role == "gm" and not seat.removed]
        if len(gms) != 1 or gms[0].computer:
            raise ValueError("campaign must have exactly one GM")
        if len({seat.id for seat in self.seats}) < len(self.seats):
            raise ValueError("campaign has two seats with one id")
        return self


class ExportedEntry(Value):
    """A log entry without its command and key, which may hold whispered or deleted words."""

    seq: EntryNumber
    at: AwareDatetime
    seat: SeatId | None = None
    type: Id
    events: tuple[Event, ...] = ()
    changes: tuple[StoredChange, ...] = ()
    amends: tuple[EntryNumber, ...] = ()
    undoable: bool = False
    undone: bool = False
    revealed: bool = False
