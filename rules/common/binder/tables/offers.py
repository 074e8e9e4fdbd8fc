"""What can be done with a random table."""

from collections.abc import Iterator

from rules.common.binder.offers import TITLE, page_choices
from rules.common.binder.random_table import RandomRow, RandomTable
from rules.common.binder.tables import editing, rows
from rules.common.binder.tables.rolling import RollOnTable, TableRoll
from rules.common.needs import CHANGES, MODIFIER, among
from rules.engine import Choice, Entity, Offer, View


def random_table_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None and view.seat.is_gm:
        example = editing.CreateRandomTable(title="In the lockers")
        yield Offer("New random table…", example, (TITLE,), asks=True)
    elif isinstance(subject, RandomTable):
        yield from rolls(RollOnTable(table=subject.id))
        edit = editing.EditRandomTable(table=subject.id, changes={"title": subject.title})
        yield Offer("Edit", edit, (CHANGES,), asks=True)
        yield new_row(subject)
        if subject.rows:
            yield from _about_a_row(subject)
        yield from arranging(subject, view.recall(page_choices, False))


def rolls(roll: TableRoll) -> tuple[Offer, Offer]:
    """The open roll, and the secret one."""
    in_secret = roll.but(secret=True)
    return Offer("Roll", roll, (MODIFIER,)), Offer("Roll in secret", in_secret, (MODIFIER,))


def new_row(table: RandomTable) -> Offer:
    return Offer("New row", rows.AddRandomRow(table=table.id))


def row_edit(table: RandomTable, row: RandomRow) -> rows.EditRandomRow:
    return rows.EditRandomRow(table=table.id, row=row.id, changes=rows.RowChanges())


def row_removal(table: RandomTable, row: RandomRow) -> Offer:
    return Offer("Remove the row", rows.RemoveRandomRow(table=table.id, row=row.id))


def arranging(table: RandomTable, pages: tuple[Choice, ...] = ()) -> Iterator[Offer]:
    move = editing.MoveRandomTable(table=table.id, page=table.page)
    yield Offer("Put on a page…", move, (among("page", "Page", pages, optional=True),), asks=True)
    yield Offer("Copy", editing.CopyRandomTable(table=table.id))
    yield Offer("Delete", editing.DeleteRandomTable(table=table.id))


def _about_a_row(table: RandomTable) -> Iterator[Offer]:
    choices = (Choice(value=row.id, label=row.text[:60] or "(empty)") for row in table.rows)
    which, first = among("row", "Row", choices), table.rows[0]
    yield Offer("Edit a row", row_edit(table, first), (which, CHANGES), asks=True)
    yield Offer("Remove a row", row_removal(table, first).command, (which,), asks=True)
