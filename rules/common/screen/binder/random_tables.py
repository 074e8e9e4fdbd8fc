"""Random tables in the binder: listed, read and edited."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.common.binder.page import Page, in_natural_order
from rules.common.binder.random_table import RandomRow, RandomTable
from rules.common.binder.tables import offers
from rules.common.binder.tables.coverage import faults_in
from rules.common.binder.tables.editing import EditRandomTable
from rules.common.binder.tables.ranges import Range
from rules.common.binder.tables.reading import in_order_of_ranges, number_of
from rules.common.binder.tables.rolling import RollOnTable
from rules.common.screen.binder.backlinks import backlinks
from rules.common.screen.binder.paging import part_of
from rules.common.screen.binder.trail import trail_to
from rules.common.screen.binder.written import written
from rules.common.screen.forms import FormField
from rules.common.screen.grid import GridRow, around, grid
from rules.engine import Focus, Offer, Panel, View, checked_offers

ROWS_AT_A_GLANCE = 20

RANGE = FormField("range", "Roll", "text", (), optional=False)
WEIGHT = FormField("weight", "Weight", "number", (), optional=False)
RESULT = FormField("text", "Result", "prose", (), optional=False, has_links=True)


class Card(NamedTuple):
    id: str
    title: str
    dice: str
    rolls: tuple[Offer, ...]
    """The open roll, and the secret one."""


def table_list(view: View, page: str | None, skipped: int = 0) -> Panel:
    """The tables under a page, or with None, at the front. Any that its text shows are left out."""
    in_the_text = view.recall(_embedded_in, page) if page else ()
    tables = [x for x in view.all(RandomTable) if x.page == page and x.id not in in_the_text]
    tables.sort(key=lambda table: in_natural_order(table.title))
    listed, paging = part_of(tables, skipped)
    return Panel(
        "random_tables/list.html",
        "random-tables",
        page=page,
        has_none=not view.all(RandomTable),
        cards=tuple(view.recall(_card, table.id) for table in listed),
        **paging,
    )


def _embedded_in(view: View, page: str) -> tuple[str, ...]:
    text = written(view, view.get(Page, page).text, page)
    return tuple(id for id, _ in text.dice) if text else ()


def _card(view: View, id: str) -> Card:
    table = view.get(RandomTable, id)
    rolls = checked_offers(view, offers.rolls(RollOnTable(table=id)))
    return Card(id, table.title, table.dice if table.rows else "", rolls)


def open_table(view: View, focus: Focus) -> Panel:
    """`step` is the row to type in, or one among those to show."""
    table = view.get(RandomTable, focus.page)
    trail = trail_to(view, view.find(Page, table.page))
    faults = Panel("random_tables/faults.html", "faults", faults=faults_in(table.dice, table.rows))
    if focus.writing or not table.rows:
        return Panel(
            "random_tables/editing.html",
            f"editing-{table.id}",
            table=table.id,
            trail=trail,
            has_rows=bool(table.rows),
            settings=_settings(table),
            grid=_grid(table, focus.step),
            faults=faults,
        )
    shown, others = around(in_order_of_ranges(table.rows), "step=", focus.step)
    return Panel(
        "random_tables/table.html",
        f"random-table-{table.id}",
        card=view.recall(_card, table.id),
        page=table.page or "",
        trail=trail,
        more=tuple(offers.arranging(table)),
        faults=faults,
        rows=_rows(view, table, shown),
        others=others,
        backlinks=backlinks(view, table),
    )


def table_at_a_glance(view: View, id: str) -> Panel:
    """What a link to it shows, under the open page."""
    table = view.get(RandomTable, id)
    return Panel(
        "random_tables/glance.html",
        "linked-table",
        card=view.recall(_card, id),
        rows=_rows(view, table, in_order_of_ranges(table.rows)[:ROWS_AT_A_GLANCE]),
        remaining=max(0, len(table.rows) - ROWS_AT_A_GLANCE),
        backlinks=backlinks(view, table),
    )


def _rows(
    view: View, table: RandomTable, rows: Sequence[RandomRow]
) -> tuple[tuple[object, ...], ...]:
    texts = (written(view, row.text, table.id) for row in rows)
    return tuple(
        (row.id, str(Range.of(row)), text and text._replace(has_asides=True))
        for row, text in zip(rows, texts, strict=True)
    )


def _settings(table: RandomTable) -> Panel:
    return Panel(
        "random_tables/settings.html",
        "table-settings",
        title=table.title,
        dice=table.dice,
        weighted=table.weighted,
        edit=Offer("", EditRandomTable(table=table.id, changes={})),
    )


def _grid(table: RandomTable, caret: str) -> Panel:
    places = {row.id: place for place, row in enumerate(table.rows, 1)}

    def line_of(row: RandomRow) -> GridRow:
        values, removal = (number_of(table, row), row.text), offers.row_removal(table, row)
        return GridRow(f"row {places[row.id]}", values, offers.row_edit(table, row), (removal,))

    return grid(
        f"grid-{table.id}",
        (WEIGHT if table.weighted else RANGE, RESULT),
        table.rows,
        line_of,
        new_row=offers.new_row(table),
        focus="writing=1&step=",
        caret=(caret, RESULT.name),
    )
