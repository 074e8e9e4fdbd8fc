"""The binder as a zipped Obsidian vault, which the reader of vaults turns into the same binder."""

import json
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial

from campaigns.core.access import Access
from campaigns.import_export.importers.notes import front_matter
from campaigns.import_export.importers.notes.front_matter import KIND, ORDER, PICTURES, TITLE
from campaigns.import_export.importers.notes.spans import relinked
from campaigns.import_export.importers.notes.titles import UNTITLED, Distinct
from campaigns.import_export.importers.notes.vault import SETTINGS
from campaigns.media import file_use, stored_files
from campaigns.play import store
from campaigns.web.downloads import Download
from campaigns.web.file_routes import with_warnings
from rules.common.binder.cues import cue as cues
from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.names import Word
from rules.common.binder.cues.stand_ins import text_fields
from rules.common.binder.cues.wording import opening_words, step_in_words, trigger_in_words
from rules.common.binder.links import target_of
from rules.common.binder.markup import LINE_END, Link, as_words, can_be_linked, link_to, picture_key
from rules.common.binder.offers import top_pages
from rules.common.binder.page import Page, PagePicture, children_of
from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables.reading import Cells, as_cells
from rules.common.names import name_key
from rules.engine import Json, System, View

Thing = Page | RandomTable | Cue

PICTURE_FOLDER = "Pictures"
UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*#^[\]%`]')
"""What Windows allows in no file's name, and Obsidian in no link."""
RESERVED = re.compile(r"(?i)(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³]|__macosx)(?= *(?:\.|$))")
LONGEST_STEM, SHORTEST_STEM, PATH_ROOM = 60, 8, 190
"""A name can have 255 bytes, and a whole path on Windows 260 characters."""


def export_vault(access: Access) -> Download:
    state = store.current(access.campaign)
    view = state.view(access.seat)
    view.require_gm("export the binder")
    files = file_use.named_by(view.all(PagePicture))
    whole = {name for use, name in files if stored_files.is_whole(state.id, use, name)}
    vault, top = _Vault(view, whole), safe_stem(state.name)
    with ExitStack() as unless_given:
        file = unless_given.enter_context(tempfile.TemporaryFile())
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            settings = json.dumps({"attachmentFolderPath": PICTURE_FOLDER})
            for path, text in ((f"{SETTINGS}app.json", settings), *vault.notes()):
                archive.writestr(f"{top}/{path}", text)
            for stored, name in vault.pictures.items():
                path = f"{top}/{PICTURE_FOLDER}/{name}"
                archive.write(
                    stored_files.path_of(state.id, "pictures", stored), path, zipfile.ZIP_STORED
                )
        unless_given.pop_all()
    name = f"{top} binder.zip"
    download = Download(file, as_attachment=True, filename=name, content_type="application/zip")
    return with_warnings(download, file_use.lost_among(state, files))


def safe_stem(title: str, longest: int = LONGEST_STEM) -> str:
    """A name without its ending that every system can give a file, and that none hides."""
    stem = " ".join(UNSAFE.sub(" ", title).split()).lstrip(". ")[:longest].rstrip(". ")
    return RESERVED.sub(r"\g<0>_", stem, count=1) if RESERVED.match(stem) else stem or UNTITLED


