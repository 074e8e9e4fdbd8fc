"""One row of a rule table, such as a weapon that another program has exported."""

from typing import Literal

from pydantic import Field

from rules.common.tables.commands import why_fixed
from rules.common.tables.table import MOST_ROWS, AnyTable, table_in
from rules.engine import Command, Json, NotAllowed, Play, Refusal, View


class ImportRow(Command):
    """Put a row with a new name at the end of a rule table (GM). An upload sends this itself."""

    can_be_prepared = False

    type: Literal["import_row"] = "import_row"
    table: str
    cells: Json = Field(description="By column. One that is left out takes its usual value.")

    def check(self, view: View) -> None:
        table = table_in(view, self.table)
        table.require_editable(view)
        if table.fixed:
            raise NotAllowed(why_fixed(table))
        if len(table.rows) >= MOST_ROWS:
            raise Refusal(f"{table.title} can have at most {MOST_ROWS} rows.")
        if table.named(self._added_to(table, "new-row").rows[-1].name):
            raise Refusal(f"{table.title} has a row of that name, which stays as it is.")

    def run(self, play: Play) -> None:
        id = play.outside.new_id()
        table = play.put(self._added_to(table_in(play.view(play.seat), self.table), id))
        sentence = f" imports {table.row(id).name} into {table.title}."
        play.tell_edit("the tables", play.actor, sentence, to=table.audience, about=id)

    def _added_to(self, table: AnyTable, id: str) -> AnyTable:
        return table.but(rows=[*table.rows, {**self.cells, "id": id}])
