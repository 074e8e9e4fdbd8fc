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
    """Shown again from an earlier roll, not thrown this time."""

    @property
    def is_fate(self) -> bool:
        return self.label == FATE and self.sides == 3

    @property
    def value(self) -> int:
        """Its face, but for a Fate die, whose three faces stand for minus one, nothing and one."""
        return self.face - 2 if self.is_fate else self.face

    def read_as(self, reading: Reading) -> Self:
        return replace(self, reading=reading)


class Cup:
    """The dice of one command.

    Hand-entered faces supply the command's own roll. Dice that follow from that roll are the
    server's, unless the sender is trusted with spare faces.
    """

    def __init__(
        self, source: Source, faces: Iterable[int] | None = None, *, may_spare: bool = False
    ) -> None:
        self._source = source
        self._by_hand = faces is not None
        self._faces = deque(faces or ())
        self._given = len(self._faces)
        self._may_spare = may_spare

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
            if self._may_spare and self._faces
            else Die(sides, self._source(sides), label)
            for _ in range(count)
        )

    def set_aside(self, count: int, sides: int = 6, label: str = "") -> tuple[Die, ...]:
        """The faces entered for dice that a move expects to meet. None, if none were entered.

        Count them from the sender's view, before the move. Whatever then cuts it short leaves no
        faces over, so a hidden thing cannot show itself in a refusal.
        """
        return self.roll(count, sides, label) if self._by_hand else ()

    def put_down(self) -> None:
        """Refuse faces that were entered and had no die to go to."""
        if self._faces and not self._may_spare:
            used = self._given - len(self._faces)
            given = "1 face" if self._given == 1 else f"{self._given} faces"
            raise DiceError(f"You entered {given}, and this roll takes {used}.")

    def _entered(self, sides: int, label: str) -> Die:
        face = self._faces.popleft()
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} cannot show {face}.")
        return Die(sides, face, label, by_hand=True)
