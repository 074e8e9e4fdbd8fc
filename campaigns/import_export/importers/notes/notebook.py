"""Markdown files that link to each other, whether one of them or a whole vault."""

import posixpath
import re
from functools import partial

from campaigns.import_export.importers.notes import front_matter
from campaigns.import_export.importers.notes.builder import Note, PageBuilder
from campaigns.import_export.importers.notes.die_tables import headings_of
from campaigns.import_export.importers.notes.front_matter import ORDER, TITLE
from campaigns.import_export.importers.notes.spans import HEADING, TABLE, relinked
from campaigns.import_export.importers.notes.tidying import has_html, tidied
from campaigns.import_export.importers.notes.titles import title_for, words_of
from campaigns.import_export.importers.reading import LoosePictures, Reading, Source
from rules.common.binder.cues.cue import Cue
from rules.common.binder.links import known_names
from rules.common.binder.markup import LINE_END, Link, as_words, can_be_linked, picture_key
from rules.common.binder.page import in_natural_order
from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables import reading as tables
from rules.common.binder.tables.pasting import read_pasted
from rules.common.names import name_key
from rules.engine import Malformed

NOTE_FILE = re.compile(r"(?i)\.(?:md|markdown|mdown|txt)$")
ANCHOR = re.compile(r"[\[(]#")
NOTION_ID = re.compile(r" [0-9a-f]{32}$")

ONLY_TO_READ = "Its file is only for people to read. An export of the whole campaign carries cues."
HTML_AS_TYPED = "HTML is shown as it was typed, in "


class NoteFile:
    def __init__(self, path: str, text: str) -> None:
        self.folder, name = posixpath.split(path)
        self.stem = NOTE_FILE.sub("", name)
        self.key = name_key(self.stem)
        self.front, self.body = front_matter.split(LINE_END.sub("\n", text).lstrip("\ufeff"))
        self.kind = self.front.kind
        self.name = (self.kind and self.front.word(TITLE)) or plain_name(self.stem)
        self.table = TABLE.fullmatch(self.body.strip()) if self.kind == RandomTable.kind else None

    @property
    def is_a_page(self) -> bool:
        return not self.table and self.kind != Cue.kind


