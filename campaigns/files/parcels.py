"""One character, map or list as a file, with its pictures inside it."""

import base64
import io
import json
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, Literal, cast

from django.http import HttpResponse
from django.utils.text import slugify
from pydantic import BaseModel, Field

from campaigns.access import Access
from campaigns.files.routes import attachment
from campaigns.maps import pictures
from campaigns.play import store
from campaigns.play.perform import perform
from rules.common.characters.character import Character
from rules.common.parcels.parcel import Packed, Unpack, unpackers
from rules.common.pictures import Picture
from rules.engine.discovery import systems
from rules.engine.entity import Json
from rules.engine.refusals import Malformed, NotAllowed, NotFound, plain_errors
from rules.engine.system import System
from rules.engine.values import Id, Line, Value
from rules.engine.view import View

FORMAT = "bulkhead-parcel"
VERSION = 1

PICTURE_FIELDS: dict[str, tuple[str, pictures.Use]] = {
    Character.kind: ("portrait", "portraits"),
    Picture.kind: ("file", "pictures"),
}


class Parcel(Value):
    format: Literal["bulkhead-parcel"]
    version: int
    game: Id
    holds: Line
    entities: tuple[Packed, ...]
    rows: Json = {}
    pictures: dict[str, str] = {}


class Imported(BaseModel):
    id: str
    kind: str = Field(description="What was made, such as `map`.")
    warnings: list[str] = Field(description="What to check, and what was not carried over.")


def exported(access: Access, id: str, kind: str | None = None) -> HttpResponse:
    """The file of one thing, which holds no more than the seat's view does."""
    view = store.current(access.campaign).view(access.seat)
    thing = view.anything(id)
    sort = next((each for each in unpackers(view.system) if type(thing) is each.kinds[0]), None)
    if sort is None or kind not in (None, thing.kind):
        raise NotFound("There is no such thing to export.")
    command = sort.packing(view, id)
    parcel = {
        "format": FORMAT,
        "version": VERSION,
        "game": view.system.slug,
        "holds": sort.holds,
        **command.model_dump(mode="json", exclude={"type"}),
        "pictures": dict(_embedded(access.campaign, command)),
    }
    name = slugify(vars(thing)["name"], allow_unicode=True) or thing.kind
    text = json.dumps(parcel, ensure_ascii=False, indent=1)
    return attachment(f"{name}.{thing.kind}.json", "application/json", text)


def is_ours(parsed: object) -> bool:
    return isinstance(parsed, dict) and parsed.get("format") == FORMAT


def import_ours(access: Access, parsed: object, kind: str | None = None) -> Imported:
    """Bring in an exported thing, as one command. With a `kind`, any other is refused."""
    view = importer(access)
    parcel = _parcel(parsed)
    sort = _sort_of(parcel, view.system, kind)
    sort.permit(view)
    with plain_errors():
        command = sort.model_validate({"entities": parcel.entities, "rows": parcel.rows})
    # Nothing is decoded for a file that would be refused anyway.
    command.rehearsed(view)
    warnings: list[str] = []
    with ExitStack() as unless_imported:
        entities = [
            entity
            for packed in command.entities
            if (entity := _with_picture(access, packed, parcel, warnings, unless_imported))
        ]
        imported = unpack(access, command.but(entities=entities), warnings)
        unless_imported.pop_all()
    return imported


def importer(access: Access) -> View:
    """The view of a seat that may bring things in at all. Ask before reading its file."""
    table = store.current(access.campaign)
    view = table.view(access.seat)
    if view.seat.is_spectator:
        raise NotAllowed("Spectators can watch and talk, but not import.")
    table.require_open()
    return view


def unpack(access: Access, command: Unpack, warnings: list[str]) -> Imported:
    arrival = command.rehearsed(importer(access))
    entry = perform(access, command.as_json())
    id = next(event.about for event in entry.events if event.about)
    return Imported(id=id, kind=command.kinds[0].kind, warnings=[*warnings, *arrival.warnings])


def _parcel(parsed: object) -> Parcel:
    version = cast("dict[str, Any]", parsed).get("version")
    if isinstance(version, int) and version != VERSION:
        raise Malformed(
            f"That file is in format {version}, and this version of Bulkhead reads format "
            f"{VERSION}. Upgrade Bulkhead to open it."
        )
    with plain_errors():
        return Parcel.model_validate(parsed)


def _sort_of(parcel: Parcel, system: System, kind: str | None) -> type[Unpack]:
    sort = next((each for each in unpackers(system) if each.holds == parcel.holds), None)
    origin = systems().get(parcel.game)
    if sort is None or origin is None or sort not in unpackers(origin):
        game = origin.title if origin else parcel.game
        raise Malformed(f"That {parcel.holds} is from {game}, and {system.title} cannot use it.")
    if kind not in (None, sort.kinds[0].kind):
        raise Malformed(f"That file holds one {sort.holds}, and no {kind}.")
    return sort


def _embedded(campaign: str, command: Unpack) -> Iterator[tuple[str, str]]:
    for packed in command.entities:
        if packed.kind in PICTURE_FIELDS:
            field, use = PICTURE_FIELDS[packed.kind]
            name = packed.data.get(field)
            if isinstance(name, str) and pictures.path_of(campaign, use, name).exists():
                yield name, base64.b64encode(pictures.contents(campaign, use, name)).decode()


def _with_picture(
    access: Access, packed: Packed, parcel: Parcel, warnings: list[str], undoing: ExitStack
) -> Packed | None:
    """A picture is kept under a new name, so a file can never point at one already here."""
    if packed.kind not in PICTURE_FIELDS:
        return packed
    field, use = PICTURE_FIELDS[packed.kind]
    if (old := packed.data.get(field)) is None:
        return packed
    is_map = packed.kind == Picture.kind
    if old not in parcel.pictures:
        warnings.append("The file names a picture that it does not hold. Upload that again.")
        return None if is_map else packed.but(data={**packed.data, field: None})
    try:
        contents = base64.b64decode(parcel.pictures[str(old)])
    except ValueError as error:
        raise Malformed("The picture in that file is damaged or cut short.") from error
    name, size = pictures.keep(access.campaign, use, io.BytesIO(contents))
    undoing.callback(pictures.path_of(access.campaign, use, name).unlink)
    return packed.but(data={**packed.data, field: name, **({"pixels": [*size]} if is_map else {})})
