"""What the readers of every format share."""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from pydantic import ConfigDict, Field, ValidationError, model_validator

from rules.boards.zones.geometry import FARTHEST, Point
from rules.common.wording import counted, listed
from rules.engine import FailingFast, Malformed, plain_errors

Number = Annotated[float, Field(ge=-1e7, le=1e7)]
Size = Annotated[float, Field(ge=0.001, le=1e7)]

REACH = FARTHEST / 2
"""Leaves room around a map for the GM to go on drawing."""


class Foreign(FailingFast):
    """Part of another program's file. Unknown fields are ignored, and a null counts as absent."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None}


class Spot(Foreign):
    x: Number
    y: Number


F = TypeVar("F", bound=Foreign)


def read_as(shape: type[F], contents: object, what: str) -> F:
    try:
        with plain_errors():
            return shape.model_validate(contents)
    except Malformed as refusal:
        cause = refusal.__cause__
        path = cause.errors()[0]["loc"] if isinstance(cause, ValidationError) else ()
        place = ".".join(map(str, path))
        raise Malformed(f"That {what} is damaged at {place}. {refusal}") from refusal


def in_metres(x: float, y: float, scale: float) -> Point:
    if max(abs(x), abs(y)) * scale > REACH:
        raise Malformed(f"That map reaches more than {REACH:,.0f} m from its corner.")
    return (round(x * scale, 3), round(y * scale, 3))


def not_carried_over(counts: Mapping[str, int]) -> Iterable[str]:
    things = [counted(count, noun) for noun, count in counts.items() if count]
    return [f"Not carried over: {listed(things)}."] if things else []
