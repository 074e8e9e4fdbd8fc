"""A spreadsheet that holds a random table. Any other belongs to a rule table, and is sent there."""

import re
from pathlib import PurePath

from campaigns.import_export.importers.notes.builder import PageBuilder
from campaigns.import_export.importers.notes.titles import title_for
from campaigns.import_export.importers.reading import Reading, Source
from rules.common.binder.tables.pasting import read_pasted
from rules.common.binder.tables.ranges import bare
from rules.common.binder.tables.reading import MOST_COLUMNS, die_in
from rules.common.tables.grid import LONGEST_HEAD, MOST_TITLE_ROWS


def recognises(text: str) -> bool:
    """By a heading that is a die, or the two that a weighted table is downloaded with."""
    for line in text[:LONGEST_HEAD].splitlines()[:MOST_TITLE_ROWS]:
        cells = [cell for cell in map(bare, re.split("[,;\t|]", line)) if cell]
        if cells[1:] or (cells and die_in(cells[0])):
            return any(map(die_in, cells[:MOST_COLUMNS])) or cells == ["weight", "result"]
    return False


def read(text: str, source: Source) -> Reading:
    builder = PageBuilder(source)
    title, table = read_pasted(text, is_a_file=True)
    builder.add_table(title or title_for(PurePath(source.name).stem), table, None)
    return builder.build()
