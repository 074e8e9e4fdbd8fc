"""Editing a rule table."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from typing import Annotated, ClassVar, Literal

from pydantic import Field, JsonValue, ValidationError

from rules.common.characters.character import first_unused
from rules.common.needs import among
from rules.common.tables.columns import LOWEST_TOTAL
from rules.common.tables.table import MOST_ROWS, AnyTable, Row, RuleTable, table_in
from rules.common.wording import counted
from rules.engine import Command, Entity, Json, Malformed, Need, NotAllowed, Offer, Play, View


class TableCommand(Command):
    table: str

    @abstractmethod
    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]: ...

    @abstractmethod
    def deed(self, table: AnyTable) -> str:
        """Such as "changes Twitch in"."""

    def check(self, view: View) -> None:
        table = table_in(view, self.table)
        table.require_editable(view)
        rows = self.rows_after(table, "new-row")
        if table.fixed and len(rows) != len(table.rows):
            raise NotAllowed(why_fixed(table))
        table.but(rows=rows)

    def run(self, play: Play) -> None:
        table = table_in(play.view(play.seat), self.table)
        new_id = play.outside.new_id()
        changed = play.change(table, rows=self.rows_after(table, new_id))
        play.tell_edit(
            "the tables",
            play.actor,
            f" {self.deed(table)} {table.title}.",
            to=table.audience,
            about=new_id if changed.find(new_id) else None,
        )


class EditRow(TableCommand):
    """Change columns of one row (GM). An edited row counts as a house value, unless told not to."""

    type: Literal["edit_row"] = "edit_row"
    row: str
    changes: dict[str, JsonValue]

    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]:
        if "id" in self.changes:
            raise Malformed("The id of a row cannot be changed.")
        edited = table.row(self.row).but(**{"house": True, **self.changes})
        return [edited if row.id == self.row else row for row in table.rows]

    def deed(self, table: AnyTable) -> str:
        return f"changes {table.row(self.row).name} in"


class AddRow(TableCommand):
    """Add a blank row at the end, or a copy of a `row` right after it (GM)."""

    type: Literal["add_row"] = "add_row"
    row: str = ""
    changes: dict[str, JsonValue] = Field(default={}, description="Where the new row differs.")

    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]:
        if not self.row:
            return [*table.rows, _blank_row(table).but(**{**self.changes, "id": new_id})]
        model = table.row(self.row)
        fresh = {"name": f"{model.name[:70]} (copy)", "house": True, **self.changes, "id": new_id}
        place = table.rows.index(model) + 1
        return [*table.rows[:place], model.but(**fresh), *table.rows[place:]]

    def deed(self, table: AnyTable) -> str:
        return f"copies {table.row(self.row).name} in" if self.row else "adds a row to"


class RemoveRow(TableCommand):
    """Remove a row (GM)."""

    discards: ClassVar[bool] = True

    type: Literal["remove_row"] = "remove_row"
    row: str

    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]:
        removed = table.row(self.row)
        return [row for row in table.rows if row is not removed]

    def deed(self, table: AnyTable) -> str:
        return f"removes {table.row(self.row).name} in"


class ReplaceRows(Command):
    """Replace every row of a table (GM). A row with no `id` is new. A CSV upload sends this."""

    type: Literal["replace_rows"] = "replace_rows"
    table: str
    rows: Annotated[tuple[Json, ...], Field(max_length=MOST_ROWS)]

    def check(self, view: View) -> None:
        table, numbers = table_in(view, self.table), count()
        table.require_editable(view)
        rows = self._replaced(table, lambda: f"new-row-{next(numbers)}").rows
        if table.fixed and [row.id for row in rows] != [row.id for row in table.rows]:
            raise NotAllowed(why_fixed(table))

    def run(self, play: Play) -> None:
        old = table_in(play.view(play.seat), self.table)
        new = play.put(self._replaced(old, play.outside.new_id))
        changed = sum(row != old.find(row.id) for row in new.rows)
        sentence = f" loads {counted(len(new.rows), 'row')} into {new.title}, {changed} of them new"
        play.tell_edit("the tables", play.actor, f"{sentence} or changed.", to=new.audience)

    def _replaced(self, table: AnyTable, new_id: Callable[[], str]) -> AnyTable:
        return table.but(rows=[{**row, "id": row.get("id") or new_id()} for row in self.rows])


def table_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if isinstance(subject, RuleTable):
        row = subject.rows[0]
        which = among("row", "Row", subject.choices)
        changes = Need(field="changes", label="Columns to change", type="object")
        edit = EditRow(table=subject.id, row=row.id, changes={"name": row.name})
        yield Offer("Edit a row", edit, (which, changes), asks=True)
        for offer in row_offers(subject, row):
            yield Offer(offer.label, offer.command, (which,), asks=True)
        if not subject.fixed:
            yield new_row(subject)


def new_row(table: AnyTable) -> Offer:
    return Offer("New row", AddRow(table=table.id), refusal=why_fixed(table) if table.fixed else "")


def row_offers(table: AnyTable, row: Row) -> Iterator[Offer]:
    yield Offer("Add a copy", AddRow(table=table.id, row=row.id))
    yield Offer("Remove the row", RemoveRow(table=table.id, row=row.id))


def why_fixed(table: AnyTable) -> str:
    return f"The rules name each row of {table.title}, so they can only change."


def _blank_row(table: AnyTable) -> Row:
    """Each column as empty as the game's rules let it be, and otherwise as in the last row."""
    last: Row = table.rows[-1]
    name = first_unused("New row", {row.name for row in table.rows})
    row = last.but(name=name, house=True)
    for column, field in type(last).model_fields.items():
        blank = "" if field.is_required() else field.get_default(call_default_factory=True)
        if column == LOWEST_TOTAL:
            blank = getattr(last, column) + 1
        if column not in Row.model_fields:
            with suppress(ValidationError):
                row = row.but(**{column: blank})
    return row
