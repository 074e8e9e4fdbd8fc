"""Deleting items. A deleted or replaced one can be brought back, until it is erased."""

import shutil
from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core.models import Host
from campaigns.library import items
from campaigns.library.models import FOLDER_PREFIX, Item
from campaigns.play.lifecycle import GRACE
from campaigns.storage import countdown
from campaigns.storage.database import transacting
from campaigns.storage.files import uploads_folder
from rules.engine import Refusal


def delete(item: Item) -> None:
    with transacting():
        Item.objects.filter(id=item.id, removed=None).update(removed=timezone.now(), replaced=False)


def recover(item: Item) -> None:
    """If its name is now another's, it is numbered."""
    if item.removed:
        with transacting():
            items.set_name(item, items.unused_name(item))
            item.removed, item.replaced = None, False
            item.save(update_fields=["name", "words", "removed", "replaced"])


def erase(item: Item) -> None:
    if not item.removed:
        raise Refusal(f"“{item.name}” is in your library. Only a deleted item can be erased.")
    erase_removed(Item.objects.filter(id=item.id))


def erase_removed(among: QuerySet[Item]) -> None:
    """The rows go first. If the files then stay, `purge` finds them."""
    removed = among.exclude(removed=None)
    with transacting():
        folders = _folders_of(removed)
        Item.objects.filter(id__in=removed.values("id")).delete()
    remove_folders(folders)


def on_host_deleted(instance: Host, using: str, **_: object) -> None:
    folders = _folders_of(Item.objects.using(using).filter(host=instance))
    transaction.on_commit(partial(remove_folders, folders), using)


def purge() -> None:
    """Erase what has waited out its time, and the pictures that a crash or a restore left over."""
    removed = Item.objects.exclude(removed=None).values_list("id", "removed")
    # The key holds the time of removal, so an item that is deleted again waits afresh.
    waiting = {f"{id} {at}": (id, at) for id, at in removed}
    for key in countdown.waited_out("library", waiting, GRACE):
        id, at = waiting[key]
        erase_removed(Item.objects.filter(id=id, removed=at))
    on_disk = {path.name for path in uploads_folder("").glob(f"{FOLDER_PREFIX}*")}
    strays = on_disk - {*_folders_of(Item.objects.all())}
    remove_folders(countdown.waited_out("library-pictures", strays, timedelta(0)))


def remove_folders(folders: Iterable[str]) -> None:
    for folder in folders:
        shutil.rmtree(uploads_folder(folder), ignore_errors=True)


def _folders_of(found: QuerySet[Item]) -> list[str]:
    return [FOLDER_PREFIX + id for id in found.values_list("id", flat=True)]
