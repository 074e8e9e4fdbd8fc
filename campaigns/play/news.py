"""News: what has happened at a table since some earlier `seq`."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.play import log
from campaigns.play.table import Table
from rules.engine.entry import Entry
from rules.engine.seat import Seat

LONGEST_REPLAY = 200


@dataclass(frozen=True)
class News:
    table: Table
    entries: tuple[Entry, ...] = ()
    amended: tuple[Entry, ...] = ()
    """Earlier entries that these have undone, redone or changed."""
    incomplete: bool = False
    """Too much has happened to replay, or the asker is ahead of the server, as after a restore."""

    @cached_property
    def seats_changed(self) -> bool:
        """Whether a name or a role is different, which changes how the whole log reads."""
        return any(entry.type == "change_seat" for entry in self.entries)

    def amended_for(self, seat: Seat) -> list[Entry]:
        """Sending a post again because its whispered line changed would give that line away."""
        known = {seq for entry in self.entries if entry.reached(seat) for seq in entry.amends}
        return [entry for entry in self.amended if entry.seq in known and entry.reached(seat)]

    @property
    def revokes(self) -> bool:
        return self.incomplete or any(entry.type.startswith("revoke_") for entry in self.entries)


def news_since(table: Table, after: int) -> News:
    if not 0 <= table.seq - after <= LONGEST_REPLAY:
        return News(table, incomplete=True)
    if after == table.seq:
        return News(table)
    entries = log.between(table.id, after, table.seq)
    earlier = {seq for entry in entries for seq in entry.amends if seq <= after}
    return News(table, entries, log.numbered(table.id, earlier) if earlier else ())
