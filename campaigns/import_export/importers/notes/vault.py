"""A zipped folder of notes, such as an Obsidian vault. A file is a page, under its folder."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from campaigns.core.limits import TooLarge
from campaigns.import_export.archives.zips import Zip
from campaigns.import_export.importers.embedded import LARGEST_REST
from campaigns.import_export.importers.notes.builder import (
    PICTURE_FILE,
    Note,
    require_few_pages,
    require_little_text,
)
from campaigns.import_export.importers.notes.notebook import (
    NOTE_FILE,
    Notebook,
    NoteFile,
    place_of,
    plain_name,
)
from campaigns.import_export.importers.reading import (
    JSON_NAMES,
    SPREADSHEETS,
    LoosePictures,
    PictureFile,
    Reading,
    Source,
)
from campaigns.web.parsing import is_blank, text_of
from rules.common.binder.page import DEEPEST, MOST_PAGES
from rules.common.binder.random_table import MOST_TABLES
from rules.common.names import name_key
from rules.common.wording import listed
from rules.engine import Malformed

FILES = "a folder of Markdown notes"
SETTINGS = ".obsidian/"
MOST_NOTES = 2 * MOST_PAGES + MOST_TABLES
"""An export also has a file for each table and each cue."""
FOLDER_NOTES = ("index", "_index", "readme")

DOCUMENTS = {"[Content_Types].xml": "a Word or Office document", "mimetype": "a book or a document"}
"""Each is a zip, and is known by one of the files in it."""
ONLY_NOTES = "A page holds only text and pictures."
OTHER_FILES = {
    ".canvas": ("canvas file", ONLY_NOTES),
    ".excalidraw": ("drawing", ONLY_NOTES),
    ".excalidraw.md": ("drawing", ONLY_NOTES),
    ".pdf": ("PDF", ONLY_NOTES),
    **dict.fromkeys(
        JSON_NAMES, ("JSON file", "If it is a map or from Foundry, import it outside the zip.")
    ),
    **dict.fromkeys(
        SPREADSHEETS, ("spreadsheet", "If it is a random table, import it outside the zip.")
    ),
}
WESTERN_NOTES = "Read as Windows-1252, and best saved as UTF-8 if any letters look wrong: "


@dataclass
class Folder:
    name: str = ""
    files: list[NoteFile] = field(default_factory=list)
    folders: dict[str, "Folder"] = field(default_factory=dict)

    def take(self, stem: str) -> NoteFile | None:
        key = name_key(stem)
        for file in self.files:
            if file.key == key and file.is_a_page:
                self.files.remove(file)
                return file
        return None


def recognises(zip: Zip) -> bool:
    return True


def read(zip: Zip, source: Source) -> Reading:
    members = _unwrapped(zip)
    notes = {path: name for path, name in members.items() if _is_a_note(path)}
    _require_notes(zip, members, notes)
    pictures, loose = {}, LoosePictures()
    for path in filter(PICTURE_FILE.search, members):
        pictures[path] = PictureFile(partial(zip.open, members[path]), path)
        loose.add(pictures[path])
    notebook = Notebook(source, loose)
    _add(notebook, _tree(_decoded(zip, notes, notebook)), None)
    for path in members.keys() - notes.keys() - pictures.keys():
        noun, why = _other_file(path)
        notebook.builder.leave_out(noun, posixpath.basename(path), why)
    for name in zip.members:
        if "/.trash/" in f"/{name}":
            notebook.builder.leave_out("file", posixpath.basename(name), "It was in the trash.")
    reading = notebook.build()
    for path, picture in pictures.items():
        if picture not in notebook.builder.shown:
            notebook.builder.leave_out("picture", posixpath.basename(path), "No note shows it.")
    reading.left_out.sort()
    return reading


def _unwrapped(zip: Zip) -> Mapping[str, str]:
    """The zip's name for each file that is not hidden, by its path within the vault.

    One folder around everything is the vault itself, unless it has a note of its own name.
    """
    names = [name for name in zip.members if not _is_hidden(name)]
    around = posixpath.dirname(posixpath.commonprefix(names))
    vaults = [name.partition(SETTINGS)[0] for name in zip.members if f"/{SETTINGS}" in f"/{name}"]
    top = around and around.partition("/")[0] + "/"
    if any(name_key(NOTE_FILE.sub("", name)) == name_key(top + top[:-1]) for name in names):
        top = ""
    top = max((each for each in vaults if f"{around}/".startswith(each)), key=len, default=top)
    return {name.removeprefix(top): name for name in names}


def _is_hidden(path: str) -> bool:
    *folders, file = path.split("/")
    return any(each.startswith(".") for each in folders) or (
        file[0] == "." and not _is_a_note(file)
    )


def _is_a_note(path: str) -> bool:
    return bool(NOTE_FILE.search(path)) and not path.lower().endswith(tuple(OTHER_FILES))


def _other_file(path: str) -> tuple[str, str]:
    known = (each for ending, each in OTHER_FILES.items() if path.lower().endswith(ending))
    return next(known, ("other file", ONLY_NOTES))


def _require_notes(zip: Zip, members: Mapping[str, str], notes: Mapping[str, str]) -> None:
    """The list of files tells all this, so nothing is unpacked for a zip that is refused."""
    for sign, document in DOCUMENTS.items():
        if sign in zip.members:
            raise Malformed(f"That is {document}. Save it as Markdown or as plain text.")
    if not notes:
        held = listed([posixpath.basename(path)[:40] for path in members], 3) or "nothing"
        raise Malformed(f"That zip has no notes, which end in .md or .txt. It holds {held}.")
    if len(notes) > MOST_NOTES:
        require_few_pages(len(notes))
    if sum(zip.members[name].file_size for name in notes.values()) > LARGEST_REST:
        most = LARGEST_REST // 10**6
        raise TooLarge(f"The notes in a zip can unpack to at most {most} MB. Bring them in parts.")


def _decoded(zip: Zip, notes: Mapping[str, str], notebook: Notebook) -> list[NoteFile]:
    """One that cannot be read is left out, unless none can."""
    files, faults = [], []
    for path, name in notes.items():
        contents, file_name = zip.read(name), posixpath.basename(path)
        warnings: list[str] = []
        try:
            files.append(NoteFile(path, "" if is_blank(contents) else text_of(contents, warnings)))
        except Malformed as fault:
            faults.append(f"{file_name[:80]}: {fault}")
            notebook.builder.leave_out("note", file_name, str(fault))
        if warnings:
            notebook.builder.remark(WESTERN_NOTES, file_name)
    if not files:
        raise Malformed(faults[0])
    require_little_text(file.body for file in files)
    return files


def _tree(files: list[NoteFile]) -> Folder:
    top = Folder()
    for file in files:
        folder = top
        for name in filter(None, file.folder.split("/")[:DEEPEST]):
            folder = folder.folders.setdefault(name_key(name), Folder(name))
        folder.files.append(file)
    return top


def _add(notebook: Notebook, folder: Folder, parent: Note | None) -> None:
    for name, file, inner in sorted(_entries(folder), key=lambda each: place_of(*each[:2])):
        note = (
            notebook.add_file(file, parent, name) if file else notebook.add(Note(name, "", parent))
        )
        if inner:
            _add(notebook, inner, note)


def _entries(folder: Folder) -> Iterator[tuple[str, NoteFile | None, Folder | None]]:
    """A folder's own note has its name, within it or beside it, or else is its index."""
    for inner in folder.folders.values():
        if own := inner.take(inner.name) or folder.take(inner.name):
            yield own.name, own, inner
        else:
            index = next(filter(None, map(inner.take, FOLDER_NOTES)), None)
            yield plain_name(inner.name), index, inner
    for file in folder.files:
        yield file.name, file, None
