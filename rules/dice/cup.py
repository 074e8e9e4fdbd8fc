"""Where faces come from: the server's generator, or a person who rolled real dice."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

Source = Callable[[int], int]
"""Gives one face of a die with that many sides."""

Reading = Literal["plain", "hit", "bad", "dropped"]
FATE = "fate"


class DiceError(Exception):
    """Dice that cannot be rolled. The message names the cause in plain words."""


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    label: str = ""
    reading: Reading = "plain"
    by_hand: bool = False
    kept: bool = False
    """Whether it is shown again from an earlier roll, rather than thrown this time."""

    @property
    def is_fate(self) -> bool:
        return self.label == FATE and self.sides == 3

    @property
    def value(self) -> int:
        """The face, except that a Fate die's three faces are worth −1, 0 and +1."""
        return self.face - 2 if self.is_fate else self.face

    def read_as(self, reading: Reading) -> Self:
        return replace(self, reading=reading)


class Cup:
    """The dice of one command.

    Hand-entered faces supply the command's own roll. The server rolls any dice that follow from
    that roll, unless `allow_extra_faces` lets the sender enter those too.
    """

    def __init__(
        self, source: Source, faces: Iterable[int] | None = None, *, allow_extra_faces: bool = False
    ) -> None:
        self._source = source
        self._by_hand = faces is not None
        self._faces = deque(faces or ())
        self._given = len(self._faces)
        self._allow_extra_faces = allow_extra_faces

    def roll(self, count: int, sides: int = 6, label: str = "") -> tuple[Die, ...]:
        """Roll dice that belong to the command's own roll."""
        if not self._by_hand:
            return tuple(Die(sides, self._source(sides), label) for _ in range(count))
        if len(self._faces) < count:
            raise DiceError(f"This roll has more dice than the {self._given} you entered.")
        return tuple(self._entered(sides, label) for _ in range(count))

    def follow_up(self, count: int, sides: int = 6, label: str = "") -> tuple[Die, ...]:
        """Roll dice that the command's own roll has caused, such as panic."""
        return tuple(
            self._entered(sides, label)
            if self._allow_extra_faces and self._faces
            else Die(sides, self._source(sides), label)
            for _ in range(count)
        )

    def set_aside(self, count: int, sides: int = 6, label: str = "") -> tuple[Die, ...]:
        """Take the faces entered for dice that a move expects to roll, if any were entered.

        Count the dice from the sender's view, before the move. Then no faces are left over if
        something hidden cuts the move short, so no refusal can reveal it.
        """
        return self.roll(count, sides, label) if self._by_hand else ()

    def require_all_faces_used(self) -> None:
        """Refuse the roll if more faces were entered than it has dice."""
        if self._faces and not self._allow_extra_faces:
            used = self._given - len(self._faces)
            given = "1 face" if self._given == 1 else f"{self._given} faces"
            raise DiceError(f"You entered {given}, and this roll takes {used}.")

    def _entered(self, sides: int, label: str) -> Die:
        face = self._faces.popleft()
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} cannot show {face}.")
        return Die(sides, face, label, by_hand=True)
