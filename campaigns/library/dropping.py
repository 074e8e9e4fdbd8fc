"""Dropping a copy of an item into a campaign."""

import shutil
from dataclasses import dataclass
from functools import partial
from typing import IO

from campaigns.core.access import Access
from campaigns.import_export.importers.reading import PictureFile
from campaigns.import_export.incoming.importing import importing_view
from campaigns.import_export.parcels import reading_of, unpacker_for
from campaigns.library import items
from campaigns.library.models import Item
from campaigns.media import picture_files, stored_files
from campaigns.media.imaging.scaling import Size
from campaigns.media.quota import new_files
from campaigns.media.stored_files import Use
from campaigns.play.perform import perform
from campaigns.web.upload_queue import turn_to_upload
from rules.common.parcels.parcel import Unpack
from rules.engine import Refusal, System, View


@dataclass(frozen=True)
class Fit:
    """What dropping an item into one campaign would come to."""

    refusal: str = ""
    replaces: bool = False


@dataclass(frozen=True)
class Dropped:
    id: str
    seq: int | None
    """The entry to undo. There is none if it has replaced its exact like."""
    warnings: list[str]


def fit_of(item: Item, view: View) -> Fit:
    """By its sort alone, so that listing a library reads no parcel."""
    try:
        unpacker = unpacker_for(item.holds, item.game, System.of(view))
        unpacker.require_allowed(view)
    except Refusal as refusal:
        return Fit(str(refusal))
    return Fit(replaces=unpacker.replaces)


def drop(item: Item, access: Access) -> Dropped:
    """As an import of its file, but its pictures are copied, and so lose nothing by each trip."""
    if item.removed:
        raise Refusal(f"“{item.name}” has been removed from your library. Bring it back first.")
    with turn_to_upload(access.seat), new_files(access) as files:
        view = importing_view(access)
        pictures = {
            name: PictureFile(partial(_opened, item, use, name))
            for use, name in items.files_of(item)
        }
        reading = reading_of(items.parcel_of(item), pictures, view)
        (piece,), warnings = reading.pieces, reading.warnings
        assert isinstance(piece.command, Unpack)
        warnings += piece.command.dry_run(view).warnings

        def keep(picture: PictureFile, use: Use) -> tuple[str, Size] | None:
            try:
                return files.add(use, partial(_copy, picture))
            except Refusal as refusal:
                warnings.append(f"A picture is left out. {refusal}")
                return None

        entry = perform(access, piece.with_pictures(keep, warnings).as_json())
    id = next(event.about for event in entry.events if event.about)
    return Dropped(id, entry.seq if entry.undoable else None, [*dict.fromkeys(warnings)])


def _opened(item: Item, use: Use, name: str) -> IO[bytes]:
    return stored_files.path_of(item.folder, use, name).open("rb")


def _copy(picture: PictureFile, draft: IO[bytes]) -> Size:
    with picture.open() as file:
        shutil.copyfileobj(file, draft)
    return picture_files.size_of(draft)
