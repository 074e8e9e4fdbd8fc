"""A Foundry journal as a page, with its own pages under it."""

from pydantic import Field

from campaigns.import_export.importers.foreign import Foreign, read_as
from campaigns.import_export.importers.foundry_text import FoundryText, picture
from campaigns.import_export.importers.notes.builder import Note, PageBuilder
from rules.common.names import name_key

IN_MARKDOWN = 2
MEDIA = {"image": "picture page", "pdf": "PDF page", "video": "video page"}
NOT_HELD = "Foundry's file says only where such a thing is kept."
SEND_THE_PICTURE = f"{NOT_HELD} Send the picture with it."
NO_TEXT = "It is of a game system's own type, and holds no text."


class Text(Foreign):
    content: str = ""
    markdown: str = ""
    format: int = 1


class Title(Foreign):
    level: int = 1


class Image(Foreign):
    caption: str = ""


class Sorted(Foreign):
    id: str = Field(default="", alias="_id")
    name: str = ""
    sort: float = 0


class JournalPage(Sorted):
    type: str = "text"
    title: Title = Title()
    text: Text = Text()
    image: Image = Image()
    src: str = ""
    category: str = ""


class Journal(Foreign):
    name: str = ""
    pages: list[JournalPage] = []
    categories: list[Sorted] = []
    content: str = ""
    img: str = ""
    """With `content`, all that a journal had before version 10."""


def is_a_journal(parsed: object) -> bool:
    return (
        isinstance(parsed, dict)
        and "name" in parsed
        and (isinstance(parsed.get("pages"), list) or isinstance(parsed.get("content"), str))
    )


def add_journal(
    builder: PageBuilder, text: FoundryText, document: object, folder: Note | None
) -> None:
    """A first page with the journal's own name is the journal's text."""
    journal = read_as(Journal, document, "journal")
    own = "\n\n".join(filter(None, (picture(journal.img), text.of_html(journal.content))))
    pages = [
        (page, words)
        for page in _in_order(journal)
        if (words := _words_of(page, text, builder)) is not None
    ]
    if pages and not own and name_key(pages[0][0].name) == name_key(journal.name):
        own = pages.pop(0)[1]
    top = builder.add(Note(journal.name, own, folder))
    names = {category.id: category.name for category in journal.categories}
    above: list[tuple[int, Note]] = []
    category, holder = None, top
    for page, words in pages:
        if page.category != category:
            category, above = page.category, []
            holder = builder.add(Note(names[category], parent=top)) if category in names else top
        above = [each for each in above if each[0] < page.title.level]
        note = builder.add(Note(page.name, words, above[-1][1] if above else holder))
        above.append((page.title.level, note))


def _in_order(journal: Journal) -> list[JournalPage]:
    """By category, and those with none last."""
    categories = sorted(journal.categories, key=lambda category: category.sort)
    places = {category.id: place for place, category in enumerate(categories)}
    return sorted(
        journal.pages, key=lambda page: (places.get(page.category, len(places)), page.sort)
    )


def _words_of(page: JournalPage, text: FoundryText, builder: PageBuilder) -> str | None:
    """None for a page that is left out."""
    if page.type == "image" and builder.has_picture(page.src):
        return f"{picture(page.src)}\n\n{text.of_words(page.image.caption)}".strip()
    if page.type in MEDIA:
        why = SEND_THE_PICTURE if page.type == "image" else NOT_HELD
        builder.leave_out(MEDIA[page.type], page.name, why)
        return None
    if page.text.markdown and (page.text.format == IN_MARKDOWN or not page.text.content):
        return text.of_markdown(page.text.markdown)
    if page.type == "text" or page.text.content:
        return text.of_html(page.text.content)
    builder.leave_out("page", page.name, NO_TEXT)
    return None
