"""One Markdown or text file. Each of its top-level headings starts a page."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from django.utils.text import slugify

from campaigns.import_export.importers.notes.builder import (
    Note,
    require_few_pages,
    require_little_text,
)
from campaigns.import_export.importers.notes.front_matter import TITLE
from campaigns.import_export.importers.notes.notebook import (
    ANCHOR,
    NOTE_FILE,
    Notebook,
    NoteFile,
    without_its_title,
)
from campaigns.import_export.importers.notes.spans import HEADING, masked, relinked
from campaigns.import_export.importers.notes.tidying import tidied
from campaigns.import_export.importers.notes.titles import LONGEST_HEADING, words_of
from campaigns.import_export.importers.reading import Reading, Source
from rules.common.binder.markup import Link, without_asides
from rules.engine import Malformed

FILES = "Markdown"
OTHER_FORMATS = re.compile(
    r"(?i)\s*+(?:(?P<rtf>\{\\rtf)|(?P<html><!doctype html|<html)|(?P<xml><\?xml|<svg))"
)
"""These are text too, but would make a page of rubbish."""
TAGS = re.compile(r"(?:\s*+#[^\s#]++)*+\s*+")
MORE_THAN_WORDS = re.compile(r"%%|!\[|\]\(")


def recognises(text: str) -> bool:
    return True


def read(text: str, source: Source) -> Reading:
    if other := OTHER_FORMATS.match(text):
        what = (other.lastgroup or "").upper()
        raise Malformed(
            f"That file is {what}, and not Markdown. Save it as Markdown or plain text."
        )
    require_little_text([text])
    notebook, file = Notebook(source), NoteFile(source.name or "Notes", text)
    if file.kind:
        notebook.add_file(file, None)
    else:
        is_among_notes = any(NOTE_FILE.search(name) for name in source.beside)
        first, *rest = notes = [*_notes_in(file, is_among_notes=is_among_notes)]
        for note in notes:
            note.file = file.key
        notebook.add(first, file)
        for note in rest:
            notebook.add(note)
        _lead_anchors(notes)
    return notebook.build()


def _notes_in(file: NoteFile, *, is_among_notes: bool) -> Iterator[Note]:
    """The file has a page of its own, above the others, if it has any use for one.

    Among other notes it has, since they link to it by its name.
    """
    text = tidied(file.body)
    name = file.name if is_among_notes else file.front.word(TITLE) or file.name
    level, headings = _top_headings(text)
    if len(headings) < 2 and (is_among_notes or level != 1):
        yield Note(name, without_its_title(text, name))
        return
    preface, own = text[: headings[0].start()].strip("\n"), None
    has_words = not TAGS.fullmatch(without_asides(preface))
    if len(headings) > 1 and (has_words or is_among_notes or level > 1):
        yield (own := Note(name, preface))
        preface = ""
    ends = (*(heading.start() for heading in headings[1:]), len(text))
    for heading, end in zip(headings, ends, strict=True):
        typed = text[heading.start("words") : heading.end()]
        says_more = MORE_THAN_WORDS.search(typed) or len(typed) > LONGEST_HEADING
        body = text[heading.start() if says_more else heading.end() : end].strip("\n")
        yield Note(words_of(typed), "\n\n".join(filter(None, (preface, body))).rstrip(), own)
        preface = ""


def _top_headings(text: str) -> tuple[int, list[re.Match[str]]]:
    """Those of the highest level that the text has, outside code and asides."""
    mask = masked(text, "code", "aside")
    level = min((len(each["level"]) for each in HEADING.finditer(mask)), default=0)
    require_few_pages(sum(len(each["level"]) == level for each in HEADING.finditer(mask)))
    return level, [each for each in HEADING.finditer(mask) if len(each["level"]) == level]


def _lead_anchors(notes: Sequence[Note]) -> None:
    """`[[#Heading]]` and `[words](#heading)` now lead to whichever page has that heading."""
    if len(notes) < 2 or not any(ANCHOR.search(note.text) for note in notes):
        return
    pages = {_anchor(each["words"]): note for note in notes for each in HEADING.finditer(note.text)}
    pages |= {_anchor(note.name): note for note in notes}

    def led(source: Note, link: Link) -> Link:
        note = pages.get(_anchor(link.written)) if link.written.startswith("#") else None
        if note is None or note is source:
            return link
        return link._replace(written=note.title, words=words_of(link.words))

    for note in notes:
        note.text = relinked(note.text, partial(led, note))


def _anchor(heading: str) -> str:
    return slugify(heading[:LONGEST_HEADING], allow_unicode=True)
