"""Changing a random table one row at a time."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.common.binder.random_table import RandomRow, RandomTable
from rules.common.binder.tables.coverage import first_gap
from rules.common.binder.tables.editing import TableCommand, following, reweighed, tell_of
from rules.common.binder.tables.ranges import NO_RANGE, range_in
from rules.common.binder.tables.reading import in_order_of_ranges, on_dice
from rules.dice.terms import MOST_SIDES
from rules.engine import Line, Malformed, NotFound, Play, Text, Value


class RowChanges(Value):
    range: Line | None = Field(
        default=None, title="Roll", description="Such as `7`, `7-9`, `15+` or `2 or less`."
    )
    weight: int | None = Field(default=None, ge=0, le=MOST_SIDES)
    text: Text | None = Field(default=None, title="Result")


class AddRandomRow(TableCommand):
    """Add a row to a random table: in its first gap, or else at its end (GM)."""

    type: Literal["add_random_row"] = "add_random_row"
    text: Text = ""

    def run(self, play: Play) -> None:
        id = play.outside.new_id()
        table = play.put(self.changed(play.get(RandomTable, self.table), id))
        tell_of(play, table, "gets a row", about=id)

    def changed(self, table: RandomTable, id: str = "") -> RandomTable:
        row = RandomRow(id=id, text=self.text)
        if table.weighted:
            weights = [each.weight for each in table.rows]
            return reweighed(table.but(rows=[*table.rows, row]), [*weights, 1])
        gap = first_gap(table.dice, table.rows)
        number = following(table) if gap is None else gap
        return table.but(rows=in_order_of_ranges([*table.rows, row.but(low=number, high=number)]))


class RowCommand(TableCommand):
    row: str

    def place_in(self, table: RandomTable) -> int:
        for place, row in enumerate(table.rows):
            if row.id == self.row:
                return place
        raise NotFound(f"There is no such row in “{table.title}”.")


class EditRandomRow(RowCommand):
    """Change the `text` of a random table's row, and its `range` or `weight` (GM)."""

    type: Literal["edit_random_row"] = "edit_random_row"
    changes: RowChanges

    def changed(self, table: RandomTable) -> RandomTable:
        rows, place, changes = [*table.rows], self.place_in(table), self.changes
        if (changes.range if table.weighted else changes.weight) is not None:
            raise Malformed(f"This table goes by {'weights' if table.weighted else 'ranges'}.")
        if changes.text is not None:
            rows[place] = rows[place].but(text=changes.text)
        if changes.range is not None:
            span = range_in(changes.range) if changes.range else NO_RANGE
            if span is None:
                raise Malformed("Write a number, or the likes of 7-9, 15+ or 2 or less.")
            rows[place] = rows[place].but(**on_dice(span, changes.range, table.dice)._asdict())
        if changes.weight is None:
            return table.but(rows=rows)
        weights = [row.weight for row in rows]
        weights[place] = changes.weight
        return reweighed(table.but(rows=rows), weights)


class RemoveRandomRow(RowCommand):
    """Remove a row of a random table (GM)."""

    discards: ClassVar[bool] = True

    type: Literal["remove_random_row"] = "remove_random_row"

    def run(self, play: Play) -> None:
        tell_of(play, play.put(self.changed(play.get(RandomTable, self.table))), "loses a row")

    def changed(self, table: RandomTable) -> RandomTable:
        place = self.place_in(table)
        rest = table.but(rows=table.rows[:place] + table.rows[place + 1 :])
        return reweighed(rest, [row.weight for row in rest.rows]) if table.weighted else rest
