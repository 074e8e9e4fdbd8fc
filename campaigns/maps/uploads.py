"""The REST routes that take a picture or a map. Each reads the file, and then gives a command."""

from collections.abc import Callable

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.base import CampaignRoute, reply
from campaigns.files.importing import ImportRoute
from campaigns.files.routes import TakesFile, takes_a_file
from campaigns.files.turns import turn_to_upload
from campaigns.maps import pictures
from campaigns.maps.api import MapInfo, map_info
from campaigns.maps.quota import new_picture
from campaigns.play.perform import perform, preview
from campaigns.play.shapes import EntryInfo
from rules.boards.map import Map
from rules.engine import Json


class Upload(TakesFile, CampaignRoute):
    def store(self, use: pictures.Use, command: Callable[[str, list[int]], Json]) -> Response:
        # Whoever may not give the command must not be able to make the server decode anything.
        preview(self.access, command("unread", [1, 1]))
        upload = self.upload()
        with (
            turn_to_upload(self.access.seat),
            new_picture(self.access, use, upload) as (name, size),
        ):
            entry = perform(self.access, command(name, list(size)))
        table = self.table()
        return reply(EntryInfo.of(table, entry, table.seat(self.access.seat)), 201)


class MapPicture(Upload):
    @takes_a_file("upload_map_picture", EntryInfo)
    def post(self, request: Request, campaign: str, map: str) -> Response:
        """Lay a PNG, JPEG or WebP under a map, scaled to at most 4,096 pixels a side (GM)."""
        place: Json = {"type": "place_picture", "map": map}
        return self.store("pictures", lambda name, size: {**place, "file": name, "pixels": [*size]})


class Portrait(Upload):
    @takes_a_file("upload_portrait", EntryInfo)
    def post(self, request: Request, campaign: str, character: str) -> Response:
        """Give a character a portrait, which is cropped square."""
        edit: Json = {"type": "edit_character", "character": character}
        return self.store("portraits", lambda name, _: {**edit, "changes": {"portrait": name}})


class ImportedMap(MapInfo):
    warnings: list[str] = Field(description="What to check, and what was not carried over.")


class MapImport(ImportRoute):
    @takes_a_file("import_map", ImportedMap)
    def post(self, request: Request, campaign: str) -> Response:
        """Add a map from Universal VTT, Foundry, Watabou or another campaign (GM)."""
        imported, view = self.bring_in(Map.kind), self.seat_view()
        info = map_info(view, view.get(Map, imported.id))
        return reply(ImportedMap(**vars(info), warnings=imported.warnings), 201)
