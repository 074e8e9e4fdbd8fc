"""Reading an export, and refusing one that could not be played."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, TypeVar, cast

from pydantic import TypeAdapter

from campaigns.core import models
from campaigns.core.codes import new_id
from campaigns.core.games import systems, why_missing
from campaigns.core.limits import TooLarge
from campaigns.import_export.archives.layout import (
    ENTITIES,
    FORMAT,
    LOG,
    MANIFEST,
    ExportedEntry,
    Manifest,
)
from campaigns.import_export.archives.lines import Line, weighed_entities, weighed_entries
from campaigns.import_export.archives.storing import storing_campaign, with_seats, write_entries
from campaigns.import_export.archives.validation import require_sound_entry, require_sound_world
from campaigns.import_export.archives.zips import ExportZip
from campaigns.media import file_use, stored_files
from campaigns.play.rows import changes_from, stored_change
from campaigns.play.state import CampaignState
from campaigns.web.parsing import json_of, parse_json
from campaigns.web.upload_queue import turn_to_upload
from campaigns.web.weight import require_light, weight
from rules.engine import (
    MOST_ENTITIES,
    Change,
    Entity,
    Malformed,
    Refusal,
    Stored,
    System,
    UnreadableData,
    from_stored,
    plain_errors,
)

T = TypeVar("T")

STORED_FILE = re.compile(r"(\w+)/([A-Za-z0-9_-]{1,64})(\.\w+)")
NULL_CHARACTER = re.compile(rb"(?<!\\)(\\\\)*\\u0000")
STORED = TypeAdapter(Stored)


def import_campaign(host: models.Host, file: IO[bytes]) -> tuple[models.Campaign, list[str]]:
    """A new campaign with this host as its GM, and what was left out of it."""
    with turn_to_upload(f"host {host.pk}"):
        return _import(host, ExportZip(file))


def _import(host: models.Host, archive: ExportZip) -> tuple[models.Campaign, list[str]]:
    warnings: list[str] = []
    manifest = _manifest(archive, warnings)
    system = systems().get(manifest.system)
    if system is None:
        raise Malformed(why_missing(manifest.system))
    # Seats keep their ids, unless this server has them already.
    taken = models.Seat.objects.filter(id__in=[seat.id for seat in manifest.seats])
    renamed = {id: new_id() for id in taken.values_list("id", flat=True)}
    manifest = with_seats(manifest, renamed)

    entities, lines = [], weighed_entities(archive.lines(ENTITIES))
    for entity in _each(ENTITIES, lines, partial(_entity, system, renamed)):
        entities.append(entity)
        if len(entities) > MOST_ENTITIES:
            raise Refusal(f"A campaign can hold at most {MOST_ENTITIES:,} things.")

    with storing_campaign(host, manifest, system, entities) as (campaign, state):
        require_sound_world(state, entities)
        lines = weighed_entries(archive.lines(LOG), warnings)
        write_entries(state, _in_order(state, _each(LOG, lines, partial(_entry, state, renamed))))
        strays = _copy_files(archive, campaign.id)
    warnings += file_use.lost_among(state, file_use.in_use(state))
    warnings += [f"{name[:80]} is no part of a campaign, and was left out." for name in strays]
    return campaign, warnings


def _manifest(archive: ExportZip, warnings: list[str]) -> Manifest:
    with _reading(MANIFEST):
        contents = archive.read(MANIFEST)
        require_light("It", weight(contents))
        given = json_of(contents, warnings)
    if not isinstance(given, dict) or given.get("bulkhead") != "campaign":
        raise Malformed(f"The {MANIFEST} in that zip is not Bulkhead's.")
    if isinstance(format := given.get("format"), int) and format > FORMAT:
        raise Malformed(
            f"That export is in format {format}, and this version of "
            f"Bulkhead reads format {FORMAT}. Upgrade Bulkhead to open it."
        )
    with _reading(MANIFEST):
        return Manifest.model_validate(given)


def _each(name: str, lines: Iterable[Line], read: Callable[[object], T]) -> Iterator[T]:
    for number, line in lines:
        with _reading(f"Line {number} of {name}"):
            if NULL_CHARACTER.search(line):
                raise Malformed("It holds a null character.")
            item = read(parse_json(line, "It"))
        yield item


def _entity(system: System, renamed: Mapping[str, str], line: object) -> Entity:
    return with_seats(from_stored(system, STORED.validate_python(line)), renamed)


def _entry(state: CampaignState, renamed: Mapping[str, str], line: object) -> ExportedEntry:
    entry = with_seats(ExportedEntry.model_validate(line), renamed)
    require_sound_entry(state, entry)
    changes = changes_from(state.system, entry.changes)
    if not renamed:
        return entry
    pairs = ([each and with_seats(each, renamed) for each in (c.before, c.after)] for c in changes)
    return entry.but(changes=[stored_change(Change(*pair)) for pair in pairs])


def _in_order(state: CampaignState, entries: Iterator[ExportedEntry]) -> Iterator[ExportedEntry]:
    last = 0
    for entry in entries:
        if not last < entry.seq <= state.seq:
            raise Malformed(f"Entry {entry.seq} of {LOG} is out of order.")
        last = entry.seq
        yield entry


def _copy_files(archive: ExportZip, campaign: str) -> list[str]:
    """Returns the names of any files that are not pictures, sounds or the campaign itself."""
    strays = []
    for name in sorted(archive.members.keys() - {MANIFEST, ENTITIES, LOG}):
        parts = STORED_FILE.fullmatch(name)
        if parts and (parts[1], parts[3]) in stored_files.SUFFIXES.items():
            use = cast("stored_files.Use", parts[1])
            # A damaged one costs only itself, and is warned of if anything uses it.
            with suppress(Malformed, TooLarge), archive.open(name) as file:
                stored_files.restore(campaign, use, parts[2], file)
        else:
            strays.append(name)
    return strays[:20]


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        with plain_errors():
            yield
    except UnreadableData as error:
        raise Malformed(f"{place}: {error}") from error
    except Refusal as refusal:
        raise type(refusal)(f"{place}: {refusal}") from refusal
