"""Editing a rule table."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from itertools import count
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.common.needs import among
from rules.common.tables.table import MOST_ROWS, AnyTable, Row, RuleTable, table_in
from rules.common.wording import counted
from rules.engine import Command, Entity, Json, Malformed, Need, NotAllowed, Offer, Play, View


class TableCommand(Command):
    table: str
    row: str

    @abstractmethod
    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]: ...

    def check(self, view: View) -> None:
        table = table_in(view, self.table)
        table.require_editable(view)
        table.row(self.row)
        rows = self.rows_after(table, "new-row")
        if table.fixed and len(rows) != len(table.rows):
            raise NotAllowed(f"The rules name each row of {table.title}, so they can only change.")
        table.but(rows=rows)

    def run(self, play: Play) -> None:
        table = table_in(play.view(play.seat), self.table)
        new_id = play.outside.new_id()
        changed = play.change(table, rows=self.rows_after(table, new_id))
        growth = len(changed.rows) - len(table.rows)
        deed = {1: "copies", 0: "changes", -1: "removes"}[growth]
        sentence = f" {deed} {table.row(self.row).name} in {table.title}."
        play.tell_edit(
            "the tables",
            play.actor,
            sentence,
            to=table.audience,
            about=new_id if growth > 0 else None,
        )


class EditRow(TableCommand):
    """Change columns of one row (GM). An edited row counts as a house value, unless told not to."""

    type: Literal["edit_row"] = "edit_row"
    changes: dict[str, JsonValue]

    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]:
        if "id" in self.changes:
            raise Malformed("The id of a row cannot be changed.")
        changes = {"house": True, **self.changes}
        return [row.but(**changes) if row.id == self.row else row for row in table.rows]


class AddRow(TableCommand):
    """Add a row as a copy of another, which it follows (GM)."""

    type: Literal["add_row"] = "add_row"
    changes: dict[str, JsonValue] = Field(default={}, description="Where the copy differs.")

    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]:
        model = table.row(self.row)
        fresh = {"name": f"{model.name[:70]} (copy)", "house": True, **self.changes, "id": new_id}
        place = table.rows.index(model) + 1
        return [*table.rows[:place], model.but(**fresh), *table.rows[place:]]


class RemoveRow(TableCommand):
    """Remove a row (GM)."""

    type: Literal["remove_row"] = "remove_row"

    def rows_after(self, table: AnyTable, new_id: str) -> list[Row]:
        return [row for row in table.rows if row.id != self.row]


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
            raise NotAllowed(f"The rules name each row of {table.title}, so they can only change.")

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


def row_offers(table: AnyTable, row: Row) -> Iterator[Offer]:
    yield Offer("Add a copy", AddRow(table=table.id, row=row.id))
    yield Offer("Remove the row", RemoveRow(table=table.id, row=row.id))
