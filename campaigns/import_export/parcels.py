"""One thing, such as a character, a map or a page, as a file, with its pictures inside it."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Final, Literal, TypeGuard

from django.http import HttpResponse
from django.utils.text import slugify
from pydantic import ValidationError
from pydantic_core import to_json

from campaigns.core.access import Access
from campaigns.core.games import systems
from campaigns.core.limits import TooLarge
from campaigns.import_export.importers.embedded import LARGEST_REST, PIECE
from campaigns.import_export.importers.reading import PictureFile, Piece, Reading, Source
from campaigns.media import file_use, stored_files
from campaigns.media.file_use import SLOTS, File
from campaigns.play import store
from campaigns.play.state import CampaignState
from campaigns.web.file_routes import attachment, with_warnings
from campaigns.web.weight import require_light, weight
from rules.common.parcels.parcel import MOST_PACKED, Packed, Subject, Unpack, subject_of, unpackers
from rules.engine import (
    LONGEST_TEXT,
    Id,
    Json,
    Line,
    Malformed,
    NotFound,
    System,
    Value,
    View,
    plain_errors,
)

FORMAT: Final = "bulkhead-parcel"
VERSION = 1
MOST_IN_PICTURES = 75_000_000
"""In bytes. A download is made in memory, and is there three times as it is sent."""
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


@dataclass(frozen=True)
class Packing:
    """One thing, packed from a seat's view. Its pictures are still in the campaign's folder."""

    subject: Subject
    unpacker: type[Unpack]
    parcel: Parcel
    files: list[File]
    warnings: list[str]


def export_parcel(access: Access, id: str, kind: str | None = None) -> HttpResponse:
    """The file of one thing, which holds no more than the seat's view does."""
    packing = pack(store.current(access.campaign), access.seat, id, kind)
    response = parcel_file(packing.subject, packing.parcel, access.campaign, packing.files)
    return with_warnings(response, packing.warnings)


def pack(state: CampaignState, seat: str, id: str, kind: str | None = None) -> Packing:
    view = state.view(seat)
    unpacker, subject = subject_of(view, id)
    if kind not in (None, subject.kind):
        raise NotFound("There is no such thing to export.")
    try:
        command = unpacker.pack(view, id)
    except ValidationError:
        raise TooLarge(f"A file can hold at most {MOST_PACKED:,} things. {INSTEAD}") from None
    require_light(f"That {unpacker.holds}", weight(to_json(command.entities)), advice=INSTEAD)
    named = _pictures_named_in(command)
    files = {file: user for file, user in file_use.in_use(state).items() if file[1] in named}
    parcel = Parcel(
        format=FORMAT,
        version=VERSION,
        game=state.system.slug,
        holds=unpacker.holds,
        entities=command.entities,
        rows=command.model_dump(include={"rows"})["rows"],
    )
    whole = [file for file in files if stored_files.is_whole(state.id, *file)]
    _require_portable(parcel, [stored_files.path_of(state.id, *f).stat().st_size for f in whole])
    return Packing(subject, unpacker, parcel, whole, file_use.lost_among(state, files))


def _require_portable(parcel: Parcel, pictures: list[int]) -> None:
    """Whatever is packed can be downloaded, and that file imported."""
    # An import parses the pictures that are no longer than a text along with the rest.
    encoded = (size * 4 // 3 + 100 for size in pictures)
    parsed = len(to_json(parcel)) + sum(size for size in encoded if size < LONGEST_TEXT + 200)
    if sum(pictures) > MOST_IN_PICTURES or parsed > LARGEST_REST - PIECE * 2:
        raise TooLarge(
            f"That {parcel.holds} has too many pictures for one file, which holds at most "
            f"{MOST_IN_PICTURES // 10**6} MB of them. Take what is under it a part at a time."
        )


def parcel_file(subject: Subject, parcel: Parcel, folder: str, files: list[File]) -> HttpResponse:
    """The download, with these files from a folder of uploads inside it."""
    pictures = {
        name: base64.b64encode(stored_files.path_of(folder, use, name).read_bytes()).decode()
        for use, name in files
    }
    name = slugify(subject.name, allow_unicode=True) or subject.kind
    # It is indented for people to read, unless that alone would make it too large to import.
    is_small = len(to_json(parcel, indent=1)) + LONGEST_TEXT * len(files) < LARGEST_REST // 2
    contents = to_json(parcel.but(pictures=pictures), indent=1 if is_small else None)
    return attachment(f"{name}.{subject.kind}.json", "application/json", contents)


def is_parcel(parsed: object) -> TypeGuard[Json]:
    return isinstance(parsed, dict) and parsed.get("format") == FORMAT


def read_parcel(parsed: Json, source: Source) -> Reading:
    parcel = _parcel(parsed)
    pictures = {
        name: PictureFile(partial(source.embedded.picture, value))
        for name, value in parcel.pictures.items()
    }
    return reading_of(parcel, pictures, source.view, source.kind)


def reading_of(
    parcel: Parcel, pictures: Mapping[str, PictureFile], view: View, kind: str | None = None
) -> Reading:
    unpacker = unpacker_for(parcel.holds, parcel.game, System.of(view))
    if kind not in (None, unpacker.kinds[0].kind):
        raise Malformed(f"That file holds one {unpacker.holds}, and no {kind}.")
    unpacker.require_allowed(view)
    with plain_errors():
        command = unpacker.model_validate({"entities": parcel.entities, "rows": parcel.rows})
    lacks = _pictures_named_in(command) - pictures.keys()
    return Reading([Piece(command, pictures)], [LACKS_A_PICTURE] if lacks else [])


def unpacker_for(holds: str, game: str, system: System) -> type[Unpack]:
    """The command by which one game takes what another has packed, or a refusal."""
    unpacker = next((each for each in unpackers(system) if each.holds == holds), None)
    origin = systems().get(game)
    is_shared = unpacker and origin and unpacker in unpackers(origin)
    if unpacker and is_shared and (game == system.slug or not unpacker.stays_in_its_game):
        return unpacker
    title = origin.title if origin else game
    raise Malformed(f"That {holds} is from {title}, and {system.title} cannot use it.")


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
