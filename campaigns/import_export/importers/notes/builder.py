"""Notes and tables as one command for the binder, with the pictures that they show."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from campaigns.core.limits import TooLarge
from campaigns.import_export.importers.notes.dice_roller import Block, with_tables_linked
from campaigns.import_export.importers.notes.die_tables import without_die_tables
from campaigns.import_export.importers.notes.spans import outside_code, relinked
from campaigns.import_export.importers.notes.splitting import parts_of
from campaigns.import_export.importers.notes.titles import (
    Distinct,
    made_linkable,
    one_line,
    title_for,
)
from campaigns.import_export.importers.reading import (
    IN_PARTS,
    MOST_NAMED,
    LeftOut,
    LoosePictures,
    PictureFile,
    Piece,
    Reading,
    Source,
)
from campaigns.web.weight import BYTES_A_VALUE, require_light, weight
from rules.common.binder.markup import (
    Link,
    as_words,
    link_to,
    picture_key,
    picture_words,
    pictures_in,
)
from rules.common.binder.page import DEEPEST, MOST_PAGES, Page, PagePicture
from rules.common.binder.parcels import UnpackPages
from rules.common.binder.random_table import MOST_TABLES, RandomTable
from rules.common.binder.tables import reading as tables
from rules.common.binder.tables.pasting import read_pasted
from rules.common.parcels.parcel import MOST_PACKED, Packed
from rules.common.wording import listed
from rules.engine import LONGEST_NAME, Entity, Malformed, plain_errors

PICTURE_FILE = re.compile(r"(?i)\.(?:png|jpe?g|jfif|webp|gif|avif|bmp|tiff?|heic|svg)$")
ON_THE_WEB = re.compile(r"!\[([^][\n]*+)\]\(\s*+<?((?i:https?)://(?:[^()\s<>]|\([^()\s]*+\))++)>?")
IN_THE_TEXT = "data:image/"

NOT_SENT = "Such a picture was not among the files. Send it with them, or add it to its page."
NOT_FETCHED = "Nothing is fetched from the web, so a link stands in the picture's place."
SHORTENED = f"A title has at most {LONGEST_NAME} characters, so the whole of it starts the page: "
SPLIT = "Too long for one page, and so continued on pages under it: "
RAISED = f"Pages stand at most {DEEPEST} deep, so these are moved up: "


@dataclass(eq=False)
class Note:
    """A page as its file has it, with a name and a text of any length."""

    name: str
    text: str = ""
    parent: "Note | None" = None
    folder: str = ""
    """Where the paths of its pictures start from."""
    pictures: dict[str, PictureFile] = field(default_factory=dict)
    """By their names in the page. Its text may name more."""
    is_a_page_already: bool = False
    """Whether the binder wrote it so, and its tables are to stay as they were typed."""
    file: str = ""
    """The `name_key` of the file that it came from."""
    title: str = field(init=False)

    def __post_init__(self) -> None:
        self.title = title_for(self.name)

    def line(self) -> Iterator["Note"]:
        """Itself, its parent, and so on to the top."""
        note: Note | None = self
        while note:
            yield note
            note = note.parent


class PageBuilder:
    """Notes stand in the order in which they are added."""

    def __init__(self, source: Source, pictures: LoosePictures | None = None) -> None:
        source.view.require_gm("add to the binder from a file")
        self.reading = Reading()
        self.shown: dict[PictureFile, str] = {}
        """The pictures that pages show, each with the name that it has in the command."""
        self._source = source
        self._pictures = pictures
        self._ids: dict[Note, str] = {}
        self._tables: list[tuple[RandomTable, Note | None]] = []
        self._table_titles = Distinct(*(each.title for each in source.view.all(RandomTable)))
        self._blocks: dict[Block, str] = {}
        """The title of each table that a note had given an id."""
        self._cut_titles = Distinct()
        self._remarks: dict[str, list[str]] = {}
        self._numbers = count()
        self._weight = 0

    def add(self, note: Note) -> Note:
        require_few_pages(len(self._ids) + 1)
        # Links take the longest to read, so what they weigh is known before any is followed.
        self._weight += BYTES_A_VALUE * note.text.count("[")
        require_light("That file", self._weight, advice=IN_PARTS)
        self._ids[note] = self._new_id()
        if len(one_line(note.name)) > LONGEST_NAME:
            note.title = self._cut_titles.name(note.title)
        return note

    def add_table(self, title: str, read: tables.Reading, page: Note | None) -> None:
        if len(self._tables) == MOST_TABLES:
            raise TooLarge(f"A campaign can have at most {MOST_TABLES:,} random tables.")
        with plain_errors():
            table = RandomTable.model_validate(
                {"id": self._new_id(), "title": title, **read.fields}
            )
        self._tables.append((table, page))
        self._table_titles.name(title)
        self.reading.warnings += [f"The table “{title}”: {each}" for each in read.warnings]

    def find_picture(self, path: str) -> PictureFile | None:
        return (self._pictures and self._pictures.find(path)) or self._source.pictures.find(path)

    def has_picture(self, path: str) -> bool:
        return path.startswith(IN_THE_TEXT) or bool(self.find_picture(path))

    def leave_out(self, noun: str, name: str, why: str = "") -> None:
        self.reading.left_out.append(LeftOut(noun, name and title_for(name), why))

    def remark(self, opening: str, name: str) -> None:
        """A warning that ends with the names of all that it holds for."""
        self._remarks.setdefault(opening, []).append(f"“{title_for(name)}”")

    def build(self) -> Reading:
        for note in self._ids:
            note.text = self._text_of(note)
        notes = enumerate(self._ids)
        entities = [entity for place, note in notes for entity in self._entities_of(note, place)]
        entities += [self._table_on(page, table) for table, page in self._tables]
        if len(entities) > MOST_PACKED:
            raise TooLarge(f"A file can hold at most {MOST_PACKED:,} pages, tables and pictures.")
        if entities:
            command = UnpackPages(entities=tuple(map(Packed.of, entities)))
            heaviness = weight(command.model_dump_json().encode())
            require_light("That file", heaviness, advice=IN_PARTS)
            pictures = {file: picture for picture, file in self.shown.items()}
            self.reading.pieces.append(Piece(command, pictures))
        for opening, names in self._remarks.items():
            self.reading.warnings.append(f"{opening}{listed([*dict.fromkeys(names)], MOST_NAMED)}.")
        self.reading.left_out = [*dict.fromkeys(self.reading.left_out)]
        return self.reading

    def _new_id(self) -> str:
        return f"n{next(self._numbers)}"

    def _entities_of(self, note: Note, place: int) -> Iterator[Entity]:
        pages = [*self._pages_of(note, place)]
        yield from pages
        shown = [(page, pictures_in(page.text)) for page in pages] if note.pictures else []
        for name, picture in note.pictures.items():
            file = self.shown.setdefault(picture, self._new_id())
            showing = [page for page, keys in shown if picture_key(name) in keys]
            for page in showing or pages[:1]:
                yield PagePicture(id=self._new_id(), page=page.id, name=name, file=file)

    def _pages_of(self, note: Note, place: int) -> Iterator[Page]:
        """What continues a long note stands before its other pages."""
        parent = note.parent and self._holder(note.parent)
        if parent is not note.parent:
            self.remark(RAISED, note.name)
        whole = with_tables_linked(note.text, note.file, self._blocks, embedded=True)
        text, *rest = parts_of(whole)
        page = Page(
            id=self._ids[note],
            title=note.title,
            text=text,
            parent=parent and self._ids[parent],
            position=MOST_PAGES + place,
        )
        for number, text in enumerate(rest, 2):
            self.remark(SPLIT, note.name)
            title = f"{made_linkable(note.title[:70]).rstrip()} ({number})"
            yield page.but(text=f"{page.text}\n\nContinued in {link_to(title)}.")
            holder = self._ids[self._holder(note)]
            page = Page(id=self._new_id(), title=title, text=text, parent=holder, position=number)
        yield page

    def _table_on(self, page: Note | None, table: RandomTable) -> RandomTable:
        if page is None:
            return table
        linked = partial(with_tables_linked, file=page.file, titles=self._blocks, embedded=False)
        rows = [row.but(text=linked(row.text)) for row in table.rows]
        return table.but(page=self._ids[page], rows=rows)

    def _holder(self, note: Note) -> Note:
        """The note, or the nearest above it that can have pages under it."""
        return [*note.line()][-(DEEPEST - 1) :][0]

    def _text_of(self, note: Note) -> str:
        text = note.text.replace("\0", "")
        if note.is_a_page_already:
            return text
        if len(whole := one_line(note.name)) > LONGEST_NAME:
            self.remark(SHORTENED, whole)
            text = f"{as_words(whole)}\n\n{text}".rstrip()
        text = without_die_tables(text, note.title, partial(self._keep_table, note))
        text = outside_code(ON_THE_WEB, self._as_a_link, text)
        names = {picture: name for name, picture in note.pictures.items()}
        return relinked(text, partial(self._show_picture, note, names, Distinct(*note.pictures)))

    def _keep_table(self, note: Note, wanted: str, table: str, id: str) -> str | None:
        try:
            read = read_pasted(table).reading
        except Malformed as fault:
            self.reading.warnings.append(f"A table in “{note.title}” stays as it was. {fault}")
            return None
        is_taken = wanted in self._table_titles and wanted != note.title
        title = title_for(f"{note.title}: {wanted}" if is_taken else wanted)
        title = self._table_titles.name(made_linkable(title))
        self.add_table(title, read, note)
        if id:
            self._blocks[Block(note.file, id)] = title
        return title

    def _as_a_link(self, picture: re.Match[str]) -> str:
        self.leave_out("picture", picture[2], NOT_FETCHED)
        words = picture[1].partition("|")[0].strip()
        return f"[{picture_words(words)}]({picture[2]}"

    def _show_picture(
        self, note: Note, names: dict[PictureFile, str], taken: Distinct, link: Link
    ) -> Link:
        """Find the file that a link shows, and give it a name that is its own within the page."""
        if not link.embedded or link.written in taken:
            return link
        path = link.written
        if path.startswith(IN_THE_TEXT):
            picture: PictureFile | None = PictureFile(partial(self._source.embedded.picture, path))
        elif PICTURE_FILE.search(path) or PICTURE_FILE.search(path := re.split("[#?]", path)[0]):
            picture = self.find_picture(posixpath.normpath(posixpath.join(note.folder, path)))
        else:
            return link
        if picture is None:
            self.leave_out("picture", posixpath.basename(path), NOT_SENT)
            return link
        if picture not in names:
            names[picture] = taken.name(*_picture_name(picture))
            note.pictures[names[picture]] = picture
        is_named = picture_key(link.written) == picture_key(names[picture])
        return link if is_named else link._replace(written=names[picture])


def require_few_pages(pages: int) -> None:
    if pages > MOST_PAGES:
        raise TooLarge(f"A campaign can have at most {MOST_PAGES:,} pages, and that file has more.")


def require_little_text(texts: Iterable[str]) -> None:
    """Before anything is made of them. The pictures inside a text go elsewhere."""
    words = (re.sub(rf"{IN_THE_TEXT}\S++", "", text) for text in texts)
    require_light("That file", sum(weight(each.encode(), b"") for each in words), advice=IN_PARTS)


def _picture_name(picture: PictureFile) -> tuple[str, str]:
    stem, ending = posixpath.splitext(posixpath.basename(picture.name))
    return one_line(re.sub(r"[][|\\%#]", " ", stem))[:70].rstrip() or "picture", ending[:6]
