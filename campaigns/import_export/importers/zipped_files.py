"""A zipped folder of maps and exports, with their pictures. One with notes in it is a vault."""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import IO

from campaigns.core.limits import TooLarge
from campaigns.import_export.archives.zips import Zip
from campaigns.import_export.importers.notes.notebook import NOTE_FILE
from campaigns.import_export.importers.notes.titles import title_for
from campaigns.import_export.importers.reading import (
    JSON_NAMES,
    PICTURE_NAMES,
    SPREADSHEETS,
    Document,
    LeftOut,
    Reading,
    Source,
)
from rules.common.binder.importing import MOST_STEPS
from rules.engine import plain_errors

FILES = "a folder of maps or exports"
UNKNOWN = "It is no map, table, export or picture."

ReadFile = Callable[[IO[bytes], Source], Reading]


def recognises(zip: Zip) -> bool:
    paths = _shown(zip)
    return any(map(_is_readable, paths)) and not any(map(NOTE_FILE.search, paths))


def read(zip: Zip, source: Source, read_file: ReadFile) -> Reading:
    source.view.require_gm("import a zip")
    paths, reading = _shown(zip), Reading()
    if sum(map(_is_readable, paths)) > MOST_STEPS:
        raise TooLarge(f"A zip can hold at most {MOST_STEPS:,} maps and exports.")
    for path in paths:
        name = title_for(posixpath.basename(path))
        if _is_readable(path):
            reading.documents.append(Document("file", name, partial(_member, zip, path, read_file)))
        elif not path.lower().endswith(PICTURE_NAMES):
            reading.left_out.append(LeftOut("file", name, UNKNOWN))
    return reading


def _member(zip: Zip, path: str, read_file: ReadFile, source: Source) -> Reading:
    with zip.open(path) as file, plain_errors():
        if file.read(2) == b"PK":
            return Reading(left_out=[LeftOut("file", title_for(path), "It is a zip within a zip.")])
        return read_file(file, replace(source, name=posixpath.basename(path)))


def _shown(zip: Zip) -> list[str]:
    return sorted(path for path in zip.members if "/." not in f"/{path}")


def _is_readable(path: str) -> bool:
    return path.lower().endswith((*JSON_NAMES, *SPREADSHEETS))
