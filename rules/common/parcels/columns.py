"""The columns of a rule table that name rows of another, on their way to another campaign."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from rules.common.parcels.parcel import Contents, Names
from rules.common.tables.table import AnyTable, Row
from rules.engine import Choice, View

T = TypeVar("T", bound=AnyTable)


def names_in_columns(view: View, table: AnyTable) -> Names:
    """By column, since a table says only what each may hold, and not where that is from."""
    return {
        column: {each.value: each.label for each in choices if each.value in used}
        for column, choices in table.column_choices(view).items()
        if (used := _ids_in(table.rows, column))
    }


def with_columns_linked(contents: Contents, table: T, names: Names, but_for: str = "") -> T:
    """Match each row that is named by its id, or else by its name. Any other id is kept."""
    rows = table.rows
    for column, choices in table.column_choices(contents.view).items():
        if column != but_for:
            called = {id: names.get(column, {}).get(id, id) for id in _ids_in(rows, column)}
            here = {id: _chosen(contents, choices, id, name) for id, name in called.items()}
            rows = tuple(_with_column(row, column, here) for row in rows)
    return table.but(rows=rows)


def _chosen(contents: Contents, choices: Sequence[Choice], id: str, name: str) -> str:
    by_id = (each for each in choices if each.value == id)
    by_name = (each for each in choices if each.label.casefold() == name.casefold())
    if choice := next(by_id, None) or next(by_name, None):
        return choice.value
    contents.warnings.append(f"It names “{name}”, which is not in this campaign's tables.")
    return id


def _ids_in(rows: Sequence[Row], column: str) -> list[str]:
    cells = (getattr(row, column) for row in rows)
    ids = (id for cell in cells for id in (cell if isinstance(cell, tuple) else (cell,)))
    return [*dict.fromkeys(filter(None, ids))]


def _with_column(row: Row, column: str, ids: Mapping[str, str]) -> Row:
    cell = getattr(row, column)
    linked = tuple(ids[id] for id in cell) if isinstance(cell, tuple) else ids.get(cell, cell)
    return row.but(**{column: linked})
