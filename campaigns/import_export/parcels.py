"""One character, map or list as a file, with its pictures inside it."""

import base64
from contextlib import ExitStack
from typing import Literal, TypeGuard

from django.http import HttpResponse
from django.utils.text import slugify
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from campaigns.core.access import Access
from campaigns.core.games import systems
from campaigns.core.limits import TooLarge
from campaigns.import_export.embedded import LARGEST_REST, Embedded, picture_from_file
from campaigns.media import file_use, stored_files
from campaigns.media.file_use import SLOTS
from campaigns.play import store
from campaigns.play.perform import perform
from campaigns.web.file_routes import attachment, with_warnings
from campaigns.web.weight import require_light, weight
from rules.common.binder.links import name_of
from rules.common.parcels.parcel import MOST_PACKED, Packed, Unpack, unpackers
from rules.common.pictures import Picture
from rules.engine import (
    Id,
    Json,
    Line,
    Malformed,
    NotAllowed,
    NotFound,
    System,
    Value,
    View,
    plain_errors,
)

FORMAT = "bulkhead-parcel"
VERSION = 1
INSTEAD = "Export the whole campaign instead."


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
    named = {
        packed.data.get(SLOTS[packed.kind].field)
        for packed in command.entities
        if packed.kind in SLOTS
    }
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


def import_parcel(access: Access, parsed: Json, embedded: Embedded, kind: str | None) -> Imported:
    """Bring in an exported thing, as one command. With a `kind`, any other is refused."""
    view = importing_view(access)
    parcel = _parcel(parsed)
    unpacker = _unpacker_for(parcel, System.of(view), kind)
    unpacker.require_allowed(view)
    with plain_errors():
        command = unpacker.model_validate({"entities": parcel.entities, "rows": parcel.rows})
    # Nothing is decoded for a file that would be refused anyway.
    command.dry_run(view)
    warnings: list[str] = []
    with ExitStack() as kept:
        entities = [
            entity
            for packed in command.entities
            if (entity := _with_picture(access, packed, parcel, embedded, warnings, kept))
        ]
        return unpack(access, command.but(entities=entities), warnings)


def importing_view(access: Access) -> View:
    """The view of a seat that may bring things in at all. Ask before reading its file."""
    state = store.current(access.campaign)
    view = state.view(access.seat)
    if view.seat.is_spectator:
        raise NotAllowed("Spectators can watch and talk, but not import.")
    state.require_open()
    return view


def unpack(access: Access, command: Unpack, warnings: list[str]) -> Imported:
    arrival = command.dry_run(importing_view(access))
    entry = perform(access, command.as_json())
    id = next(event.about for event in entry.events if event.about)
    kind = command.main_thing(arrival).kind
    return Imported(id=id, kind=kind, warnings=[*warnings, *arrival.warnings])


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


def _with_picture(
    access: Access,
    packed: Packed,
    parcel: Parcel,
    embedded: Embedded,
    warnings: list[str],
    kept: ExitStack,
) -> Packed | None:
    """A picture is kept under a new name, so a file can never point at one already here."""
    slot = SLOTS.get(packed.kind)
    if slot is None or (old := packed.data.get(slot.field)) is None:
        return packed
    new = None
    if (value := parcel.pictures.get(str(old))) is None:
        warnings.append("The file names a picture that it does not hold. Upload that again.")
    else:
        new = kept.enter_context(picture_from_file(access, slot.use, embedded, value, warnings))
    if packed.kind != Picture.kind:
        return packed.but(data={**packed.data, slot.field: new and new[0]})
    return new and packed.but(data={**packed.data, slot.field: new[0], "pixels": [*new[1]]})
