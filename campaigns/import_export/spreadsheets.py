"""A rule table or a random table as a CSV file, in and out."""

from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables import spreadsheet as random_tables
from rules.common.tables import spreadsheet as rule_tables
from rules.common.tables.table import AnyTable, table_in
from rules.engine import Command, View

Table = AnyTable | RandomTable


def any_table(view: View, id: str) -> Table:
    return view.find(RandomTable, id) or table_in(view, id)


def editable_table(view: View, id: str) -> Table:
    """Only the GM sees a random table."""
    table = any_table(view, id)
    if not isinstance(table, RandomTable):
        table.require_editable(view)
    return table


def as_csv(view: View, table: Table) -> str:
    if isinstance(table, RandomTable):
        return random_tables.as_csv(table)
    return rule_tables.as_csv(view, table)


def from_csv(view: View, table: Table, text: str) -> tuple[Command, list[str]]:
    if isinstance(table, RandomTable):
        return random_tables.from_csv(table, text)
    return rule_tables.from_csv(view, table, text)
