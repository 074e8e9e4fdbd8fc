"""Making a random table, and changing it as a whole."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field, JsonValue

from rules.common.binder.page import require_own_page
from rules.common.binder.random_table import Dice, RandomRow, RandomTable, Rows, weighed
from rules.common.binder.tables.coverage import chances_of, faults_in
from rules.common.binder.tables.pasting import LONGEST_PASTE, Pasted, read_pasted
from rules.common.binder.tables.reading import Reading, in_order_of_ranges, number_of
from rules.common.characters.character import first_unused
from rules.common.seats import gm_alone, tell_gm_alone
from rules.common.wording import counted
from rules.engine import Command, Line, Malformed, Name, Play, Preview, View

PREVIEWED_ROWS = 12
PREVIEWED_LETTERS = 70
NOTHING_PASTED = Pasted("", Reading("d1", (), weighted=True))


class CreateRandomTable(Command):
    """Make a random table, which only the GM sees (GM)."""

    type: Literal["create_random_table"] = "create_random_table"
    title: Name
    dice: Dice | None = Field(default=None, description="With none, it goes by weights.")
    rows: Rows = ()
    weighted: bool = Field(
        default=False, description="Each row weighs as much as its range is wide."
    )
    page: str | None = Field(default=None, description="The page that lists it.")

    def check(self, view: View) -> None:
        view.require_gm("make a random table")
        require_own_page(view, self.page)
        self._table("new")

    def run(self, play: Play) -> None:
        _add(play, self._table(play.outside.new_id()), "is made")

    def _table(self, id: str) -> RandomTable:
        dice, rows = self.dice, self.rows
        weighted = self.weighted or dice is None
        if weighted or dice is None:
            dice, rows = weighed((row, row.weight or int(dice is None)) for row in rows)
        fields = {"dice": dice, "rows": rows, "weighted": weighted, "page": self.page or None}
        return RandomTable.model_validate({"id": id, "title": self.title, **fields})


class PasteRandomTable(Command):
    """Make a random table from a spreadsheet's cells, a Markdown table or a list (GM).

    The preview shows how the text is read, and warns of whatever was not understood.
    """

    type: Literal["paste_random_table"] = "paste_random_table"
    text: Annotated[str, Field(max_length=LONGEST_PASTE)]
    title: Line = Field(default="", description="With none, it takes the one above the rows.")
    page: str | None = Field(default=None, description="The page that lists it.")
    table: str | None = Field(default=None, description="Add the rows to this table instead.")

    def check(self, view: View) -> None:
        view.require_gm("make a random table")
        require_own_page(view, self.page)
        self._read(view)

    def preview(self, view: View) -> Preview:
        table, notes = self._read(view)
        if not table.rows:
            return Preview()
        old = view.find(RandomTable, self.table)
        ids = {row.id for row in old.rows} if old else set()
        rows = [row for row in table.rows if row.id not in ids]
        lines = [f"{number_of(table, row) or '–'}\t{_start_of(row)}" for row in rows]
        if len(lines) > PREVIEWED_ROWS:
            lines[PREVIEWED_ROWS - 2 : -1] = ["…"]
        how = "by weight" if table.weighted else f"on {table.dice}"
        return Preview(
            dice=f"{table.title}: {counted(len(table.rows), 'row')}, {how}",
            summary="\n".join(lines),
            warning="\n".join((*notes, *faults_in(table.dice, table.rows))),
        )

    def run(self, play: Play) -> None:
        table, notes = self._read(play.view(play.seat))
        if self.table:
            tell_of(play, play.put(table), "gets more rows", about=table.id)
        else:
            _add(play, table.but(id=play.outside.new_id()), "is made")
        for note in notes:
            play.tell(note, to=gm_alone(play.world))

    def _read(self, view: View) -> tuple[RandomTable, Sequence[str]]:
        if self.table:
            old = view.get(RandomTable, self.table)
            title, reading = read_pasted(self.text, usual_dice=old.dice if old.rows else None)
            unused = [f"Not taken for a row, and so left out: “{title}”."] if title else []
            new = old.but(**reading.fields)
            return _joined(old, new) if old.rows else new, [*unused, *reading.notes]
        title, reading = read_pasted(self.text) if self.text.strip() else NOTHING_PASTED
        notes = [*reading.notes]
        if title and self.title and title.casefold() != self.title.casefold():
            notes.insert(0, f"Taken for a title, and so left out: “{title}”.")
        title = self.title or title or _unused_title(view, "Table")
        fields = {"id": "new", "title": title, "page": self.page or None, **reading.fields}
        return RandomTable.model_validate(fields), notes


class TableCommand(Command):
    """It works out the changed table for its check, so that what is offered can be done."""

    table: str

    @abstractmethod
    def changed(self, table: RandomTable) -> RandomTable: ...

    def check(self, view: View) -> None:
        require_own_page(view, self.changed(view.get(RandomTable, self.table)).page)

    def run(self, play: Play) -> None:
        tell_of(play, play.put(self.changed(play.get(RandomTable, self.table))), "is changed")


class EditRandomTable(TableCommand):
    """Change a random table's `title`, `dice`, `weighted` or all its `rows` (GM)."""

    type: Literal["edit_random_table"] = "edit_random_table"
    changes: dict[str, JsonValue]

    def changed(self, table: RandomTable) -> RandomTable:
        if not self.changes.keys() <= {"title", "dice", "weighted", "rows"}:
            raise Malformed("Only a table's title, dice, weighted and rows can be changed.")
        by_ranges = {"weighted": False} if "dice" in self.changes else {}
        new = table.but(**{**by_ranges, **self.changes})
        if new.weighted and not table.weighted:
            return reweighed(new, chances_of(new.dice, new.rows))
        return reweighed(new, [row.weight for row in new.rows]) if new.weighted else new


