"""A piece is one fixture, or a group that stands together, such as a table and its stools."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from rules.common.screen.furniture.shapes import Shape, relative_path, turned

Ink = Literal["body", "fine", "glow", "hazard"]
"""Solid things; thin lines on them or on the floor; screens and glass; and warning paint."""


@dataclass(frozen=True, eq=False)
class Piece:
    """It is drawn from above, with its back at the top."""

    shapes: tuple[tuple[Ink, Shape], ...]

    def __add__(self, other: "Piece") -> "Piece":
        return Piece(self.shapes + other.shapes)

    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> "Piece":
        by, turn = complex(x, y), turned(degrees) * scale
        return Piece(tuple((ink, shape.moved(by, turn)) for ink, shape in self.shapes))

    @cached_property
    def bounds(self) -> tuple[complex, complex]:
        points = [point for _, shape in self.shapes for point in shape.extremes()]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    @cached_property
    def is_solid(self) -> bool:
        """Otherwise it is only marked on the floor."""
        return any(ink == "body" for ink, _ in self.shapes)

    @cached_property
    def width(self) -> float:
        return (self.bounds[1] - self.bounds[0]).real

    @cached_property
    def depth(self) -> float:
        return (self.bounds[1] - self.bounds[0]).imag


def piece(
    *body: Shape,
    fine: Iterable[Shape] = (),
    glow: Iterable[Shape] = (),
    hazard: Iterable[Shape] = (),
) -> Piece:
    inks: Mapping[Ink, Iterable[Shape]] = {
        "body": body,
        "fine": fine,
        "glow": glow,
        "hazard": hazard,
    }
    return Piece(tuple((ink, shape) for ink, shapes in inks.items() for shape in shapes))


def group(pieces: Iterable[Piece]) -> Piece:
    return Piece(tuple(shape for each in pieces for shape in each.shapes))


@lru_cache(maxsize=1024)
def scaled(original: Piece, scale: float) -> Piece:
    return original.at(0, 0, scale=scale)


@lru_cache(maxsize=4096)
def paths_of(drawn: Piece, turn: complex) -> Mapping[Ink, str]:
    """Path data for each ink, from the piece's centre."""
    centre = sum(drawn.bounds) / 2
    by_ink: dict[Ink, list[Shape]] = {}
    for ink, shape in drawn.shapes:
        by_ink.setdefault(ink, []).append(shape.moved(-centre * turn, turn))
    return {ink: relative_path(shapes) for ink, shapes in by_ink.items()}
