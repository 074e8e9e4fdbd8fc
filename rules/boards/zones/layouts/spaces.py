"""What every floor plan is made of."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rules.boards.zones.geometry import Outline, Point
from rules.boards.zones.shapes import tidied

Role = Literal[
    "inner room",
    "outer room",
    "passage",
    "crossing",
    "command",
    "engine",
    "reactor",
    "ground",
    "track",
    "pad",
    "mine",
    "cave",
]

PASSAGE = 4


class Space(NamedTuple):
    role: Role
    outline: Outline

    @property
    def is_room(self) -> bool:
        return self.role in ("inner room", "outer room")

    @property
    def is_passage(self) -> bool:
        return self.role in ("passage", "crossing")

    @property
    def is_outdoors(self) -> bool:
        return self.role in ("ground", "track", "pad")

    def placed(self, at: complex = 0, turn: complex = 1) -> "Space":
        """Turned about the origin, and then moved."""
        corners = (complex(x, y) * turn + at for x, y in self.outline)
        return Space(self.role, tidied((corner.real, corner.imag) for corner in corners))

    def mirrored(self, side: int) -> "Space":
        """Itself for 1, and its image across the x axis for -1."""
        return Space(self.role, tidied((x, y * side) for x, y in self.outline))


def module(left: float, right: float, near: float, far: float, cuts: Point = (2, 2)) -> Outline:
    """A box whose two far corners are cut off by these amounts."""
    first, second = cuts
    outer = ((right, far - second), (right - second, far), (left + first, far), (left, far - first))
    return tidied(((left, near), (right, near), *outer))


def symmetric(half: Iterable[Point]) -> Outline:
    """An outline from its half on one side of the x axis."""
    corners = list(half)
    return tidied((*corners, *((x, -y) for x, y in reversed(corners))))


def shared_out(count: int, weights: Sequence[float]) -> list[int]:
    """Whole shares in proportion to the weights. Nobody gets a second before all have a first."""
    shares = [0] * len(weights)
    for _ in range(count):
        neediest = min(
            range(len(weights)), key=lambda n: shares[n] and (shares[n] + 0.5) / weights[n]
        )
        shares[neediest] += 1
    return shares
