"""A request: a seat wants a character or a side, and someone else has to agree."""

from abc import abstractmethod
from typing import ClassVar

from rules.engine import Choice, Play, Prompt, SeatRef, World, open_prompts

YES_OR_NO = (Choice(value="yes", label="Allow it"), Choice(value="no", label="Refuse"))


class Request(Prompt):
    """Play goes on while this is open."""

    bookkeeping: ClassVar[bool] = True

    taker: SeatRef = None

    @property
    def asker(self) -> str | None:
        return self.taker

    @abstractmethod
    def can_be_granted(self, world: World) -> bool: ...

    def is_needed(self, world: World) -> bool:
        return self.taker is not None and self.can_be_granted(world)


def make_request(play: Play, kind: type[Request], **fields: object) -> None:
    """Open a request for the sender, in place of any that they already have open."""
    play.remove(*open_prompts(play.world, Request, taker=play.seat.id))
    play.create(kind, taker=play.seat.id, choices=YES_OR_NO, **fields)
