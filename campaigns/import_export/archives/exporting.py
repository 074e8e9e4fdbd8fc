"""Writing an export."""

import json
import os
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import IO

from campaigns.core import models
from campaigns.core.access import Access
from campaigns.core.limits import TooLarge
from campaigns.import_export.archives.layout import (
    ENTITIES,
    LOG,
    MANIFEST,
    ExportedEntry,
    ExportedSeat,
    Manifest,
)
from campaigns.import_export.archives.lines import Line, weighed_entities, weighed_entries
from campaigns.import_export.archives.zips import unpacks_within_limit
from campaigns.media import file_use, stored_files
from campaigns.play import log, store
from campaigns.play.rows import stored_change
from campaigns.play.state import CampaignState
from campaigns.web.downloads import Download
from campaigns.web.file_routes import with_warnings
from rules.common.sides.consent import require_right
from rules.engine import Entity, Refusal, Seat, to_stored

ATTEMPTS = 3
MOST_REPLACED = 20
MOST_REPLACED_BYTES = 30_000_000


def export_campaign(access: Access) -> Download:
    """Play goes on while the zip is written, so it starts again if the log is amended meanwhile."""
    for _ in range(ATTEMPTS):
        state = state_for_export(access, "export the campaign")
        with ExitStack() as unless_given:
            file = unless_given.enter_context(tempfile.TemporaryFile())
            warnings = _pack(state, access.seat, file)
            if not log.amended_since(state):
                unless_given.pop_all()
                name = f"{state.name.replace('/', '-')}.bulkhead.zip"
                download = Download(
                    file, as_attachment=True, filename=name, content_type="application/zip"
                )
                return with_warnings(download, warnings)
    raise Refusal("The log keeps changing under the export. Try again in a quieter moment.")


def state_for_export(access: Access, action: str) -> CampaignState:
    """The campaign's state, if this seat may see all of it."""
    state = store.current(access.campaign)
    require_right(state.view(access.seat), "look", action)
    return state


def may_take(seat: str, entity: Entity) -> bool:
    return not isinstance(entity, Seat) and entity.confided_to in (None, seat)


def _pack(state: CampaignState, seat: str, file: IO[bytes]) -> list[str]:
    """Write the zip. If import would refuse it as a zip bomb, write it again uncompressed."""
    for compression in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED):
        file.seek(0)
        file.truncate()
        with zipfile.ZipFile(file, "w", compression) as archive:
            warnings = _fill(archive, state, seat)
        if unpacks_within_limit(archive, file.seek(0, os.SEEK_END)):
            break
    return warnings


def _fill(archive: zipfile.ZipFile, state: CampaignState, seat: str) -> list[str]:
    last = 1

    def entries() -> Iterator[str]:
        nonlocal last
        for entry in _entries(state, seat):
            last = entry.seq
            yield entry.model_dump_json(exclude_defaults=True)

    stored = (to_stored(entity) for entity in state.world if may_take(seat, entity))
    entities = (json.dumps(each, ensure_ascii=False) for each in stored)
    used = file_use.in_use(state)
    warnings = file_use.lost_among(state, used)
    try:
        _write(archive, ENTITIES, weighed_entities(_numbered(entities)))
        _write(archive, LOG, weighed_entries(_numbered(entries()), warnings))
    except TooLarge as refusal:
        raise Refusal(f"An export could not be imported again. {refusal} Use a backup.") from None
    # The campaign's own `seq` would tell when others last whispered.
    archive.writestr(MANIFEST, _manifest(state, last).model_dump_json(indent=2))
    whole = (file for file in used if stored_files.is_whole(state.id, *file))
    for use, name in (*whole, *_worth_keeping(state)):
        path = stored_files.path_of(state.id, use, name)
        archive.write(path, f"{use}/{path.name}", zipfile.ZIP_STORED)
    return warnings


def _worth_keeping(state: CampaignState) -> list[file_use.File]:
    """The last few files that were replaced, so that an undo still finds them afterwards."""
    kept: list[file_use.File] = []
    room = MOST_REPLACED_BYTES
    for file in file_use.lately_replaced(state):
        if len(kept) < MOST_REPLACED and stored_files.is_whole(state.id, *file):
            size = stored_files.path_of(state.id, *file).stat().st_size
            if size <= room:
                kept.append(file)
                room -= size
    return kept


def _numbered(lines: Iterable[str]) -> Iterator[Line]:
    return enumerate((f"{line}\n".encode() for line in lines), 1)


def _write(archive: zipfile.ZipFile, name: str, lines: Iterable[Line]) -> None:
    with archive.open(name, "w", force_zip64=True) as file:
        file.writelines(line for _, line in lines)


def _manifest(state: CampaignState, seq: int) -> Manifest:
    rows = models.Seat.objects.filter(campaign=state.id, id__in=state.names).order_by("created")
    seats = tuple(ExportedSeat.model_validate(row, from_attributes=True) for row in rows)
    return Manifest(name=state.name, system=state.system.slug, seq=seq, seats=seats)


def _entries(state: CampaignState, seat: str) -> Iterator[ExportedEntry]:
    for past in log.with_changes(state):
        entry = past.entry
        events = tuple(
            event
            for event in entry.events
            if not event.audience.in_confidence or seat in event.audience.seats
        )
        changes = tuple(stored_change(each) for each in past.changes if may_take(seat, each.entity))
        # Even an empty entry would tell who whispered, and when.
        if events or changes or (entry.seat == seat and not (entry.events or past.changes)):
            yield ExportedEntry(**vars(replace(entry, events=events)), changes=changes)
