"""A random table as a CSV file, and a CSV file as the command that makes a table match it."""

import re

from pydantic_core import to_jsonable_python

from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables.editing import EditRandomTable
from rules.common.binder.tables.pasting import read_pasted
from rules.common.binder.tables.reading import as_cells
from rules.common.tables.columns import as_text
from rules.common.tables.spreadsheet import csv_of
from rules.common.wording import counted
from rules.engine import Malformed

JSON_OR_HTML = re.compile(r'\s*(?:\[?\s*\{\s*["}]|\[\s*[]"]|<[!?a-zA-Z])')


def as_csv(table: RandomTable) -> str:
    heading, lines = as_cells(table)
    return csv_of([*map(as_text, line)] for line in (heading, *lines))


def from_csv(table: RandomTable, text: str) -> tuple[EditRandomTable, list[str]]:
    """The command, and warnings of whatever it guesses at or removes."""
    if JSON_OR_HTML.match(text):
        raise Malformed("That file is JSON or HTML. Save the table as CSV.")
    if len(text.strip().splitlines()) < 2:
        raise Malformed("That file has only one line, so it has no rows under its headings.")
    reading = read_pasted(text, is_a_file=True).reading
    warnings = [*reading.warnings]
    if (fewer := len(table.rows) - len(reading.rows)) > 0:
        warnings.append(
            f"The table has {counted(fewer, 'row')} fewer than before. Undo restores it."
        )
    return EditRandomTable(table=table.id, changes=to_jsonable_python(reading.fields)), warnings
