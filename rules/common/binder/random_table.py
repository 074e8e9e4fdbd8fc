"""A table of the GM's own, to roll on."""

from typing import Annotated

from pydantic import Field

from rules.common.binder.page import PageRef
from rules.engine import Entity, Name, Text, Value

MOST_ROWS = 1_000


class Row(Value):
    low: int
    high: int
    text: Text
    """Markdown, which may hold `[[rolls]]` and `[[links]]`."""


class RandomTable(Entity):
    kind = "random_table"

    title: Name
    dice: Name
    rows: Annotated[tuple[Row, ...], Field(max_length=MOST_ROWS)] = ()
    page: PageRef = None
    """The page that lists it."""
