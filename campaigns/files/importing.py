"""One thing as a JSON file, which is told by its structure and not by its name."""

from pathlib import PurePath

from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.base import CampaignRoute, reply
from campaigns.files import actors, parcels
from campaigns.files.parcels import Imported, importer
from campaigns.files.reading import json_of
from campaigns.files.routes import TakesFile, takes_a_file
from campaigns.limits import COMMANDS, TooLarge
from campaigns.maps.importers import importing as maps
from rules.boards.map import Map
from rules.common.characters.character import Character
from rules.engine.refusals import Malformed

LARGEST_TEXT = 2_000_000
"""For any file but a GM's map, which has its picture inside it."""

FOREIGN = {Map.kind: maps.MAP_FILES, Character.kind: "a Foundry actor"}
ELSEWHERE = {
    ".zip": "To import a whole campaign, go to the lobby.",
    ".csv": "To load a rule table, open it under Table and choose Upload CSV.",
}


class ImportRoute(TakesFile, CampaignRoute):
    def contents(self, *, may_be_large: bool = False) -> bytes:
        COMMANDS.spend(self.access.seat)
        upload = self.upload()
        if (upload.size or 0) > LARGEST_TEXT and not may_be_large:
            raise TooLarge(f"That file can be at most {LARGEST_TEXT // 1_000_000} MB.")
        return b"".join(upload.chunks())

    def bring_in(self, kind: str | None = None) -> Imported:
        """With a `kind`, anything else is refused. Who asks is checked before the file is read."""
        view = importer(self.access)
        if kind == Map.kind:
            view.require_gm("import a map")
        contents = self.contents(may_be_large=view.seat.is_gm and kind != Character.kind)
        try:
            parsed = json_of(contents)
        except Malformed as fault:
            hint = ELSEWHERE.get(PurePath(self.upload().name or "").suffix.lower(), "")
            raise Malformed(f"{fault} {hint}".strip()) from fault
        if parcels.is_ours(parsed):
            return parcels.import_ours(self.access, parsed, kind)
        if kind in (None, Map.kind) and maps.is_a_map(parsed):
            id, warnings = maps.import_map(self.access, parsed, self.upload().name or "")
            return Imported(id=id, kind=Map.kind, warnings=warnings)
        if kind in (None, Character.kind) and actors.is_actor(parsed):
            return actors.import_actor(self.access, parsed)
        foreign = ", nor ".join(files for each, files in FOREIGN.items() if kind in (None, each))
        raise Malformed(f"That file is not {foreign}, nor one that Bulkhead has exported.")


class ImportAnything(ImportRoute):
    @takes_a_file("import_file", Imported)
    def post(self, request: Request, campaign: str) -> Response:
        """Import a map, a character or an army list, as whichever it turns out to be."""
        return reply(self.bring_in(), 201)
