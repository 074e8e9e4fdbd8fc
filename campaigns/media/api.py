"""The REST routes that take a file. Each stores it, and then gives a command."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from django.utils.text import slugify
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.media import sound_files, stored_files
from campaigns.media.quota import new_file, new_picture
from campaigns.play.perform import perform, preview
from campaigns.play.routes import CampaignRoute
from campaigns.play.shapes import EntryInfo
from campaigns.web.file_routes import TakesFile, takes_a_file
from campaigns.web.routes import reply
from campaigns.web.upload_queue import turn_to_upload
from rules.engine import LONGEST_NAME, Json, Malformed


class Upload(TakesFile, CampaignRoute):
    def store(self, use: stored_files.Use, command: Callable[[str, list[int]], Json]) -> Response:
        # Whoever may not give the command must not be able to make the server decode anything.
        preview(self.access, command("unread", [1, 1]))
        upload = self.upload()
        with (
            turn_to_upload(self.access.seat),
            new_picture(self.access, use, upload) as (name, size),
        ):
            entry = perform(self.access, command(name, list(size)))
        return self.entry_reply(entry, 201)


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


class StoredPortrait(BaseModel):
    portrait: str = Field(description="For the `portrait` of the command that saves the species.")


class PictureOfSpecies(TakesFile, CampaignRoute):
    @takes_a_file("upload_species_picture", StoredPortrait)
    def post(self, request: Request, campaign: str) -> Response:
        """Store a picture for a kind of creature, cropped square. It changes nothing yet (GM)."""
        self.seat_view().require_gm("give a creature a picture")
        self.state().require_open()
        upload = self.upload()
        with (
            turn_to_upload(self.access.seat),
            new_picture(self.access, "portraits", upload) as (name, _),
        ):
            return reply(StoredPortrait(portrait=name), 201)


class HandoutPicture(Upload):
    @takes_a_file("upload_handout_picture", EntryInfo)
    def post(self, request: Request, campaign: str, handout: str) -> Response:
        """Give a handout a PNG, JPEG or WebP picture (GM)."""
        edit: Json = {"type": "edit_handout", "handout": handout}
        return self.store("pictures", lambda name, _: {**edit, "changes": {"picture": name}})


class PlaceInPage(BaseModel):
    after_line: int | None = None


class PictureInPage(Upload):
    @extend_schema(
        parameters=[OpenApiParameter("after_line", int, description="By default, the last.")]
    )
    @takes_a_file("upload_page_picture", EntryInfo)
    def post(self, request: Request, campaign: str, page: str) -> Response:
        """Put a PNG, JPEG or WebP in a page (GM)."""
        add: Json = {"type": "add_page_picture", "page": page}
        add["after_line"] = self.query(PlaceInPage).after_line
        preview(self.access, {**add, "name": "picture", "file": "unread"})
        name = slugify(PurePath(self.upload().name or "").stem, allow_unicode=True)[:60]
        add["name"] = name or "picture"
        return self.store("pictures", lambda file, _: {**add, "file": file})


class ShownPicture(Upload):
    @extend_schema(
        parameters=[OpenApiParameter("seat", str, many=True, description="By default, everyone.")]
    )
    @takes_a_file("upload_picture_to_show", EntryInfo)
    def post(self, request: Request, campaign: str) -> Response:
        """Show a PNG, JPEG or WebP full screen. It becomes a handout (GM)."""
        if unknown := sorted(request.query_params.keys() - {"seat"}):
            # Passing over a misspelt name would show the picture to everyone.
            raise Malformed(f"This takes “seat”, once for each, and not “{unknown[0][:40]}”.")
        show: Json = {"type": "show", "seats": [*request.query_params.getlist("seat")] or None}
        return self.store("pictures", lambda name, _: {**show, "picture": name})


class ScenePicture(Upload):
    @takes_a_file("upload_scene_picture", EntryInfo)
    def post(self, request: Request, campaign: str) -> Response:
        """Give the scene a PNG, JPEG or WebP picture (GM)."""
        return self.store("pictures", lambda name, _: {"type": "edit_scene", "picture": name})


class Sound(TakesFile, CampaignRoute):
    @takes_a_file("upload_sound", EntryInfo)
    def post(self, request: Request, campaign: str) -> Response:
        """Put an MP3, Ogg, M4A or WAV of at most 30 MB on the sound board, as a recording (GM)."""
        add: Json = {"type": "add_recording", "name": "Sound", "file": "unread", "seconds": 1}
        preview(self.access, add)
        upload = self.upload()
        name = PurePath(upload.name or "").stem[:LONGEST_NAME].strip() or add["name"]
        with (
            turn_to_upload(self.access.seat),
            new_file(self.access, "sounds", partial(sound_files.write, upload)) as (file, seconds),
        ):
            entry = perform(self.access, {**add, "name": name, "file": file, "seconds": seconds})
        return self.entry_reply(entry, 201)
