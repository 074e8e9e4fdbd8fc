"""One character, map or list as a file, with its pictures inside it."""

import base64
from functools import partial
from typing import Literal, TypeGuard

from django.http import HttpResponse
from django.utils.text import slugify
from pydantic import ValidationError
from pydantic_core import to_json

from campaigns.core.access import Access
from campaigns.core.games import systems
from campaigns.core.limits import TooLarge
from campaigns.import_export.embedded import LARGEST_REST
from campaigns.import_export.reading import PictureFile, Piece, Reading, Source
from campaigns.media import file_use, stored_files
from campaigns.media.file_use import SLOTS
from campaigns.play import store
from campaigns.web.file_routes import attachment, with_warnings
from campaigns.web.weight import require_light, weight
from rules.common.binder.links import name_of
from rules.common.parcels.parcel import MOST_PACKED, Packed, Unpack, unpackers
from rules.engine import (
    Id,
    Json,
    Line,
    Malformed,
    NotFound,
    System,
    Value,
    plain_errors,
)

FORMAT = "bulkhead-parcel"
VERSION = 1
INSTEAD = "Export the whole campaign instead."
LACKS_A_PICTURE = "The file names a picture that it does not hold. Upload that again."


class Parcel(Value):
    format: Literal["bulkhead-parcel"]
    version: int
    game: Id
    holds: Line
    entities: tuple[Packed, ...]
    rows: Json = {}
    pictures: dict[str, str] = {}


def export_parcel(access: Access, id: str, kind: str | None = None) -> HttpResponse:
    """The file of one thing, which holds no more than the seat's view does."""
    state = store.current(access.campaign)
    view = state.view(access.seat)
    thing = view.anything(id)
    unpacker = next(
        (each for each in unpackers(state.system) if type(thing) is each.kinds[0]), None
    )
    if unpacker is None or kind not in (None, thing.kind):
        raise NotFound("There is no such thing to export.")
    try:
        command = unpacker.pack(view, id)
    except ValidationError:
        raise TooLarge(f"A file can hold at most {MOST_PACKED:,} things. {INSTEAD}") from None
    require_light(f"That {unpacker.holds}", weight(to_json(command.entities)), advice=INSTEAD)
    named = _pictures_named_in(command)
    files = {file: user for file, user in file_use.in_use(state).items() if file[1] in named}
    parcel = {
        "format": FORMAT,
        "version": VERSION,
        "game": state.system.slug,
        "holds": unpacker.holds,
        **command.model_dump(mode="json", include={"entities", "rows"}),
        "pictures": {
            name: base64.b64encode(stored_files.path_of(state.id, use, name).read_bytes()).decode()
            for use, name in files
            if stored_files.is_whole(state.id, use, name)
        },
    }
    name = slugify(name_of(thing), allow_unicode=True) or thing.kind
    response = attachment(f"{name}.{thing.kind}.json", "application/json", _written(parcel))
    return with_warnings(response, file_use.lost_among(state, files))


def is_parcel(parsed: object) -> TypeGuard[Json]:
    return isinstance(parsed, dict) and parsed.get("format") == FORMAT


def read_parcel(parsed: Json, source: Source) -> Reading:
    parcel = _parcel(parsed)
    unpacker = _unpacker_for(parcel, System.of(source.view), source.kind)
    unpacker.require_allowed(source.view)
    with plain_errors():
        command = unpacker.model_validate({"entities": parcel.entities, "rows": parcel.rows})
    pictures = {
        name: PictureFile(partial(source.embedded.picture, value))
        for name, value in parcel.pictures.items()
    }
    lacks = _pictures_named_in(command) - pictures.keys()
    return Reading([Piece(command, pictures)], [LACKS_A_PICTURE] if lacks else [])


def _pictures_named_in(command: Unpack) -> set[str]:
    held = (
        each.data.get(SLOTS[each.kind].field) for each in command.entities if each.kind in SLOTS
    )
    return {str(name) for name in held if name is not None}


def _parcel(parsed: Json) -> Parcel:
    version = parsed.get("version")
    if isinstance(version, int) and version != VERSION:
        raise Malformed(
            f"That file is in format {version}, and this version of Bulkhead reads format "
            f"{VERSION}. Upgrade Bulkhead to open it."
        )
    require_light("That file", weight(to_json(parsed.get("entities"))))
    with plain_errors():
        return Parcel.model_validate(parsed)


def _unpacker_for(parcel: Parcel, system: System, kind: str | None) -> type[Unpack]:
    unpacker = next((each for each in unpackers(system) if each.holds == parcel.holds), None)
    origin = systems().get(parcel.game)
    if unpacker is None or origin is None or unpacker not in unpackers(origin):
        game = origin.title if origin else parcel.game
        raise Malformed(f"That {parcel.holds} is from {game}, and {system.title} cannot use it.")
    if kind not in (None, unpacker.kinds[0].kind):
        raise Malformed(f"That file holds one {unpacker.holds}, and no {kind}.")
    return unpacker


def _written(parcel: dict[str, object]) -> bytes:
    """Indented for people to read, unless that alone would make it too large to import."""
    is_small = len(to_json({**parcel, "pictures": {}}, indent=1)) < LARGEST_REST // 2
    return to_json(parcel, indent=1 if is_small else None)
