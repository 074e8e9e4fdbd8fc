"""What every rule table has."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field, model_validator

from rules.common.needs import choices_of
from rules.common.sides.consent import require_right
from rules.engine import (
    ALL_SEEING,
    EVERYONE,
    SHARED,
    Audience,
    Choice,
    Entity,
    Id,
    Name,
    NotFound,
    Value,
    View,
)

MOST_ROWS = 300


class Row(Value):
    """A game adds the columns. They stay flat, so that a form or a spreadsheet can hold them."""

    id: Id
    name: Name
    house: bool = Field(default=True, title="House value")
    """Whether it is Bulkhead's or this campaign's own value, rather than the source game's."""

    linking: ClassVar[tuple[str, ...]] = ()
    """The columns that may hold `[[links]]`, which only a `secret` table should have."""

    @property
    def key(self) -> str:
        """A label shown before the name, such as the totals that give this row."""
        return ""

    @property
    def summary(self) -> str:
        """The row in a sentence or two, for reading."""
        return ""


R = TypeVar("R", bound=Row)


class RuleTable(Entity, Generic[R]):
    kind = "rule_table"

    title: ClassVar[str]
    secret: ClassVar[bool] = False
    """Shown only to those who see everything."""
    fixed: ClassVar[bool] = False
    """Whether the rules name each row, so that none can be added or removed."""

    rows: Annotated[tuple[Annotated[R, SHARED], ...], Field(max_length=MOST_ROWS)]

    @model_validator(mode="after")
    def _rows_can_be_told_apart(self) -> Self:
        if not self.rows:
            raise ValueError("table must keep at least one row")
        if len({row.id for row in self.rows}) < len(self.rows):
            raise ValueError("table would have two rows with one id")
        return self

    @property
    def audience(self) -> Audience:
        return ALL_SEEING if self.secret else EVERYONE

    @property
    def choices(self) -> tuple[Choice, ...]:
        return choices_of(self.rows)

    def find(self, id: str | None) -> R | None:
        return next((row for row in self.rows if row.id == id), None)

    def named(self, name: str) -> R | None:
        return next((row for row in self.rows if row.name.casefold() == name.casefold()), None)

    def row(self, id: str) -> R:
        row = self.find(id)
        if row is None:
            raise NotFound(f"There is no such row in {self.title}.")
        return row

    def require_editable(self, view: View) -> None:
        require_right(view, "edit", "edit a table")

    def column_choices(self, view: View) -> Mapping[str, tuple[Choice, ...]]:
        """The options for each column that holds the id of a row in another table."""
        return {}


AnyTable = RuleTable[Any]


def tables_in(view: View) -> list[AnyTable]:
    kinds = (kind for kind in view.system.kinds if issubclass(kind, RuleTable))
    return [table for kind in kinds for table in view.all(kind)]


def table_in(view: View, id: str) -> AnyTable:
    table = next((table for table in tables_in(view) if table.id == id), None)
    if table is None:
        raise NotFound("There is no such table.")
    return table
