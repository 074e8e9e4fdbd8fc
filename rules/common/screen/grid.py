"""Rows to edit as in a spreadsheet. Each cell is a field that saves by itself."""

import json
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rules.common.screen.forms import FormField
from rules.engine import Command, Offer, Panel

MOST_SHOWN = 100


class HasId(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=HasId)


class GridRow(NamedTuple):
    """One row of a grid."""

    name: str
    values: Sequence[Hashable]
    edit: Command
    """A cell sends it, with its own field under `changes`."""
    offers: tuple[Offer, ...] = ()


class Others(NamedTuple):
    """The rows of a long table that are not shown. For tables/others.html."""

    focus: str
    """What opens a row, but for its id, such as "row="."""
    earlier: str
    later: str
    remaining: int


def around(rows: Sequence[R], focus: str, wanted: str) -> tuple[Sequence[R], Others]:
    """The hundred rows that hold the `wanted` one, or else the first hundred."""
    place = next((place for place, row in enumerate(rows) if row.id == wanted), 0)
    start = place - place % MOST_SHOWN
    rest = rows[start + MOST_SHOWN :]
    others = Others(
        focus, rows[start - 1].id if start else "", rest[0].id if rest else "", len(rest)
    )
    return rows[start : start + MOST_SHOWN], others


def grid(
    id: str,
    fields: tuple[FormField, ...],
    rows: Sequence[R],
    line_of: Callable[[R], GridRow],
    *,
    new_row: Offer,
    focus: str,
    caret: tuple[str, str],
) -> Panel:
    """`caret` is the row and the field to type in. `focus` opens a row, as in `Others`."""
    shown, others = around(rows, focus, caret[0])
    return Panel(
        "tables/grid.html",
        id,
        fields=fields,
        rows=tuple(_row(f"{id}-{row.id}", fields, line_of(row), focus) for row in shown),
        others=others,
        new_row=new_row,
        caret=Panel("tables/caret.html", f"caret-{id}", cell="-".join((id, *caret))),
    )


def _row(id: str, fields: tuple[FormField, ...], line: GridRow, focus: str) -> Panel:
    return Panel(
        "tables/grid_row.html",
        id,
        name=line.name,
        command=json.dumps(line.edit.as_json()),
        cells=tuple(zip(fields, line.values, strict=True)),
        offers=line.offers,
        focus=focus,
    )
