"""The ways in which fixtures stand in a room. Each takes what floor the earlier ones have left."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle, islice, product

from rules.common.screen.furniture.floor import GAP, WALL, Floor, Run, Wall
from rules.common.screen.furniture.piece import Piece, scaled
from rules.common.screen.furniture.shapes import around, spread

Step = Callable[[Floor], None]

AISLE = 10
FLUSH, BY_THE_WALL = WALL + 0.5, WALL + GAP + 0.5
USUAL_ROOM = 36_000
"""90 square metres. A larger room gets more of each thing."""
SCALES = (2.4, 1.9, 1.5, 1.25, 1, 0.85, 0.7, 0.55, 0.42)
BELOW_THE_NAME = 10j
SHORTEST_LINING, LONGEST_LINING = 36, 600


@dataclass(frozen=True)
class Centrepiece:
    """One piece in the middle, as large as suits the room. An optional one is never cramped."""

    piece: Piece
    largest: float = 1
    optional: bool = False

    def __call__(self, floor: Floor) -> None:
        suits = math.sqrt(0.3 * floor.size / (self.piece.width * self.piece.depth))
        for scale in SCALES:
            least = 0.85 if self.optional else 0.7 if floor.placed else 0
            if least <= scale <= min(self.largest, max(suits, 0.85)):
                piece = scaled(self.piece, scale)
                for turn in (floor.axis, floor.axis * -1j):
                    if (spot := self._spot(floor, piece, turn)) is not None:
                        floor.put(piece, spot * turn, turn)
                        return

    def _spot(self, floor: Floor, piece: Piece, turn: complex) -> complex | None:
        middle = (floor.middle + BELOW_THE_NAME) / turn
        best, reach = None, max(30, math.sqrt(floor.size) / 4)
        for shift in sorted(spread(13, reach / 6), key=abs):
            if abs(shift) >= reach:
                break
            y = middle.imag + shift
            for left, right in _places(floor, piece, turn, y, AISLE if piece.is_solid else GAP):
                spot = complex(min(max(middle.real, left), right), y)
                if abs(spot - middle) < reach:
                    best, reach = spot, abs(spot - middle)
        return best


@dataclass(frozen=True)
class Rows:
    """A block of the same piece in the middle, in ranks and files."""

    piece: Piece
    most: int
    gap: float = AISLE
    """Between neighbours in a rank. Ranks always have an aisle between them."""

    def __call__(self, floor: Floor) -> None:
        most = min(24, round(self.most * max(1, floor.size / USUAL_ROOM)))
        most += most % 2 if most > 3 else 0
        shifts = [complex(x, y) for y, x in product((0, 0.5, 0.25, -0.25), (0, 0.5))]
        blocks = (self._block(floor, shift)[:most] for shift in shifts)
        middle = (floor.middle + BELOW_THE_NAME) / floor.axis
        block = max(blocks, key=lambda spots: (len(spots), -abs(sum(s - middle for s in spots))))
        if len(block) < 2:
            Centrepiece(self.piece, largest=1.25)(floor)
            return
        for spot in block:
            floor.put(self.piece, spot * floor.axis, floor.axis)

    def _block(self, floor: Floor, shift: complex) -> list[complex]:
        """The free places of a lattice, from the middle outward."""
        middle = (floor.middle + BELOW_THE_NAME) / floor.axis
        across, down = self.piece.width + self.gap, self.piece.depth + AISLE + 2
        ranks = min(3, int(math.sqrt(floor.size) / down / 2) + 1)
        spots = []
        for rank in range(-ranks, ranks + 1):
            y = middle.imag + (rank + shift.imag) * down
            for left, right in _places(floor, self.piece, floor.axis, y, AISLE):
                xs = (middle.real + (file + shift.real) * across for file in range(-5, 5))
                spots += [complex(x, y) for x in xs if left <= x <= right]
        return sorted(
            spots, key=lambda s: round(max(abs((s - middle).real) / 2, abs((s - middle).imag)))
        )


@dataclass(frozen=True)
class AlongAWall:
    """A row with its back to the wall that has most room for it. Several pieces take turns."""

    pieces: Piece | tuple[Piece, ...]
    most: int = 1
    gap: float = GAP
    cornered: bool = False
    far_from_doors: bool = False

    def __call__(self, floor: Floor) -> None:
        pieces = self.pieces if isinstance(self.pieces, tuple) else (self.pieces,)
        growth = max(1, math.sqrt(floor.size / USUAL_ROOM))
        wanted = list(islice(cycle(pieces), min(10, int(self.most * growth))))
        if self._put_row(floor, wanted):
            if growth > 1.5 and not self.far_from_doors:
                self._put_row(floor, wanted)
            return
        for scale in (0.8,) if floor.placed else (0.8, 0.6):
            if self._put_row(floor, [scaled(piece, scale) for piece in wanted]):
                return

    def _put_row(self, floor: Floor, wanted: Sequence[Piece]) -> bool:
        depth = max(piece.depth for piece in wanted)
        options = [
            (row, wall, run)
            for wall in floor.walls
            if wall.length > wanted[0].width
            for run in _runs_by(floor, wall, BY_THE_WALL, depth)
            if (row := self._fitting(wanted, run))
        ]
        if not options:
            return False
        row, wall, (left, right) = max(options, key=lambda option: self._merit(floor, *option))
        spare = right - left - sum(piece.width + self.gap for piece in row) + self.gap
        start = wall.start / wall.direction
        is_left_nearer = left - start.real <= start.real + wall.length - right
        x = left + (spare / 2 if not self.cornered else 0 if is_left_nearer else spare)
        for piece in row:
            centre = complex(x + piece.width / 2, start.imag + BY_THE_WALL + piece.depth / 2)
            floor.put(piece, centre * wall.direction, wall.direction, AISLE)
            x += piece.width + self.gap
        return True

    def _fitting(self, wanted: Sequence[Piece], run: Run) -> Sequence[Piece]:
        room = run[1] - run[0] + self.gap
        for place, piece in enumerate(wanted):
            if (room := room - piece.width - self.gap) < 0:
                return wanted[:place]
        return wanted

    def _merit(self, floor: Floor, row: Sequence[Piece], wall: Wall, run: Run) -> tuple[int, int]:
        if self.far_from_doors and floor.doors:
            distance = min(((door - wall.start) / wall.direction).imag for door in floor.doors)
            return len(row) + round(distance / 30), round(distance)
        return len(row), round(run[1] - run[0])


@dataclass(frozen=True)
class Lining:
    """Something that is made to length, along every free run of the longest walls."""

    made: Callable[[int], Piece]
    walls: int = 8

    def __call__(self, floor: Floor) -> None:
        depth = self.made(SHORTEST_LINING).depth
        for wall in floor.walls[: self.walls]:
            y = (wall.start / wall.direction).imag + FLUSH + depth / 2
            for run in _runs_by(floor, wall, FLUSH, depth):
                _put_to_length(floor, self.made, run, y, wall.direction, SHORTEST_LINING)


@dataclass(frozen=True)
class DownTheMiddle:
    """Something that is made to length, along the room's axis."""

    made: Callable[[int], Piece]
    shortest: int

    def __call__(self, floor: Floor) -> None:
        half, middle = self.made(self.shortest).depth / 2, (floor.middle / floor.axis).imag
        lanes = [
            (floor.runs(floor.axis, y - half, y + half), y)
            for y in (middle, middle + 6, middle - 6, middle + 12, middle - 12)
        ]
        runs, y = max(lanes, key=lambda lane: round(sum(b - a for a, b in lane[0]) / 20))
        for run in runs:
            _put_to_length(floor, self.made, run, y, floor.axis, self.shortest)


