"""The base class of the routes that take files into a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from campaigns.core.limits import COMMANDS, TooLarge
from campaigns.import_export.incoming.batches import Batch, SentFile, rehearsed
from campaigns.import_export.incoming.importing import ImportedFiles, carry_out, importing_view
from campaigns.play.routes import CampaignRoute
from campaigns.web.file_routes import TakesFile
from campaigns.web.upload_queue import turn_to_upload
from rules.boards.map import Map

LARGEST_FROM_A_PLAYER = 2_000_000


class ImportRoute(TakesFile, CampaignRoute):
    @contextmanager
    def reading(self) -> Iterator[list[SentFile]]:
        """Yield the uploads, once it is this seat's turn. Check permissions before calling this."""
        COMMANDS.spend(self.access.seat)
        uploads = self.uploads()
        size = sum(upload.size or 0 for upload in uploads)
        if size > LARGEST_FROM_A_PLAYER and not self.seat_view().seat.is_gm:
            most = LARGEST_FROM_A_PLAYER // 10**6
            raise TooLarge(f"A player can send at most {most} MB. Ask the GM to import it.")
        with turn_to_upload(self.access.seat):
            yield [SentFile(upload.name or "", cast("IO[bytes]", upload)) for upload in uploads]

    @contextmanager
    def rehearsing(self, kind: str | None = None) -> Iterator[Batch]:
        """With a `kind`, anything else is refused."""
        view = importing_view(self.access)
        if kind == Map.kind:
            view.require_gm("import a map")
        with self.reading() as files, rehearsed(self.access, files, kind) as batch:
            yield batch

    def import_files(self, kind: str | None = None) -> ImportedFiles:
        with self.rehearsing(kind) as batch:
            return carry_out(self.access, batch)
