"""Storing an imported or copied campaign, in batches so that other campaigns are not held up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.utils import timezone
from pydantic_core import to_json

from campaigns.core.models import Campaign, Host, Seat
from campaigns.core.names import TakenNames
from campaigns.import_export.archives.layout import ExportedEntry, Manifest
from campaigns.play import lifecycle, queries
from campaigns.play.rows import stored_change
from campaigns.play.state import CampaignState, seat_from
from campaigns.storage.database import transacting
from rules.common.ids import with_ids
from rules.engine import Change, Entity, Entry, System, Value, World

T = TypeVar("T")
V = TypeVar("V", bound=Value)

BATCH = 200
LARGEST_BATCH = 500_000
"""In bytes of JSON, since one entry may hold a whole map."""


@contextmanager
def storing_campaign(
    host: Host, manifest: Manifest, system: System, entities: Sequence[Entity]
) -> Iterator[tuple[Campaign, CampaignState]]:
    """Until the block ends without an error, the campaign counts as deleted and its `seq` is 0.

    So nobody sees half of one, and what a crash leaves behind is purged in due course.
    """
    campaign = Campaign(host=host, name=manifest.name, system=system.slug, deleted=timezone.now())
    seats = [Seat(campaign=campaign, **dict(seat)) for seat in manifest.seats]
    next(seat for seat in seats if seat.role == "gm" and not seat.removed).host = host
    taken = TakenNames()
    for seat in seats:
        if not seat.removed:
            seat.name = taken.take(seat.name)
    world = World([*entities, *(seat_from(seat) for seat in seats if not seat.removed)])
    names = {seat.id: seat.name for seat in seats}
    with transacting():
        lifecycle.save_rows(campaign, seats)
    try:
        state = CampaignState(
            campaign.id, manifest.seq, campaign.name, False, False, system, world, names
        )
        yield campaign, state
        for batch in _batches(stored_change(Change(None, entity)) for entity in entities):
            with transacting():
                queries.write_entities(campaign.id, batch)
        campaign.seq, campaign.deleted = manifest.seq, None
        with transacting():
            campaign.save()
    except BaseException:
        lifecycle.purge(campaign)
        raise


def write_entries(state: CampaignState, entries: Iterable[ExportedEntry]) -> None:
    """Store old log entries, and mark them as seen by every seat."""
    for batch in _batches(entries):
        with transacting(state.id):
            Seat.objects.filter(campaign=state.id).update(seen=batch[-1].seq)
            for each in batch:
                fields = dict(each)
                changes = fields.pop("changes")
                queries.write_entry(state.id, Entry(**fields), changes, None, "")


def with_seats(value: V, renamed: Mapping[str, str]) -> V:
    """With new ids for some seats, also where one is part of another id, such as `desk-SEAT`."""

    def new_id(id: str, kind: str | None) -> str:
        return "-".join(renamed.get(part, part) for part in id.split("-"))

    return with_ids(value, new_id) if renamed else value


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += len(to_json(item))
        if len(batch) == BATCH or size > LARGEST_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
