"""Importing files: reading them, rehearsing what they become, and then one command."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, cast

from pydantic import BaseModel, Field

from campaigns.core.access import Access
from campaigns.core.limits import COMMANDS, TooLarge
from campaigns.import_export.embedded import Embedded
from campaigns.import_export.readers import read_file
from campaigns.import_export.reading import PictureFile, Source, summed_up
from campaigns.media.imaging.scaling import Size
from campaigns.media.quota import new_picture
from campaigns.media.stored_files import Use
from campaigns.play import store
from campaigns.play.perform import perform, preview
from campaigns.play.routes import CampaignRoute
from campaigns.web.file_routes import TakesFile
from campaigns.web.upload_queue import turn_to_upload
from rules.boards.map import Map
from rules.common.parcels.parcel import Unpack, kind_of
from rules.engine import NotAllowed, Refusal, View

LARGEST_FROM_A_PLAYER = 2_000_000


class Imported(BaseModel):
    id: str
    kind: str = Field(description="What was made, such as `map`.")
    warnings: list[str] = Field(description="What to check, and what was not carried over.")


class ImportRoute(TakesFile, CampaignRoute):
    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        """Yield the upload, once it is this seat's turn. Check permissions before calling this."""
        COMMANDS.spend(self.access.seat)
        upload = self.upload()
        if (upload.size or 0) > LARGEST_FROM_A_PLAYER and not self.seat_view().seat.is_gm:
            most = LARGEST_FROM_A_PLAYER // 10**6
            raise TooLarge(f"That file can be at most {most} MB. Ask the GM to import it.")
        with turn_to_upload(self.access.seat):
            yield cast("IO[bytes]", upload)

    def import_file(self, kind: str | None = None) -> Imported:
        """With a `kind`, anything else is refused."""
        view = importing_view(self.access)
        if kind == Map.kind:
            view.require_gm("import a map")
        with self.reading() as file:
            return import_file(self.access, file, self.upload().name or "", kind)


def importing_view(access: Access) -> View:
    """The view of a seat that may bring things in at all. Ask before reading its file."""
    state = store.current(access.campaign)
    view = state.view(access.seat)
    if view.seat.is_spectator:
        raise NotAllowed("Spectators can watch and talk, but not import.")
    state.require_open()
    return view


def import_file(access: Access, file: IO[bytes], name: str, kind: str | None = None) -> Imported:
    """Import a file from anywhere. Take a turn to upload first."""
    view = importing_view(access)
    with tempfile.TemporaryFile() as spool, ExitStack() as kept:
        source = Source(name, view, Embedded(spool), kind=kind)
        reading = read_file(file, source)
        (piece,), warnings = reading.pieces, reading.warnings
        preview(access, piece.command.as_json())
        if isinstance(piece.command, Unpack):
            warnings += piece.command.dry_run(view).warnings

        def keep(picture: PictureFile, use: Use) -> tuple[str, Size] | None:
            try:
                with picture.open() as sent:
                    return kept.enter_context(new_picture(access, use, sent, source.embedded.spent))
            except Refusal as refusal:
                warnings.insert(
                    0, f"The picture {picture.name or 'in the file'} is left out. {refusal}"
                )
                return None

        entry = perform(access, piece.with_pictures(keep, warnings).as_json())
    id = next(event.about for event in entry.events if event.about)
    warnings += [f"Left out: {line}" for line in summed_up(reading.left_out)]
    return Imported(id=id, kind=kind_of(importing_view(access), id), warnings=warnings)
