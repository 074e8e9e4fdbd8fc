"""A rule table as a CSV file, and a CSV file as the command that makes a table match it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from pydantic import TypeAdapter, ValidationError

from rules.common.tables.columns import BadCell, Column, columns_of, plain, tidy
from rules.common.tables.commands import ReplaceRows
from rules.common.tables.grid import Header, Line, header_in, lines_under
from rules.common.tables.table import AnyTable, Row, tables_in
from rules.common.wording import listed
from rules.engine import COMPLAINTS, Id, Json, Malformed, View

AN_ID: TypeAdapter[str] = TypeAdapter(Id)
TOTALS = ("total", "totals", "grandtotal", "sum")


def as_csv(view: View, table: AnyTable) -> str:
    columns = columns_of(view, table)
    rows = (row.model_dump(mode="json") for row in table.rows)
    lines = ([column.cell(fields[column.name]) for column in columns] for fields in rows)
    return csv_of([[column.title for column in columns], *lines])


def csv_of(lines: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(lines)
    return text.getvalue()


def from_csv(view: View, table: AnyTable, text: str) -> tuple[ReplaceRows, list[str]]:
    """The command, and warnings of whatever it leaves out or removes."""
    columns = columns_of(view, table)
    warnings: list[str] = []
    lines = lines_under(_header(view, table, columns, text), text, warnings)
    olds = _matches(table, lines)
    last = lines[-1]
    if len(lines) > 1 and last.number not in olds and _is_a_total(last):
        warnings.append(f"Row {lines.pop().number} is taken for a total, and is passed over.")
    taken = {row.id for row in table.rows}
    rows: list[Json] = []
    for line in lines:
        old = olds.get(line.number)
        if old is None and table.fixed:
            raise Malformed(
                f"Row {line.number}: the rules name each row of {table.title}, and none is called "
                f"“{tidy(line.cells.get('name', ''))[:80]}”. To rename one, keep its id."
            )
        rows.append({**_fields(table, columns, line, old), "id": _id(line, old, taken)})

    warnings += _guesses(columns, lines)
    absent = [row for row in table.rows if row not in olds.values()]
    if absent:
        fate = "left as before" if table.fixed else "removed (an undo brings them back)"
        warnings.append(f"Not in the file, and so {fate}: {listed([row.name for row in absent])}.")
    if table.fixed:
        given = {row["id"]: row for row in rows}
        rows = [given.get(row.id) or row.model_dump(mode="json") for row in table.rows]
    return ReplaceRows(table=table.id, rows=tuple(rows)), warnings


def _header(view: View, table: AnyTable, columns: Sequence[Column], text: str) -> Header:
    header = header_in(text, columns)
    recognised = len(header.columns) if header else 2
    # Tables share many headings, so the wrong file might otherwise be read with no complaint.
    for other in tables_in(view):
        rival = header_in(text, columns_of(view, other))
        if rival and len(rival.cells) == len(rival.columns) > recognised:
            raise Malformed(f"That file has the columns of {other.title}, not {table.title}.")
    if header is None:
        some = listed([f"“{column.title}”" for column in columns[:3]])
        raise Malformed(
            f"No row of that file has the headings of {table.title}, such as {some}. "
            "Download the table to see them, and save your file as CSV."
        )
    return header


def _is_a_total(line: Line) -> bool:
    """Whether a line is a spreadsheet's total. One with an id is a real row, whatever its name."""
    return plain(line.cells.get("name", "")) in TOTALS and not line.cells.get("id")


def _guesses(columns: Sequence[Column], lines: Sequence[Line]) -> Iterator[str]:
    for column in columns:
        blanks = (line for line in lines if column.is_guessed(line.cells.get(column.name, "0")))
        if numbers := [str(line.number) for line in blanks]:
            where = f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers)}"
            yield f"“{column.title}” is blank in {where}, and so is {column.cell(column.default)}."


def _matches(table: AnyTable, lines: Sequence[Line]) -> dict[int, Row]:
    """Match lines to existing rows, so that they keep their ids and references to them hold."""
    free: list[Row] = list(table.rows)
    found: dict[int, Row] = {}
    for keys in (("id", "name"), ("id",), ("name",)):
        marks = {row.id: [plain(getattr(row, key)) for key in keys] for row in free}
        for line in lines:
            wanted = [plain(line.cells.get(key, "")) for key in keys]
            row = next((row for row in free if marks[row.id] == wanted), None)
            if row and line.number not in found:
                found[line.number] = row
                free.remove(row)
    return found


def _id(line: Line, old: Row | None, taken: set[str]) -> str | None:
    """A new row keeps the file's id if it can, since another table's file may refer to it."""
    if old:
        return old.id
    try:
        id = AN_ID.validate_python(tidy(line.cells.get("id", "")))
    except ValidationError:
        return None
    is_free = id not in taken
    taken.add(id)
    return id if is_free else None


def _fields(table: AnyTable, columns: Sequence[Column], line: Line, old: Row | None) -> Json:
    before: Json = old.model_dump(mode="json") if old else {"id": "new-row"}
    fields = dict(before)
    for column in columns:
        cell = line.cells.get(column.name)
        if cell is None or column.name == "id":
            continue
        # A cell that still reads as it was downloaded keeps its value to the last space.
        if old is None or tidy(cell) != tidy(column.cell(before[column.name])):
            try:
                fields[column.name] = column.value(cell)
            except BadCell as fault:
                raise Malformed(f"Row {line.number}, column “{column.title}” {fault}.") from fault
    try:
        fields = type(table.rows[0]).model_validate(fields).model_dump(mode="json")
    except ValidationError as error:
        raise Malformed(_complaint(error, columns, line)) from error
    return fields if "house" in line.cells or fields == before else {**fields, "house": True}


def _complaint(error: ValidationError, columns: Sequence[Column], line: Line) -> str:
    fault = error.errors()[0]
    wording = COMPLAINTS.get(fault["type"])
    reason = wording.format(**fault.get("ctx", {})) if wording else f"is wrong: {fault['msg']}"
    column = next((each for each in columns if fault["loc"][:1] == (each.name,)), None)
    return f"Row {line.number}{f', column “{column.title}”' if column else ': this'} {reason}."
