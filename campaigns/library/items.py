"""Whose library a visitor reaches, and finding, naming and reading its items."""

from collections.abc import Iterable

from django.db.models import Count, QuerySet, Sum
from django.http import HttpResponse

from campaigns.core.access import Visitor
from campaigns.core.games import systems
from campaigns.core.models import Host
from campaigns.core.names import TakenNames
from campaigns.import_export.parcels import Parcel, parcel_file, unpacker_for
from campaigns.library.models import Item
from campaigns.media import stored_files
from campaigns.media.file_use import File
from campaigns.storage.database import transacting
from rules.common.folding import folded
from rules.common.parcels.parcel import Subject
from rules.engine import Malformed, NotAllowed, NotFound


def owner(visitor: Visitor) -> Host:
    """Only the account opens its library. A link or a token for the GM's seat does not."""
    visitor.require_known()
    if visitor.host is None:
        raise NotAllowed(
            "A library belongs to a host's account, and you hold only a seat. "
            "Sign in as a host to use yours."
        )
    return visitor.host


def items_of(host: Host, *, removed: bool = False, query: str = "") -> QuerySet[Item]:
    """Those that match every word of the query, newest first."""
    items = _all_of(host).filter(removed__isnull=not removed)
    for word in folded(query).split():
        items = items.filter(words__contains=word)
    return items.order_by("-removed" if removed else "-saved", "id")


def item_of(host: Host, id: str) -> Item:
    item = _all_of(host).filter(id=id).first()
    if item is None:
        raise NotFound("There is no such item in your library.")
    return item


def usage(host: Host) -> tuple[int, int]:
    """How many items and bytes count against the limits. Those lately removed do too."""
    used = _all_of(host).aggregate(items=Count("id"), size=Sum("size", default=0))
    return used["items"], used["size"]


def rename(item: Item, name: str) -> None:
    """It is then the host's own copy, which a later save from its campaign leaves alone."""
    if name != item.name:
        item.source = ""
        set_name(item, name)
        with transacting():
            _all_of(item.host).filter(id=item.id).update(name=name, words=item.words, source="")


def set_name(item: Item, name: str) -> None:
    item.name = name
    item.words = searchable([name, item.words.partition("\n")[2]])


def searchable(lines: Iterable[str]) -> str:
    return "\n".join(" ".join(folded(line).split()) for line in lines)


def beside(item: Item) -> list[Item]:
    """The other items of its sort that its game can use, which are told apart by their names."""
    others = items_of(item.host).filter(holds=item.holds).exclude(id=item.id)
    return [each for each in others if _fits(each, item.game)]


def unused_name(item: Item) -> str:
    """Its own name, or else one like "Guard 2"."""
    return TakenNames(each.name for each in beside(item)).take(item.name)


def parcel_of(item: Item) -> Parcel:
    return Parcel.model_validate_json(item.parcel)


def files_of(item: Item) -> list[File]:
    """Its pictures, without any that are damaged."""
    uses = stored_files.SUFFIXES
    files = ((use, name) for use in uses for name in sorted(stored_files.all_of(item.folder, use)))
    return [file for file in files if stored_files.is_whole(item.folder, *file)]


def download(item: Item) -> HttpResponse:
    """The same file as its campaign would have exported."""
    subject = Subject(item.id, item.kind, item.name)
    return parcel_file(subject, parcel_of(item), item.folder, files_of(item))


def _all_of(host: Host) -> QuerySet[Item]:
    return Item.objects.filter(host=host).defer("parcel", "words")


def _fits(item: Item, game: str) -> bool:
    try:
        return bool(unpacker_for(item.holds, item.game, systems()[game]))
    except (KeyError, Malformed):
        return item.game == game