class _Vault:
    """A page that holds anything is a folder, with a note of the same name for its text."""

    def __init__(self, view: View, whole_pictures: set[str]) -> None:
        self._view = view
        self._listed: dict[str | None, list[Thing]] = {}
        listed: list[RandomTable | Cue] = [*view.all(RandomTable), *cues.in_order(view)]
        for thing in listed:
            self._listed.setdefault(thing.page, []).append(thing)
        self._places: dict[str, tuple[Thing, str, int]] = {}
        """Each thing by its id, with its path, less the `.md`, and its place among its own."""
        tops = (*top_pages(view, journal=False), *top_pages(view, journal=True))
        self._lay_out(self._held_by(None, tops), "", Distinct(PICTURE_FOLDER))

        self.pictures: dict[str, str] = {}
        """The name in the vault of each stored file."""
        self._pictures_of: dict[str, dict[str, str]] = {}
        names = Distinct()
        for each in (each for each in view.all(PagePicture) if each.file in whole_pictures):
            if each.file not in self.pictures:
                stem = safe_stem(re.sub(r"\.[A-Za-z]{3,4}$", "", each.name))
                self.pictures[each.file] = names.name(stem, ".webp")
            self._pictures_of.setdefault(each.page, {})[self.pictures[each.file]] = each.name

    def notes(self) -> Iterator[tuple[str, str]]:
        for thing, path, place in self._places.values():
            properties = {
                KIND: thing.kind,
                TITLE: thing.title if thing.title != path.rpartition("/")[2] else None,
                ORDER: place,
                PICTURES: self._pictures_of.get(thing.id),
            }
            yield f"{path}.md", front_matter.joined(properties, self._text_of(thing))

    def _held_by(self, page: str | None, pages: Sequence[str]) -> list[Thing]:
        return [*(self._view.get(Page, id) for id in pages), *self._listed.get(page, ())]

    def _lay_out(self, things: list[Thing], folder: str, names: Distinct) -> None:
        longest = min(max((PATH_ROOM - len(folder)) // 3, SHORTEST_STEM), LONGEST_STEM)
        for place, thing in enumerate(things, 1):
            stem = names.name(safe_stem(thing.title, longest))
            held = self._held_by(thing.id, children_of(self._view, thing.id))
            path = f"{folder}{stem}/{stem}" if held else folder + stem
            self._places[thing.id] = (thing, path, place)
            self._lay_out(held, f"{folder}{stem}/", Distinct(stem))

    def _text_of(self, thing: Thing) -> str:
        def written(text: str) -> str:
            return relinked(LINE_END.sub("\n", text), partial(self._to_its_file, thing.id))

        if isinstance(thing, Page):
            return written(thing.text)
        if isinstance(thing, Cue):
            return written("\n".join(_lines_of(self._view, thing)))
        heading, lines = as_cells(thing)
        rows = (heading, ("---", "---"), *((number, written(text)) for number, text in lines))
        return "".join(map(_as_line, rows))

    def _to_its_file(self, source: str, link: Link) -> Link:
        """Obsidian's links go by the names of files, which cannot be all that a title can."""
        for file, name in self._pictures_of.get(source, {}).items() if link.embedded else ():
            if picture_key(name) == picture_key(link.written):
                return link._replace(written=file)
        target = target_of(self._view, link, source)
        if target is None or target.id not in self._places:
            return link
        _, path, _ = self._places[target.id]
        if name_key(path.rpartition("/")[2]) == name_key(target.name):
            return link
        return Link(path, link.words or link.written, link.embedded)


def _as_line(cells: Cells) -> str:
    escaped = (cell.replace("|", "\\|").replace("\n", "<br>") for cell in cells)
    return f"| {' | '.join(escaped)} |\n"


def _lines_of(view: View, cue: Cue) -> Iterator[str]:
    if trigger := trigger_in_words(view, cue):
        automatic = cue.trigger and cue.trigger.automatic
        yield f"{_sentence(trigger)}, this {'runs by itself' if automatic else 'falls due'}.\n"
    for number, step in enumerate(cue.steps, 1):
        yield f"{number}. {_sentence(step_in_words(view, cue, step))}"
        for text in _long_texts(view, step):
            yield from (f"    > {line}".rstrip() for line in LINE_END.split(text))


def _long_texts(view: View, step: Json) -> Iterator[str]:
    """Those of which the step's sentence has only the opening words."""
    command = System.of(view).commands.get(str(step.get("type")))
    for name in sorted(text_fields(command)) if command else ():
        if isinstance(text := step.get(name), str) and opening_words(text) != text.strip():
            yield text.strip()


def _sentence(words: Sequence[Word]) -> str:
    def marked(word: Word) -> str:
        if isinstance(word, str):
            return word
        return link_to(word.name) if can_be_linked(word.name) else as_words(word.name)

    return "".join(map(marked, words))
