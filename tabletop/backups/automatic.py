"""The automatic backups in `backups/`. They share one copy of each upload."""

import logging
import os
import zipfile
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from tabletop.backups import archive, scratch, snapshots
from tabletop.backups.archive import Manifest
from tabletop.data_folder import BACKUPS

logger = logging.getLogger(__name__)


class Backup(NamedTuple):
    path: Path
    manifest: Manifest


def folder() -> Path:
    return Path(settings.DATA_FOLDER) / BACKUPS


def back_up_before(event: str) -> Path:
    """Back up before something rewrites the database. Only the operator deletes these."""
    with snapshots.taken() as snapshot:
        return add(snapshot, f"before-{event}", Manifest(made=timezone.now()))


def add(snapshot: Path, occasion: str, manifest: Manifest) -> Path:
    present = archive.uploads_in(settings.DATA_FOLDER)
    uploads = [name for name in present if link_upload(name, settings.DATA_FOLDER, folder())]
    stamp = manifest.made
    while (path := folder() / _name(stamp, occasion)).exists():
        stamp += timedelta(seconds=1)
    archive.write(path, snapshot, manifest.model_copy(update={"pictures_beside": uploads}))
    logger.info("Backed up to %s", path)
    return path


def keep_permanently(backup: Backup, occasion: str) -> Path:
    """Copy a daily backup to a name that is never discarded."""
    path = folder() / _name(backup.manifest.made, occasion)
    scratch.copy(backup.path.open("rb"), path)
    return path


def listed(pattern: str = "*.zip") -> list[Backup]:
    """Unreadable files are left out, and so are never deleted."""
    found = []
    for path in folder().glob(pattern):
        with suppress(*archive.UNREADABLE, KeyError), zipfile.ZipFile(path) as opened:
            found.append(Backup(path, archive.manifest_of(opened)))
    return found


def discard_unused_uploads() -> None:
    used = {name for backup in listed() for name in backup.manifest.pictures_beside}
    for name in set(archive.uploads_in(folder())) - used:
        (folder() / name).unlink()
        with suppress(OSError):  # Remove its folders if they are now empty.
            (folder() / name).parent.rmdir()
            (folder() / name).parent.parent.rmdir()


def link_upload(name: str, source: Path, target: Path) -> bool:
    """Uploads are never rewritten, so a hard link is enough, and takes no room.

    Returns false if neither folder has the file.
    """
    upload, copy = source / name, target / name
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(upload, copy)
        except FileNotFoundError:
            return False
        except OSError:  # The backups are on another disk, or this one has no links.
            scratch.copy(upload.open("rb"), copy)
    return True


def _name(made: datetime, occasion: str) -> str:
    return f"{made:%Y-%m-%d-%H%M%S}-{occasion}.zip"