@dataclass(frozen=True)
class AtTheNose:
    """One piece that faces away from the doors, as far forward as it fits."""

    piece: Piece

    def __call__(self, floor: Floor) -> None:
        away = sum(floor.middle - door for door in floor.doors) or floor.axis
        headings = [floor.axis * turn for turn in (1, -1, 1j, -1j)]
        headings.sort(key=lambda heading: -round((away / heading).real))
        for heading, scale in product(headings, SCALES[2:]):
            piece, y = scaled(self.piece, scale), (floor.middle / heading).imag
            if piece.width**2 > 0.5 * floor.size and scale > SCALES[-1]:
                continue
            for shift in (0, 8, -8, 16, -16):
                runs = floor.runs(heading, y + shift - piece.width / 2, y + shift + piece.width / 2)
                if ends := [right for left, right in runs if right - left >= piece.depth]:
                    centre = complex(ends[-1] - piece.depth / 2, y + shift)
                    floor.put(piece, centre * heading, heading * 1j)
                    return


@dataclass(frozen=True)
class Behind:
    """One piece behind the last that was placed, and facing the same way."""

    piece: Piece

    def __call__(self, floor: Floor) -> None:
        for last in floor.placed[-1:]:
            spot = last.centre / last.turn + 1j * (
                (last.piece.depth + self.piece.depth) / 2 + GAP + 1
            )
            places = _places(floor, self.piece, last.turn, spot.imag, GAP)
            if any(left <= spot.real <= right for left, right in places):
                floor.put(self.piece, spot * last.turn, last.turn)


