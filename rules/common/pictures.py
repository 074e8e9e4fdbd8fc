"""A picture under a map. The server keeps the file; the world says where it lies."""

import zlib
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.boards.map import Map
from rules.engine import (
    ALL_SEEING,
    Command,
    Entities,
    Entity,
    Id,
    Malformed,
    Mark,
    Need,
    Offer,
    Part,
    Play,
    Real,
    Ref,
    View,
    in_the_open,
)

Pixels = Annotated[int, Field(ge=1, le=10_000)]

PLACEMENT = ("width", "left", "top")
USUAL_WIDTH = 50


class Picture(Entity):
    kind = "picture"

    map: Annotated[Id, Ref("map")]
    file: Id
    pixels: tuple[Pixels, Pixels]
    left: Real = Field(default=0, ge=-10_000, le=10_000, title="Left edge, in metres")
    top: Real = Field(default=0, ge=-10_000, le=10_000, title="Top edge, in metres")
    width: float = Field(default=USUAL_WIDTH, ge=1, le=10_000, title="Width, in metres")
    stamp: Mark[str] = ""
    """A checksum that changes when the picture or its place does, without revealing either."""

    @property
    def height(self) -> float:
        return self.width * self.pixels[1] / self.pixels[0]

    @property
    def fingerprint(self) -> str:
        return checksum(self.file, self.left, self.top, self.width)


class PlacePicture(Command):
    """Lay an uploaded file under a map, in place of any other (GM). An upload sends this itself."""

    can_be_prepared = False

    type: Literal["place_picture"] = "place_picture"
    map: str
    file: Id
    pixels: tuple[Pixels, Pixels]

    def check(self, view: View) -> None:
        view.get(Map, self.map)
        view.require_gm("put a picture on the map")

    def run(self, play: Play) -> None:
        if old := picture_on(play.world, self.map):
            play.change(old, file=self.file, pixels=self.pixels)
        else:
            play.create(Picture, map=self.map, file=self.file, pixels=self.pixels)
        play.tell_edit("the map", f"{play.get(Map, self.map).name} gets a picture.", to=ALL_SEEING)


class EditPicture(Command):
    """Move or scale a map's picture, by its `left`, `top` and `width` in metres (GM)."""

    type: Literal["edit_picture"] = "edit_picture"
    picture: str
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        picture = view.get(Picture, self.picture)
        view.require_gm("move the picture")
        if not set(self.changes) <= set(PLACEMENT):
            raise Malformed("Only a picture's left, top and width can be changed.")
        picture.but(**self.changes)

    def run(self, play: Play) -> None:
        play.change(play.get(Picture, self.picture), **self.changes)
        play.tell_edit("the map", "The picture is adjusted.", to=ALL_SEEING)


class RemovePicture(Command):
    """Take the picture from under a map (GM)."""

    type: Literal["remove_picture"] = "remove_picture"
    picture: str

    def check(self, view: View) -> None:
        view.get(Picture, self.picture)
        view.require_gm("remove the picture")

    def run(self, play: Play) -> None:
        play.remove(play.get(Picture, self.picture))
        play.tell_edit("the map", "The picture is removed.", to=ALL_SEEING)


def checksum(*values: object) -> str:
    return f"{zlib.crc32(repr(values).encode()):08x}"


def picture_on(entities: Entities, map: str) -> Picture | None:
    return next((picture for picture in entities.all(Picture) if picture.map == map), None)


def _picture_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if isinstance(subject, Picture):
        changes = Need(field="changes", label="Left, top and width", type="object")
        edit = EditPicture(picture=subject.id, changes={"left": 0, "top": 0})
        yield Offer("Move or scale the picture", edit, (changes,), asks=True)
        yield removal(subject)


def removal(picture: Picture) -> Offer:
    return Offer("Remove the picture", RemovePicture(picture=picture.id))


PICTURES = Part(
    kinds=(Picture,),
    commands=(PlacePicture, EditPicture, RemovePicture),
    lenses={Picture: in_the_open(Picture)},
    offers=(_picture_offers,),
)
"""The part that lets a game's maps have pictures, which everyone sees."""
