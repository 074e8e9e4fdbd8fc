"""A seat is one person at one campaign."""

from typing import Annotated, Literal, get_args

from rules.engine.entity import Entity, Ref
from rules.engine.values import Id

Role = Literal["gm", "player", "spectator"]
Right = Literal["undo", "edit", "look"]
"""To undo any entry, to edit stats, and to view as another or export."""
RIGHTS: tuple[Right, ...] = get_args(Right)
SeatRef = Annotated[Id | None, Ref("seat")]


class Seat(Entity):
    """The server owns seats and lays them into the world, so that rules can read and refer to them.

    Being the GM and seeing everything are separate rights: a game may put its GM on a side
    and take the second away.
    """

    kind = "seat"

    name: str
    role: Role
    sees_all: bool = False
    side: str | None = None
    granted: tuple[Right, ...] = ()
    """The rights that a seat on a side has, by its opponent's consent."""
    computer: bool = False
    watched: bool = False
    """Whether it is the GM who is looking through this seat's eyes."""

    def may(self, right: Right) -> bool:
        return self.sees_all or right in self.granted

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def is_spectator(self) -> bool:
        return self.role == "spectator"

    @property
    def viewpoint(self) -> "Seat":
        """Whose view this seat gets. Spectators share one, so a crowd costs no more than one."""
        return GALLERY if self.is_spectator else self


GALLERY = Seat(id="gallery", name="Spectators", role="spectator")
"""The one viewpoint that all spectators share."""
