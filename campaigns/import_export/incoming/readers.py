"""Every kind of file that can be imported into a campaign, and which of them a file is."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import IO, Any, Literal, NamedTuple

from campaigns.core.limits import TooLarge
from campaigns.import_export import parcels
from campaigns.import_export.archives.zips import Zip
from campaigns.import_export.importers import (
    foundry_actor,
    foundry_adventure,
    foundry_binder,
    maps,
    random_table_csv,
    zipped_files,
)
from campaigns.import_export.importers.embedded import LARGEST_REST
from campaigns.import_export.importers.notes import single_file, vault
from campaigns.import_export.importers.notes.notebook import NOTE_FILE
from campaigns.import_export.importers.reading import (
    JSON_NAMES,
    PICTURE_NAMES,
    SPREADSHEETS,
    Reading,
    Source,
)
from campaigns.web.parsing import BLANK, json_of, text_of
from rules.boards.map import Map
from rules.common.characters.character import Character
from rules.engine import Malformed


class Reader(NamedTuple):
    """Both functions take the contents: parsed JSON, a `Zip` or a text, as their list says."""

    files: str
    """What it reads, for telling someone that their file is none of these."""
    recognises: Callable[[Any], bool]
    read: Callable[[Any, Source], Reading]
    kind: str | None = None
    """What it makes, if a route takes only that."""


OF_JSON: Sequence[Reader] = (
    Reader(maps.MAP_FILES, maps.is_a_map, maps.read_map, Map.kind),
    Reader("a Foundry actor", foundry_actor.is_actor, foundry_actor.read, Character.kind),
    Reader(foundry_adventure.FILES, foundry_adventure.recognises, foundry_adventure.read),
    Reader(foundry_binder.FILES, foundry_binder.recognises, foundry_binder.read),
)
OF_ZIPS: Sequence[Reader] = (
    Reader(
        zipped_files.FILES,
        zipped_files.recognises,
        lambda zip, source: zipped_files.read(zip, source, read_file),
    ),
    Reader(vault.FILES, vault.recognises, vault.read),
)
OF_TEXT: Sequence[Reader] = (Reader(single_file.FILES, single_file.recognises, single_file.read),)

Form = Literal["zip", "picture", "json or text"]

HEAD = 4_096
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftypavi[fs]", re.DOTALL)
JSON_START = re.compile(rb"(\[\s*)?(\{\s*([\"']|\Z)|\Z)|\[\s*\"[^\"]*\",")
JSON_KEY = re.compile(rb'(?m)(^|[{,])\s*+"\w++": ?[]["{0-9tfn]')
MARKDOWN = re.compile(rb"(?m)^#+ |\[\[[^][\n]*[A-Za-z]")

WHOLE_CAMPAIGN = "To import a whole campaign, go to the lobby."
LONE_PICTURE = (
    "To lay a picture under a map, upload it in the map's editor. To show it, choose Show."
)
ELSEWHERE = {
    ".zip": WHOLE_CAMPAIGN,
    **dict.fromkeys(
        SPREADSHEETS, "To load a rule table, open it under Table and choose Upload CSV."
    ),
    **dict.fromkeys(PICTURE_NAMES, LONE_PICTURE),
    **dict.fromkeys(
        (".mp3", ".ogg", ".opus", ".m4a", ".wav"), "To play a sound, upload it under Sound."
    ),
}


def form_of(file: IO[bytes]) -> Form:
    head = _head_of(file)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    return "picture" if PICTURE.match(head) else "json or text"


def read_file(file: IO[bytes], source: Source) -> Reading:
    """Its structure, and not its name, decides which reader gets it."""
    if source.kind is None and form_of(file) == "zip":
        return _read_zip(Zip(file), source)
    warnings: list[str] = []
    try:
        contents, is_json = _contents(file, source, warnings)
    except (Malformed, TooLarge) as fault:
        raise type(fault)(f"{fault} {ELSEWHERE.get(_suffix(source), '')}".strip()) from fault
    if is_json and parcels.is_parcel(contents):
        reading = parcels.read_parcel(contents, source)
    elif isinstance(contents, str) and not is_json and _suffix(source) in SPREADSHEETS:
        reading = random_table_csv.read(contents, source)
    else:
        reading = _read(OF_JSON if is_json else OF_TEXT, contents, source)
    reading.warnings[:0] = warnings
    return reading


def _read_zip(zip: Zip, source: Source) -> Reading:
    if zip.manifests and not any(map(NOTE_FILE.search, zip.members)):
        raise Malformed(f"That zip is an exported campaign. {WHOLE_CAMPAIGN}")
    return _read(OF_ZIPS, zip, source)


def _read(readers: Sequence[Reader], contents: object, source: Source) -> Reading:
    readers = [reader for reader in readers if source.kind in (None, reader.kind)]
    for reader in readers:
        if reader.recognises(contents):
            return reader.read(contents, source)
    known = ", nor ".join([*(reader.files for reader in readers), "one that Bulkhead has exported"])
    raise Malformed(f"That file is not {known}.")


def _contents(file: IO[bytes], source: Source, warnings: list[str]) -> tuple[object, bool]:
    """Parsed JSON and True, or a text and False."""
    head = _head_of(file).replace(b"\0", b"").lstrip(BLANK)
    if source.kind or head.startswith((b"{", b"[")) or _is_meant_as_json(head, source):
        try:
            return json_of(source.embedded.set_aside(file), warnings), True
        except TooLarge:
            if source.kind or not _is_markdown(head):
                raise
        except Malformed as fault:
            goes_on = _suffix(source) == ".md" and "trailing characters" in str(fault)
            if source.kind or (_is_meant_as_json(head, source) and not goes_on):
                raise
        warnings.clear()
        file.seek(0)
    contents = file.read(LARGEST_REST + 1)
    if len(contents) > LARGEST_REST:
        raise TooLarge(f"That is no text file of at most {LARGEST_REST // 10**6} MB.")
    text = text_of(contents, warnings)
    if _suffix(source) in SPREADSHEETS and not random_table_csv.recognises(text):
        raise Malformed(
            "A spreadsheet is a random table only if a die, such as d6, heads a column."
        )
    return text, False


def _is_meant_as_json(head: bytes, source: Source) -> bool:
    """Any text could pass for a note, so here alone a name has a say, if the text gives no sign."""
    is_named_so = _suffix(source) in JSON_NAMES
    return bool(JSON_START.match(head)) or (is_named_so and not _is_markdown(head))


def _is_markdown(head: bytes) -> bool:
    return bool(MARKDOWN.search(head)) and not JSON_KEY.search(head)


def _suffix(source: Source) -> str:
    return PurePath(source.name).suffix.lower()


def _head_of(file: IO[bytes]) -> bytes:
    file.seek(0)
    head = file.read(HEAD)
    file.seek(0)
    return head
