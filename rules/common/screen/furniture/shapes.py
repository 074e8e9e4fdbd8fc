"""The shapes that fixtures are drawn with. A point is a complex number, so turning multiplies."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Disc(NamedTuple):
    centre: complex
    radius: float

    def moved(self, by: complex, turn: complex) -> "Disc":
        """`turn` also scales, by its length."""
        return Disc(self.centre * turn + by, self.radius * abs(turn))

    def extremes(self) -> Iterable[complex]:
        return (self.centre + self.radius * corner for corner in (-1 - 1j, 1 + 1j))


class Figure(NamedTuple):
    corners: tuple[complex, ...]
    closed: bool
    rounding: float = 0

    def moved(self, by: complex, turn: complex) -> "Figure":
        corners = tuple(corner * turn + by for corner in self.corners)
        return Figure(corners, self.closed, self.rounding * abs(turn))

    def extremes(self) -> Iterable[complex]:
        return self.corners


Shape = Disc | Figure


def disc(x: float, y: float, radius: float) -> Disc:
    return Disc(complex(x, y), radius)


def rings(x: float, y: float, *radii: float) -> list[Disc]:
    return [disc(x, y, radius) for radius in radii]


def line(*xys: float, rounding: float = 0) -> Figure:
    return Figure(tuple(map(complex, xys[::2], xys[1::2])), False, rounding)


def polygon(*xys: float, rounding: float = 0) -> Figure:
    return Figure(line(*xys).corners, True, rounding)


def symmetric(*xys: float, rounding: float = 0) -> Figure:
    """A polygon from its right-hand half, which is given from the top down."""
    half = line(*xys).corners
    other = (-corner.conjugate() for corner in reversed(half) if corner.real)
    return Figure((*half, *other), True, rounding)


def box(x: float, y: float, width: float, height: float, rounding: float = 0) -> Figure:
    """A rectangle around its centre."""
    left, top, right, bottom = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return polygon(left, top, right, top, right, bottom, left, bottom, rounding=rounding)


def octagon(radius: float) -> Figure:
    return Figure(tuple(radius * turn for turn in around(8, 22.5)), True)


def cross(x: float, y: float, reach: float) -> Figure:
    arm = (complex(-reach / 3, -reach), complex(reach / 3, -reach), complex(1, -1) * reach / 3)
    return Figure(tuple(complex(x, y) + each * turn for turn in around(4) for each in arm), True)


def diagonals(x: float, y: float, reach: float) -> list[Figure]:
    return [line(x - reach, y - rise, x + reach, y + rise) for rise in (reach, -reach)]


def spokes(x: float, y: float, inner: float, outer: float, count: int) -> list[Shape]:
    return repeated(line(inner, 0, outer, 0), count, 180 / count, complex(x, y))


def repeated(shape: Shape, count: int, start: float = 0, centre: complex = 0) -> list[Shape]:
    """Copies of a shape, turned evenly about the origin and then moved to a centre."""
    return [shape.moved(centre, turn) for turn in around(count, start)]


def stripes(y: float, length: float) -> list[Figure]:
    """A band of slanting warning stripes."""
    return [
        polygon(x - 1, y - 2, x + 4, y - 2, x + 1, y + 2, x - 4, y + 2)
        for x in spread(int(length // 10), 10)
    ]


def spread(count: int, step: float) -> list[float]:
    """Evenly spaced offsets, centred on zero."""
    return [(place - (count - 1) / 2) * step for place in range(count)]


def around(count: int, start: float = 0) -> list[complex]:
    return [turned(start + 360 * place / count) for place in range(count)]


def turned(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def relative_path(shapes: Iterable[Shape]) -> str:
    """SVG path data that starts from the origin.

    Every step is relative, so each copy of a fixture is the same text, which compresses well.
    """
    steps, pen = [], 0j
    for shape in shapes:
        start = pen
        for command, *points in _steps(shape):
            ends = [complex(round(each.real, 1), round(each.imag, 1)) for each in points]
            steps.append(_written(command, [end - pen for end in ends]))
            pen = ends[-1] if ends else start
            start = pen if command == "m" else start
    return "".join(steps).replace(" -", "-")


def _steps(shape: Shape) -> Iterator[tuple[str, *tuple[complex, ...]]]:
    if isinstance(shape, Disc):
        # An arc's radius grows to span its ends, so "1 1" always gives a half circle.
        yield "m", shape.centre - shape.radius
        yield from (("a1 1 0 0 1 ", shape.centre + side * shape.radius) for side in (1, -1))
        return
    corners, last = shape.corners, len(shape.corners) - 1
    for place, corner in enumerate(corners):
        command = "l" if place else "m"
        if shape.rounding and (shape.closed or 0 < place < last):
            before, after = corners[place - 1], corners[place - last]
            yield command, _toward(corner, before, shape.rounding)
            yield "q", corner, _toward(corner, after, shape.rounding)
        else:
            yield command, corner
    if shape.closed:
        yield ("z",)


def _toward(corner: complex, other: complex, distance: float) -> complex:
    return corner + (other - corner) * min(0.5, distance / abs(other - corner))


def _written(command: str, steps: list[complex]) -> str:
    numbers = [f"{round(part, 1) + 0:g}" for step in steps for part in (step.real, step.imag)]
    if command == "l" and "0" in numbers:
        return f"h{numbers[0]}" if numbers[1] == "0" else f"v{numbers[1]}"
    return command + " ".join(numbers)
