"""Flat-topped hexes in columns. Odd columns sit half a hex lower than even ones."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

LARGEST = 100
COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")


def _numbered(text: str) -> str:
    if not re.fullmatch("[0-9]{4}", text):
        raise ValueError("must be a hex's four digits, column then row, such as 0307")
    return text


Hex = Annotated[str, AfterValidator(_numbered), Field(description="Column then row, as in 0307.")]
Direction = Annotated[int, Field(ge=0, le=5, description="0 is north, and on clockwise to 5.")]


class Axial(NamedTuple):
    """Coordinates in which a step in one direction is the same everywhere."""

    q: int
    r: int


STEPS = (Axial(0, -1), Axial(1, -1), Axial(1, 0), Axial(0, 1), Axial(-1, 1), Axial(-1, 0))


def hex_at(column: int, row: int) -> Hex:
    return f"{column:02}{row:02}"


def column_of(hex: Hex) -> int:
    return int(hex[:2])


def row_of(hex: Hex) -> int:
    return int(hex[2:])


@cache
def axial(hex: Hex) -> Axial:
    return Axial(column_of(hex), row_of(hex) - column_of(hex) // 2)


def offset(start: Hex, end: Hex) -> Axial:
    (q0, r0), (q1, r1) = axial(start), axial(end)
    return Axial(q1 - q0, r1 - r0)


def shifted(hex: Hex, by: Axial) -> Hex | None:
    """The hex at this offset, or None if it is beyond the edge of even the largest board."""
    q, r = axial(hex)
    column = q + by.q
    row = r + by.r + column // 2
    return hex_at(column, row) if 0 <= column < LARGEST and 0 <= row < LARGEST else None


def walk(hex: Hex, *directions: Direction) -> Hex | None:
    """Where these steps end. The way there may leave the board."""
    steps = [STEPS[direction] for direction in directions]
    return shifted(hex, Axial(sum(step.q for step in steps), sum(step.r for step in steps)))


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    return tuple(near for step in STEPS if (near := shifted(hex, step)))


def length(q: int, r: int) -> int:
    return (abs(q) + abs(r) + abs(q + r)) // 2


def distance(one: Hex, other: Hex) -> int:
    (q0, r0), (q1, r1) = axial(one), axial(other)
    return length(q1 - q0, r1 - r0)


def within(centre: Hex, radius: int) -> Iterator[Hex]:
    for q in range(-radius, radius + 1):
        for r in range(-radius, radius + 1):
            if length(q, r) <= radius and (hex := shifted(centre, Axial(q, r))):
                yield hex


def plane(place: Axial) -> tuple[int, int]:
    """A hex's centre, on a plane stretched so that all corners have whole-number coordinates."""
    return 3 * place.q, 2 * place.r + place.q


def wedges(start: Hex, end: Hex) -> frozenset[Direction]:
    """The 60° wedges around `start` that hold `end`: two on a border, and all six in one hex."""
    x, y = plane(offset(start, end))
    # The plane is stretched by √3 across, so the dot product weights y by 3.
    alignments = [x * dx + 3 * y * dy for dx, dy in map(plane, STEPS)]
    return frozenset(way for way, each in enumerate(alignments) if each == max(alignments))


def bearing(start: Hex, end: Hex) -> Direction:
    return min(wedges(start, end))


def rightward(start: Hex, facing: Direction, end: Hex) -> int:
    """Above zero if `end` is on the right of the line of facing, and below if on its left."""
    (ahead_x, ahead_y), (x, y) = plane(STEPS[facing]), plane(offset(start, end))
    return ahead_x * y - ahead_y * x
