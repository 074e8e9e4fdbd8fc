"""A game's tables as a panel. Only the open table, and the open row's form, are drawn."""

from rules.common.screen.forms import form
from rules.common.tables.commands import EditRow, row_offers
from rules.common.tables.table import AnyTable, Row, tables_in
from rules.engine import Focus, Offer, Panel, View, checked_offers, open_offers


def rule_tables(view: View, focus: Focus) -> Panel:
    return view.recall(_tables, focus.table, focus.row)


def _tables(view: View, open_table: str, open_row: str) -> Panel:
    tables = (_table(view, each, each.id == open_table, open_row) for each in tables_in(view))
    return Panel("tables/tables.html", "rule-tables", tables=tuple(tables))


def _table(view: View, table: AnyTable, is_open: bool, open_row: str) -> Panel:
    edit = Offer("Edit", EditRow(table=table.id, row=table.rows[0].id, changes={}))
    editable = is_open and bool(open_offers(view, [edit]))
    rows = (
        Panel(
            "tables/row.html",
            f"row-{table.id}-{row.id}",
            row=row,
            editable=editable,
            form=_form(view, table, row) if editable and row.id == open_row else None,
            offers=checked_offers(view, row_offers(table, row)) if row.id == open_row else (),
        )
        for row in table.rows
    )
    return Panel(
        "tables/table.html",
        f"table-{table.id}",
        table=table.id,
        title=table.title,
        secret=table.secret,
        editable=editable,
        rows=tuple(rows) if is_open else (),
    )


def _form(view: View, table: AnyTable, row: Row) -> Panel:
    columns = [name for name in type(row).model_fields if name not in ("id", "house")]
    edit = EditRow(table=table.id, row=row.id, changes={})
    return form(f"edit-{row.id}", row, edit, [*columns, "house"], table.column_choices(view))