class Notebook:
    def __init__(self, source: Source, pictures: LoosePictures | None = None) -> None:
        self.builder = PageBuilder(source, pictures)
        self._elsewhere = source.view.recall(known_names)
        self._notes: list[tuple[Note, NoteFile | None]] = []
        self._tables: list[tuple[NoteFile, re.Match[str], Note | None]] = []
        self._by_path: dict[str, Note] = {}
        self._by_name: dict[str, Note] = {}
        self._by_alias: dict[str, Note] = {}

    def add(self, note: Note, file: NoteFile | None = None) -> Note:
        """With a `file`, links to that lead to the note, which also gets its properties."""
        self._notes.append((self.builder.add(note), file))
        self._name(note, file)
        return note

    def add_file(self, file: NoteFile, parent: Note | None, name: str = "") -> Note | None:
        """The whole file as one page, unless it is an exported table or cue."""
        if file.table:
            self._tables.append((file, file.table, parent))
            self._name(Note(file.name), file)
        elif file.kind == Cue.kind:
            self.builder.leave_out("cue", file.name, ONLY_TO_READ)
        else:
            is_as_exported = file.front.vouches_for(file.body)
            note = Note(name or file.name, file.body, parent, file.folder, file=file.key)
            note.is_a_page_already = is_as_exported
            if not is_as_exported:
                note.text = without_its_title(tidied(file.body), note.name)
            return self.add(note, file)
        return None

    def build(self) -> Reading:
        for note, file in self._notes:
            note.text = relinked(note.text, partial(self._led, note.folder))
            if not note.is_a_page_already and ANCHOR.search(note.text):
                note.text = relinked(note.text, self._without_anchor)
            if not note.is_a_page_already and has_html(note.text):
                self.builder.remark(HTML_AS_TYPED, note.name)
            if file:
                self._with_properties(note, file)
        for file, table, page in self._tables:
            self._add_table(file, table, page)
        reading = self.builder.build()
        if not reading.pieces:
            raise Malformed(f"That holds no page and no table. {reading.left_out[0].why}")
        return reading

    def _name(self, note: Note, file: NoteFile | None) -> None:
        self._by_name.setdefault(name_key(note.name), note)
        if file:
            self._by_path[name_key(posixpath.join(file.folder, file.stem))] = note
            self._by_name.setdefault(file.key, note)
            for alias in file.front.aliases:
                self._by_alias.setdefault(name_key(alias), note)

    def _with_properties(self, note: Note, file: NoteFile) -> None:
        names = {picture_key(path): name for path, name in file.front.pictures.items()}
        for path, name in file.front.pictures.items():
            if picture := self.builder.find_picture(path):
                note.pictures[title_for(name)] = picture

        def as_it_was(link: Link) -> Link:
            return link._replace(written=names.get(picture_key(link.written), link.written))

        note.text = relinked(note.text, as_it_was) if names else note.text
        if properties := relinked(file.front.as_aside(), partial(self._led, note.folder)):
            closed = note.text + " %%" * (note.text.count("%%") % 2)
            note.text = f"{closed}\n\n{properties}".lstrip("\n")

    def _add_table(self, file: NoteFile, table: re.Match[str], page: Note | None) -> None:
        dice, led = tables.die_in(headings_of(table)[0]), partial(self._led, file.folder)
        empty = tables.Reading(dice or "d1", (), weighted=not dice)
        try:
            read = read_pasted(table[0]).reading if table["rows"] else empty
            rows = tuple(row.but(text=relinked(row.text, led)) for row in read.rows)
            self.builder.add_table(title_for(file.name), read._replace(rows=rows), page)
        except Malformed as fault:
            self.builder.leave_out("random table", file.name, str(fault))

    def _without_anchor(self, link: Link) -> Link | str:
        """A link to a heading of its own page has nowhere to lead, and leaves its words."""
        keys = map(name_key, link.names)
        is_a_name = any(key in self._by_name or key in self._elsewhere for key in keys)
        is_to_a_heading = link.written.startswith("#") and not is_a_name
        return link.words or as_words(link.label) if is_to_a_heading else link

    def _led(self, folder: str, link: Link) -> Link:
        """The binder's links go by titles, so one to a file with another name must be changed.

        It gets no words that it did not have, since readers see those even if it leads to a secret.
        """
        note = self._note_for(link, folder)
        if note is None or not can_be_linked(note.title):
            return link
        title = name_key(note.title)
        if title in map(name_key, link.names):
            return link
        if title in map(name_key, Link(link.words, "").names):
            return Link(link.words, "", link.embedded)
        return link._replace(written=note.title)

    def _note_for(self, link: Link, folder: str) -> Note | None:
        path = NOTE_FILE.sub("", link.written.partition("#")[0].strip())
        for each in (posixpath.normpath(posixpath.join(folder, path)), path.lstrip("/")):
            if note := self._by_path.get(name_key(each)):
                return note
        keys = [name_key(NOTE_FILE.sub("", name)) for name in link.names]
        named = (self._by_name.get(key) for key in keys)
        aliased = (self._by_alias.get(key) for key in keys if key not in self._elsewhere)
        note = next(filter(None, (*named, *aliased)), None)
        return None if note and link.is_dice else note


def plain_name(name: str) -> str:
    return NOTION_ID.sub("", name)


def place_of(name: str, file: NoteFile | None) -> tuple[float, tuple[str | int, ...]]:
    """A key for sorting. What has been added to an export follows what was in it."""
    order = file.front.word(ORDER) if file and file.kind else ""
    place = int(order) if re.fullmatch("[0-9]{1,9}", order) else float("inf")
    return place, in_natural_order(name[:200])


def without_its_title(text: str, name: str) -> str:
    """A page shows its title, so a first line that only repeats it goes."""
    first = HEADING.match(text)
    is_plain = first and not re.search(r"%%|\[", first["words"])
    if first and is_plain and name_key(words_of(first["words"])) == name_key(name):
        return text[first.end() :].lstrip("\n")
    return text
