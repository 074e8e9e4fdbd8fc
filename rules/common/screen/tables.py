"""A game's tables as a panel: lists to read, or one grid to edit. Only what is open is drawn."""

from rules.common.screen.forms import form_fields
from rules.common.screen.grid import GridRow, grid
from rules.common.tables.columns import column_names
from rules.common.tables.commands import EditRow, new_row, row_offers
from rules.common.tables.table import AnyTable, Row, tables_in
from rules.engine import Focus, Panel, Refusal, View


def rule_tables(view: View, focus: Focus) -> Panel:
    """A `row` in the focus opens the grid, whether or not the table has that row."""
    return view.recall(_tables, focus.table, focus.row)


def _tables(view: View, open_table: str, open_row: str) -> Panel:
    tables = tables_in(view)
    editable = [table for table in tables if _may_edit(view, table)]
    edited = next((table for table in editable if open_row and table.id == open_table), None)
    if edited:
        return Panel(
            "tables/editing.html",
            "rule-tables",
            table=edited.id,
            title=edited.title,
            secret=edited.secret,
            tabs=tuple((table.id, table.title) for table in editable),
            grid=_grid(view, edited, open_row),
        )
    listed = (_table(each, each.id == open_table, each in editable) for each in tables)
    return Panel("tables/tables.html", "rule-tables", tables=tuple(listed))


def _may_edit(view: View, table: AnyTable) -> bool:
    try:
        table.require_editable(view)
    except Refusal:
        return False
    return True


def _table(table: AnyTable, is_open: bool, editable: bool) -> Panel:
    rows = (
        Panel("tables/row.html", f"row-{table.id}-{row.id}", row=row, editable=editable)
        for row in table.rows
    )
    return Panel(
        "tables/table.html",
        f"table-{table.id}",
        table=table.id,
        title=table.title,
        secret=table.secret,
        editable=editable,
        new_row=new_row(table) if is_open and editable else None,
        rows=tuple(rows) if is_open else (),
    )


def _grid(view: View, table: AnyTable, caret: str) -> Panel:
    model = type(table.rows[0])
    names = [name for name in column_names(model) if name != "id"]

    def line_of(row: Row) -> GridRow:
        edit = EditRow(table=table.id, row=row.id, changes={})
        offers = () if table.fixed else tuple(row_offers(table, row))
        return GridRow(row.name, [getattr(row, name) for name in names], edit, offers)

    fields = form_fields(model, names, table.column_choices(view))
    return grid(
        f"grid-{table.id}",
        fields,
        table.rows,
        line_of,
        new_row=new_row(table),
        focus="row=",
        caret=(caret, "name"),
    )