@dataclass(frozen=True)
class Strewn:
    """Pieces that lie about as if by chance, one to about this many square metres."""

    pieces: tuple[Piece, ...]
    metres_each: float

    def __call__(self, floor: Floor) -> None:
        enough = len(floor.placed) + min(30, math.ceil(floor.size / 400 / self.metres_each))
        growth = min(2.5, max(1, round(math.sqrt(floor.size / USUAL_ROOM / 3), 1)))
        spots = zip(islice(_evenly_over(floor), 60), cycle(around(7)))
        for number, (spot, turn) in enumerate(spots):
            # Taking the pieces strictly in turn would line each up with its like.
            original = self.pieces[int(number * math.sqrt(2) % 1 * len(self.pieces))]
            piece, wanted = scaled(original, growth), spot / turn
            for left, right in _places(
                floor, piece, turn, wanted.imag, AISLE if piece.is_solid else GAP
            ):
                if len(floor.placed) < enough and left - 30 <= wanted.real <= right + 30:
                    x = min(max(wanted.real, left), right)
                    floor.put(piece, complex(x, wanted.imag) * turn, turn)
                    break


def _evenly_over(floor: Floor) -> Iterator[complex]:
    """Points that fill the room's bounds with no pattern and no clumps: the R2 sequence."""
    left, top, right, bottom = floor.area.bounds
    first = round(floor.size) % 97
    for number in count(first):
        across, down = number * 0.754878 % 1, number * 0.569840 % 1
        yield complex(left + across * (right - left), top + down * (bottom - top))


def _places(floor: Floor, piece: Piece, turn: complex, y: float, aisle: float) -> list[Run]:
    """Where along a line the centre of a piece can be."""
    runs = floor.runs(turn, y - piece.depth / 2, y + piece.depth / 2, aisle)
    half = piece.width / 2
    return [(left + half, right - half) for left, right in runs if right - left >= piece.width]


def _runs_by(floor: Floor, wall: Wall, distance: float, depth: float) -> list[Run]:
    """The free runs at a distance from a wall. They keep as far from all else that is solid."""
    start = wall.start / wall.direction
    top = start.imag + distance
    runs = floor.runs(wall.direction, top, top + depth, distance - FLUSH, front=AISLE - GAP)
    clipped = (
        (max(left, start.real), min(right, start.real + wall.length)) for left, right in runs
    )
    return [(left, right) for left, right in clipped if left < right]


def _put_to_length(
    floor: Floor, made: Callable[[int], Piece], run: Run, y: float, turn: complex, shortest: int
) -> None:
    left, right = run
    length = min(LONGEST_LINING, int((right - left - GAP) / 4) * 4)
    if length >= shortest:
        floor.put(made(length), complex((left + right) / 2, y) * turn, turn)
