"""Writing an export."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaigns import models
from campaigns.access import Access
from campaigns.exports.layout import ENTITIES, LOG, MANIFEST, ExportedEntry, ExportedSeat, Manifest
from campaigns.maps import pictures
from campaigns.play import log, store
from campaigns.play.rows import stored_change
from campaigns.play.table import Table
from rules.common.sides.consent import require_right
from rules.engine import storage
from rules.engine.entity import Entity
from rules.engine.refusals import Refusal
from rules.engine.seat import Seat

ATTEMPTS = 3


def export(access: Access) -> tuple[str, bytes]:
    """The campaign's name, and its zip. Play goes on while it is written."""
    for _ in range(ATTEMPTS):
        table = in_full(access, "export the campaign")
        contents = _zipped(table, access.seat)
        if not log.amended_since(table):
            return table.name, contents
    raise Refusal("The log keeps changing under the export. Try again in a quieter moment.")


def in_full(access: Access, deed: str) -> Table:
    """The table, for a seat that may take all of it away."""
    table = store.current(access.campaign)
    require_right(table.view(access.seat), "look", deed)
    return table


def may_take(seat: str, entity: Entity) -> bool:
    return not isinstance(entity, Seat) and entity.confided_to in (None, seat)


def _zipped(table: Table, seat: str) -> bytes:
    entities = (storage.store(entity) for entity in table.world if may_take(seat, entity))
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, _manifest(table).model_dump_json(indent=2))
        _write(archive, ENTITIES, (json.dumps(each, ensure_ascii=False) for each in entities))
        entries = _entries(table, seat)
        _write(archive, LOG, (each.model_dump_json(exclude_defaults=True) for each in entries))
        for use, name in pictures.all_of(table.id):
            path = pictures.path_of(table.id, use, name)
            archive.write(path, f"{use}/{path.name}", zipfile.ZIP_STORED)
    return contents.getvalue()


def _write(archive: zipfile.ZipFile, name: str, lines: Iterable[str]) -> None:
    with archive.open(name, "w", force_zip64=True) as file:
        for line in lines:
            file.write(f"{line}\n".encode())


def _manifest(table: Table) -> Manifest:
    rows = models.Seat.objects.filter(campaign=table.id, id__in=table.names).order_by("created")
    seats = tuple(ExportedSeat.model_validate(row, from_attributes=True) for row in rows)
    return Manifest(name=table.name, system=table.system.slug, seq=table.seq, seats=seats)


def _entries(table: Table, seat: str) -> Iterator[ExportedEntry]:
    for past in log.with_changes(table):
        entry = past.entry
        events = tuple(
            event
            for event in entry.events
            if not event.audience.in_confidence or seat in event.audience.seats
        )
        changes = tuple(stored_change(each) for each in past.changes if may_take(seat, each.entity))
        # Even an empty entry would tell who whispered, and when.
        if events or changes or not (entry.events or past.changes):
            yield ExportedEntry(**vars(replace(entry, events=events)), changes=changes)
