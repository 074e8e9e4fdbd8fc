"""How many things of one kind a seat, and a whole campaign, can have."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine import Entity, Play, Refusal


@dataclass(frozen=True)
class Limit:
    """A step of upkeep, so that it holds for every command and import that makes such things.

    Only adding is refused, so a stored campaign that is over a limit can still be played.
    """

    kind: type[Entity]
    things: str
    per_campaign: int
    per_seat: int = 0
    count_own: Callable[[Play], int] = lambda play: 0
    """How many count against the sender's `per_seat`."""

    def __call__(self, play: Play) -> None:
        count = len(play.world.by_id(self.kind.kind))
        if count <= len(play.before.by_id(self.kind.kind)):
            return
        # An undo gets twice the limit. With none, deleting, creating and undoing would evade it.
        per_seat = self.per_seat * (2 if play.is_undo else 1)
        if not play.seat.sees_all and self.count_own(play) > per_seat:
            raise Refusal(f"A seat can have at most {self.per_seat:,} {self.things}.")
        if count > self.per_campaign and not play.is_undo:
            raise Refusal(f"A campaign can have at most {self.per_campaign:,} {self.things}.")
