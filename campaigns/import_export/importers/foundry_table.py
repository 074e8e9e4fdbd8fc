"""A Foundry roll table as a random table."""

from typing import Annotated

from pydantic import Field

from campaigns.import_export.importers.foreign import Foreign, read_as
from campaigns.import_export.importers.foundry_text import FoundryText
from campaigns.import_export.importers.notes.builder import Note, PageBuilder
from campaigns.import_export.importers.notes.titles import title_for
from rules.common.binder.markup import can_be_linked, link_to
from rules.common.binder.random_table import MOST_ROWS, Bound, die_with
from rules.common.binder.tables import reading
from rules.common.binder.tables.ranges import Range
from rules.engine import Malformed

DOCUMENT_RESULT = ("document", "pack", "compendium", "1", "2")
"""The type was a number before version 12."""
REPEATS = "In Foundry a row is drawn only once, and here it can come up again: "
NO_PICTURES = "A table's rows have no pictures."


class Result(Foreign):
    type: str = "text"
    name: str = ""
    description: str = ""
    text: str = ""
    """Before version 13, the HTML of a text result, or the name of a document."""
    img: str = ""
    range: Annotated[tuple[Bound | None, ...], Field(max_length=2)] = ()
    weight: Annotated[int, Field(ge=0, le=1_000_000)] = 1
    uuid: str = Field(default="", alias="documentUuid")
    collection: str = Field(default="", alias="documentCollection")
    document: str = Field(default="", alias="documentId")

    @property
    def span(self) -> Range | None:
        bounds = [bound for bound in self.range if bound is not None]
        return Range(min(bounds), max(bounds)) if bounds else None


class RollTable(Foreign):
    name: str = ""
    description: str = ""
    formula: str = ""
    replacement: bool = True
    results: list[Result]


def is_a_table(parsed: object) -> bool:
    """Many a web service answers with a name and results too."""
    if not (isinstance(parsed, dict) and "results" in parsed):
        return False
    results = parsed["results"] if isinstance(parsed["results"], list) else []
    rows = (each for each in results if isinstance(each, dict))
    has_rows = not results or any({"range", "weight", "text"} & {*row} for row in rows)
    return "formula" in parsed or ("name" in parsed and has_rows)


def add_table(
    builder: PageBuilder, text: FoundryText, document: object, folder: Note | None
) -> None:
    """A random table has no description, so one that has is listed on a page which holds that."""
    table = read_as(RollTable, document, "roll table")
    if len(table.results) > MOST_ROWS:
        raise Malformed(f"A random table can have at most {MOST_ROWS:,} rows.")
    title, rows, page = title_for(table.name), _rows_of(table, text), folder
    if description := text.of_html(table.description):
        embedded = link_to(title, embedded=True) if can_be_linked(title) else ""
        page = builder.add(Note(table.name, f"{description}\n\n{embedded}".strip(), folder))
    builder.add_table(title, rows, page)
    if not table.replacement:
        builder.remark(REPEATS, title)
    for result in table.results:
        if result.img and not result.img.startswith("icons/"):
            builder.leave_out("picture", result.img.rpartition("/")[2], NO_PICTURES)


def _rows_of(table: RollTable, text: FoundryText) -> reading.Reading:
    """With no formula or no ranges it goes by weights, as it does in Foundry."""
    dice, results = reading.die_in(table.formula.partition("#")[0]), table.results
    if not results:
        return reading.Reading(dice or "d6", (), notes=("It has no rows.",))
    if not (table.formula.strip() and any(result.span for result in results)):
        lines = [(str(result.weight), _words_of(result, text)) for result in results]
        return reading.read_cells(("Weight", "Result"), lines)
    if dice in ("d66", "1d66") and not all(map(_is_on_two_dice, results)):
        dice = die_with(66)
    lines = [(str(result.span or ""), _words_of(result, text)) for result in results]
    read = reading.read_cells((dice or "Roll", "Result"), lines)
    unread = () if dice else (f"Its formula “{table.formula[:40]}” cannot be rolled here.",)
    return read._replace(notes=(*unread, *read.notes))


def _is_on_two_dice(result: Result) -> bool:
    return all(bound and bound > 10 and 0 < bound % 10 < 7 for bound in result.range)


def _words_of(result: Result, text: FoundryText) -> str:
    if result.type.strip().casefold() not in DOCUMENT_RESULT:
        name, body = text.of_words(result.name), text.of_html(result.description or result.text)
        name = f"**{name}**" if name and body else name
    else:
        address = result.uuid or f"{result.collection}.{result.document}"
        name, body = (
            text.link(address, result.name or result.text),
            text.of_html(result.description),
        )
    return "\n".join(filter(None, (name, body)))