class MoveRandomTable(TableCommand):
    """List a random table on a `page`, or with none, at the front of the binder (GM)."""

    type: Literal["move_random_table"] = "move_random_table"
    page: str | None = None

    def check(self, view: View) -> None:
        require_own_page(view, self.page)
        super().check(view)

    def changed(self, table: RandomTable) -> RandomTable:
        return table.but(page=self.page or None)


class CopyRandomTable(Command):
    """Copy a random table (GM)."""

    type: Literal["copy_random_table"] = "copy_random_table"
    table: str

    def check(self, view: View) -> None:
        view.get(RandomTable, self.table)

    def run(self, play: Play) -> None:
        old = play.get(RandomTable, self.table)
        title = _unused_title(play.view(play.seat), old.title)
        _add(play, old.but(id=play.outside.new_id(), title=title), "is made as a copy")


class DeleteRandomTable(Command):
    """Delete a random table (GM)."""

    discards: ClassVar[bool] = True

    type: Literal["delete_random_table"] = "delete_random_table"
    table: str

    def check(self, view: View) -> None:
        view.get(RandomTable, self.table)

    def run(self, play: Play) -> None:
        table = play.get(RandomTable, self.table)
        play.remove(table)
        tell_of(play, table, "is deleted")


def reweighed(table: RandomTable, weights: Sequence[int]) -> RandomTable:
    dice, rows = weighed(zip(table.rows, weights, strict=True))
    return table.but(dice=dice, rows=rows)


def following(table: RandomTable) -> int:
    """The number after the highest that a row names."""
    bounds = (bound for row in table.rows for bound in (row.low, row.high) if bound is not None)
    return max(bounds, default=0) + 1


def tell_of(play: Play, table: RandomTable, what: str, about: str | None = None) -> None:
    tell_gm_alone(play, "the binder", f"The table “{table.title}” {what}.", about)


def _add(play: Play, table: RandomTable, what: str) -> None:
    tell_of(play, play.create(RandomTable, **vars(table)), what, about=table.id)


def _joined(old: RandomTable, new: RandomTable) -> RandomTable:
    """Rows with ranges keep them, and the others are numbered on from the last."""
    rows = [row.but(id="") for row in new.rows]
    if old.weighted:
        weights = [row.weight for row in old.rows] + chances_of(new.dice, rows)
        return reweighed(old.but(rows=[*old.rows, *rows]), weights)
    if new.weighted:
        shift = following(old) - 1
        rows = [
            row.but(low=row.low + shift, high=row.high + shift) if row.low and row.high else row
            for row in rows
        ]
    return old.but(rows=in_order_of_ranges([*old.rows, *rows]))


def _start_of(row: RandomRow) -> str:
    text = " ".join(row.text.replace("**", "").split())
    return text if len(text) <= PREVIEWED_LETTERS else f"{text[:PREVIEWED_LETTERS]}…"


def _unused_title(view: View, title: str) -> str:
    taken = {table.title for table in view.all(RandomTable)}
    return first_unused(title, taken)
