"""One campaign as of one log entry: all that is needed to judge a command or draw a page."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from campaigns.core import models
from campaigns.play.numbering import Latest
from rules.engine import (
    Command,
    Entry,
    NotAllowed,
    NotFound,
    Refusal,
    Role,
    Seat,
    System,
    View,
    World,
    view_of,
)


@dataclass(frozen=True, eq=False)
class CampaignState:
    id: str
    seq: int
    """The last entry's number. Hidden entries move it too, so a seat is only sent `seq_for`."""
    name: str
    archived: bool
    deleted: bool
    system: System
    world: World
    names: Mapping[str, str]
    """Every seat's name by id, removed seats included."""
    latest: Latest = field(default_factory=Latest)

    def seq_for(self, seat: Seat) -> int:
        return self.latest.seq_for(seat)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.world.all(Seat)

    def seat(self, id: str) -> Seat:
        seat = None if self.deleted else self.world.find(Seat, id)
        if seat is None:
            raise NotFound("There is no such seat at this table.")
        return self.system.seating(self.world, seat)

    def watched_by(self, id: str, other: str) -> Seat:
        """The seat whose view someone gets: their own, unless the GM is viewing as another."""
        seat = self.seat(id)
        if other and other != id and not seat.may("look"):
            who = "with your opponent's consent can you" if seat.is_gm else "the GM can"
            raise NotAllowed(f"Only {who} view as someone else.")
        return self.seat(other).but(watched=True) if other and other != id else seat

    def view(self, seat: str) -> View:
        return self.view_from(self.seat(seat))

    def view_from(self, seat: Seat) -> View:
        return view_of(self.system, self.world, seat)

    def command_of(self, entry: Entry) -> type[Command]:
        return self.system.command_of(entry.type)

    def require_open(self) -> None:
        if self.archived:
            raise Refusal("This campaign is archived. Its GM can reopen it from the lobby.")


def seat_from(row: models.Seat) -> Seat:
    role = cast("Role", str(row.role))
    return Seat(id=row.id, name=row.name, role=role, sees_all=role == "gm", computer=row.computer)
