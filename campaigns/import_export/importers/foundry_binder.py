"""Any number of Foundry's journals and roll tables, in their folders, as part of the binder."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import AliasChoices, Field

from campaigns.import_export.importers.foreign import read_as
from campaigns.import_export.importers.foundry_journal import Sorted, add_journal, is_a_journal
from campaigns.import_export.importers.foundry_table import add_table, is_a_table
from campaigns.import_export.importers.foundry_text import FoundryText
from campaigns.import_export.importers.notes.builder import Note, PageBuilder
from campaigns.import_export.importers.reading import Reading, Source
from rules.common.binder.page import DEEPEST, in_natural_order
from rules.engine import Malformed, value_at

FILES = "a Foundry journal or roll table"
EXPORTED_AS = (("_stats", "exportSource", "uuid"), ("flags", "core", "sourceId"))
"""**Export Data** takes a document's `_id` away, but may leave its address."""


class Filed(Sorted):
    """A document, or a folder, which before version 10 had a `parent`."""

    folder: str | dict[str, object] = Field(
        default="", validation_alias=AliasChoices("folder", "parent")
    )


def recognises(parsed: object) -> bool:
    documents = parsed if isinstance(parsed, list) else [parsed]
    return bool(documents) and all(is_a_table(each) or is_a_journal(each) for each in documents)


def read(parsed: object, source: Source) -> Reading:
    """One document, or a list of them."""
    reading = read_documents(parsed if isinstance(parsed, list) else [parsed], source)
    if not reading.pieces:
        raise Malformed(reading.left_out[-1].why)
    return reading


def read_documents(
    documents: Sequence[object],
    source: Source,
    names: Mapping[str, str] = {},
    folders: Sequence[object] = (),
    cover: tuple[str, str] | None = None,
) -> Reading:
    """Journals and roll tables, as at most one piece. A damaged one is left out.

    `names` gives those of other documents by their ids, such as the actors that links lead to.
    A `cover` is the name and the HTML of a page for them all to stand under.
    """
    builder = PageBuilder(source)
    own = dict(_names_in(documents))
    text = FoundryText(builder, {**names, **own}, own.keys())
    top = builder.add(Note(cover[0], text.of_html(cover[1]))) if cover else None
    shelves = _Folders(builder, folders, top)
    filed = [(_filed(document), document) for document in documents]
    for place, document in sorted(filed, key=lambda each: shelves.order_of(each[0])):
        noun, add = ("roll table", add_table) if is_a_table(document) else ("journal", add_journal)
        try:
            add(builder, text, document, shelves.page_above(place))
        except Malformed as fault:
            builder.leave_out(noun, place.name, str(fault))
    return builder.build()


class _Folders:
    """A folder becomes a page once something is put in it."""

    def __init__(self, builder: PageBuilder, folders: Sequence[object], top: Note | None) -> None:
        self._builder = builder
        self._top = top
        self._by_id = {folder.id: folder for folder in map(_filed, folders) if folder.id}
        self._pages: dict[tuple[Note | None, str], Note] = {}

    def order_of(self, document: Filed) -> list[tuple[bool, float, tuple[str | int, ...]]]:
        line = (*self._around(document), document)
        return [(each is document, each.sort, in_natural_order(each.name[:200])) for each in line]

    def page_above(self, document: Filed) -> Note | None:
        """Journals and tables have separate folders, and those of one name become one page."""
        page = self._top
        for folder in self._around(document):
            if (page, folder.name) not in self._pages:
                self._pages[page, folder.name] = self._builder.add(Note(folder.name, parent=page))
            page = self._pages[page, folder.name]
        return page

    def _around(self, document: Filed) -> list[Filed]:
        """The outermost first."""
        line = [document]
        while len(line) < DEEPEST and (folder := self._by_id.get(str(line[0].folder))):
            if folder in line:
                break
            line.insert(0, folder)
        return line[:-1]


def _filed(document: object) -> Filed:
    try:
        return read_as(Filed, document, "document")
    except Malformed:
        return Filed()


def _names_in(documents: Sequence[object]) -> Iterator[tuple[str, str]]:
    for document in (each for each in documents if isinstance(each, dict)):
        pages = document.get("pages")
        for each in map(_filed, (document, *(pages if isinstance(pages, list) else ()))):
            if each.id:
                yield each.id, each.name
        for address in (value_at(document, path) for path in EXPORTED_AS):
            if isinstance(address, str):
                yield address.rpartition(".")[2], _filed(document).name
