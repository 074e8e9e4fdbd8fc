"""How many things of one kind a seat, and a whole campaign, can have."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.entity import Entity
from rules.engine.play import Play
from rules.engine.refusals import Refusal


@dataclass(frozen=True)
class Limit:
    """A step of upkeep, so that it holds for every command and import that makes such things.

    Only adding is refused. So a stored campaign that is over a limit plays on, and an undo
    always brings back what was deleted.
    """

    kind: type[Entity]
    things: str
    per_seat: int
    per_campaign: int
    count_own: Callable[[Play], int]
    """How many count against the seat that is playing."""

    def __call__(self, play: Play) -> None:
        count = len(play.world.shelf(self.kind.kind).by_id)
        if play.amended or count <= len(play.before.shelf(self.kind.kind).by_id):
            return
        if not play.seat.sees_all and self.count_own(play) > self.per_seat:
            raise Refusal(f"A seat can have at most {self.per_seat:,} {self.things}.")
        if count > self.per_campaign:
            raise Refusal(f"A campaign can have at most {self.per_campaign:,} {self.things}.")
