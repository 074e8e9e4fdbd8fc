"""Importing one JSON file. Its structure, and not its name, decides which importer reads it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO, cast

from campaigns.core.limits import COMMANDS, TooLarge
from campaigns.import_export import parcels
from campaigns.import_export.embedded import Embedded
from campaigns.import_export.importers import foundry_actor, maps
from campaigns.import_export.parcels import Imported, importing_view
from campaigns.play.routes import CampaignRoute
from campaigns.web.file_routes import TakesFile
from campaigns.web.parsing import json_of
from campaigns.web.upload_queue import turn_to_upload
from rules.boards.map import Map
from rules.common.characters.character import Character
from rules.engine import Malformed

LARGEST_FROM_A_PLAYER = 2_000_000

FOREIGN = {Map.kind: maps.MAP_FILES, Character.kind: "a Foundry actor"}
ELSEWHERE = {
    ".zip": "To import a whole campaign, go to the lobby.",
    ".csv": "To load a rule table, open it under Table and choose Upload CSV.",
    **dict.fromkeys(
        (".png", ".jpg", ".jpeg", ".webp"),
        "To lay a picture under a map, upload it in the map's editor. To show it, choose Show.",
    ),
    **dict.fromkeys(
        (".mp3", ".ogg", ".opus", ".m4a", ".wav"), "To play a sound, upload it under Sound."
    ),
}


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
        with self.reading() as file, tempfile.TemporaryFile() as spool:
            embedded = Embedded(spool)
            warnings: list[str] = []
            imported = self._import(self._parsed(file, embedded, warnings), embedded, kind)
        imported.warnings[:0] = warnings
        return imported

    def _parsed(self, file: IO[bytes], embedded: Embedded, warnings: list[str]) -> object:
        try:
            return json_of(embedded.set_aside(file), warnings)
        except (Malformed, TooLarge) as fault:
            hint = ELSEWHERE.get(PurePath(self.upload().name or "").suffix.lower(), "")
            raise type(fault)(f"{fault} {hint}".strip()) from fault

    def _import(self, parsed: object, embedded: Embedded, kind: str | None) -> Imported:
        if parcels.is_parcel(parsed):
            return parcels.import_parcel(self.access, parsed, embedded, kind)
        if kind in (None, Map.kind) and maps.is_a_map(parsed):
            id, warnings = maps.import_map(self.access, parsed, embedded, self.upload().name or "")
            return Imported(id=id, kind=Map.kind, warnings=warnings)
        if kind in (None, Character.kind) and foundry_actor.is_actor(parsed):
            return foundry_actor.import_actor(self.access, parsed)
        foreign = ", nor ".join(files for each, files in FOREIGN.items() if kind in (None, each))
        raise Malformed(f"That file is not {foreign}, nor one that Bulkhead has exported.")
