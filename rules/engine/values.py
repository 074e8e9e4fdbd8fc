"""The immutable building blocks of entities, commands and events."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, GetCoreSchemaHandler, StringConstraints
from pydantic_core import CoreSchema

LONGEST_NAME = 80
LONGEST_TEXT = 20_000


def _fail_fast(node: object) -> None:
    if isinstance(node, dict):
        if node.get("type") in ("tuple", "list", "dict", "set", "frozenset"):
            node["fail_fast"] = True
        node = [child for name, child in node.items() if name not in ("default", "metadata")]
    for child in node if isinstance(node, list) else ():
        _fail_fast(child)


class FailingFast(BaseModel):
    """Stops at the first bad item of any list. A complaint about each would take 2 kB an item."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        schema = handler(source)
        if not cls.__pydantic_complete__:
            _fail_fast(handler.resolve_ref_schema(schema))
        return schema


class Value(FailingFast):
    """Frozen, hashable and strict about unknown fields, so that nothing is dropped unseen."""

    __slots__ = ("_hash",)

    model_config = ConfigDict(frozen=True, extra="forbid")

    def model_post_init(self, context: object) -> None:
        # Pydantic keeps the set of given fields, which doubles a value's size. We never read it.
        _GIVEN.__set__(self, _NOT_NOTED)

    def but(self, /, **changes: object) -> Self:
        """A validated copy with some fields changed."""
        return self.model_validate({**self.__dict__, **changes})

    # Values are compared and hashed many times for each push, and pydantic's own methods spend
    # most of their time on private and extra attributes, which values do not have.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def __hash__(self) -> int:
        try:
            return _HASH.__get__(self)  # type: ignore[no-any-return]
        except AttributeError:
            _HASH.__set__(self, value := hash(tuple(self.__dict__.values())))
            return value


_HASH, _GIVEN = vars(Value)["_hash"], vars(BaseModel)["__pydantic_fields_set__"]
_NOT_NOTED: set[str] = set()

V = TypeVar("V", bound=Hashable)


@lru_cache(maxsize=16_384, typed=True)
def shared(value: V) -> V:
    """Return one shared copy of a value that would otherwise be held many times."""
    return value


SHARED = AfterValidator(shared)
"""For small things that stored data repeats, since reading it makes a new copy each time."""


def _one_line(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f]", text):
        raise ValueError("cannot hold line breaks or control characters")
    return text


def _printable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("cannot hold a null character")
    return text


def _one_zero(number: float) -> float:
    return number or 0.0


ONE_ZERO = AfterValidator(_one_zero)
"""For each stored float. Rounding makes -0.0, which SQLite would keep and PostgreSQL would not."""
Real = Annotated[float, ONE_ZERO]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=64), SHARED]
Line = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME),
    AfterValidator(_one_line),
]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME),
    AfterValidator(_one_line),
]
Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), AfterValidator(_printable)]
