"""Saving one thing of a campaign to its host's library."""

from dataclasses import dataclass
from typing import Literal

from django.utils import timezone

from campaigns.core.access import Access
from campaigns.core.codes import digest
from campaigns.core.limits import COMMANDS, TooLarge
from campaigns.core.models import Host
from campaigns.core.names import TakenNames
from campaigns.import_export.parcels import Packing, pack
from campaigns.library import items, removing
from campaigns.library.models import Item
from campaigns.media import stored_files
from campaigns.play import store
from campaigns.play.state import CampaignState
from campaigns.storage.database import transacting
from campaigns.web.upload_queue import turn_to_upload
from rules.common.names import name_of
from rules.engine import Conflict, View

MOST_ITEMS = 2_000
MOST_BYTES = 1_000_000_000

IfTaken = Literal["refuse", "replace", "keep_both"]


@dataclass(frozen=True)
class Saved:
    item: Item
    warnings: list[str]
    replaced: Item | None = None
    unchanged: bool = False


def save(host: Host, access: Access, thing: str, if_taken: IfTaken = "refuse") -> Saved:
    """Saving a thing again updates its item. `if_taken` is for another thing with its name."""
    COMMANDS.spend(access.seat)
    with turn_to_upload(access.seat):
        state = store.current(access.campaign)
        packing = pack(state, access.seat, thing)
        item = _item_for(host, state, state.view(access.seat), packing)
        earlier = _item_to_replace(item, if_taken)
        if earlier and _is_the_same(earlier, item, packing):
            return Saved(earlier, packing.warnings, unchanged=True)
        _require_room(item)
        _copy_pictures(state.id, packing, item)
        with transacting():
            if earlier:
                earlier.removed, earlier.replaced = timezone.now(), True
                earlier.save(update_fields=["removed", "replaced"])
            items.set_name(item, earlier.name if earlier else items.unused_name(item))
            item.save(force_insert=True)
    return Saved(item, packing.warnings, earlier)


def _item_for(host: Host, state: CampaignState, view: View, packing: Packing) -> Item:
    subject, unpacker = packing.subject, packing.unpacker
    summary, parcel = unpacker.summary(view, subject.id), packing.parcel.model_dump_json()
    inside = dict.fromkeys(map(name_of, unpacker.gather(view, subject.id)))
    words = items.searchable(
        [subject.name, unpacker.holds, summary, state.name, state.system.title, *inside]
    )
    pictures = sum(stored_files.path_of(state.id, *file).stat().st_size for file in packing.files)
    return Item(
        host=host,
        name=subject.name,
        holds=unpacker.holds,
        kind=subject.kind,
        game=state.system.slug,
        summary=summary,
        portrait=next((name for use, name in packing.files if use == "portraits"), ""),
        origin=state.name,
        source=digest(f"{state.id} {subject.id} {subject.name}"),
        size=len(parcel.encode()) + len(words.encode()) + pictures,
        words=words,
        parcel=parcel,
    )


def _item_to_replace(item: Item, if_taken: IfTaken) -> Item | None:
    if own := items.items_of(item.host).filter(source=item.source).first():
        return own
    name = TakenNames([item.name])
    namesake = next((each for each in items.beside(item) if each.name in name), None)
    if namesake and if_taken == "refuse":
        raise Conflict(
            f"Your library has another {item.holds} called “{namesake.name}”, "
            f"from {namesake.origin}."
        )
    return namesake if if_taken == "replace" else None


def _is_the_same(earlier: Item, item: Item, packing: Packing) -> bool:
    """A changed picture has a new name, so only one that the library has lost can differ."""
    return earlier.parcel == item.parcel and {*items.files_of(earlier)} >= {*packing.files}


def _require_room(item: Item) -> None:
    count, size = items.usage(item.host)
    if count >= MOST_ITEMS or size + item.size > MOST_BYTES:
        raise TooLarge(
            f"A library holds at most {MOST_ITEMS:,} items, of {MOST_BYTES // 10**6:,} MB in all. "
            "Delete some, and erase them under Recently removed."
        )


def _copy_pictures(campaign: str, packing: Packing, item: Item) -> None:
    """Before its row is written, so that a backup with the row has them too."""
    try:
        for file in packing.files:
            stored_files.copy(campaign, item.folder, *file)
    except OSError:
        removing.remove_folders([item.folder])
        raise
