"""The whole installation as one zip. Its database is always SQLite, whichever one is in use."""

import logging
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel

from campaigns.media.stored_files import SUFFIXES
from rules.engine import Malformed, Refusal
from tabletop import lost_database
from tabletop.backups import scratch, snapshots
from tabletop.data_folder import DATABASE, KEY, UPLOADS

MANIFEST = "backup.json"
ANY_SUFFIX = "|".join(map(re.escape, SUFFIXES.values()))
UPLOAD = re.compile(rf"{UPLOADS}/\w+/\w+/[\w-]+({ANY_SUFFIX})", re.ASCII)
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError)

logger = logging.getLogger(__name__)


class Manifest(BaseModel):
    made: AwareDatetime
    pictures_beside: list[str] = []
    """Pictures and sounds that are stored in the zip's folder and not in the zip."""
    number: int = 0
    """Daily backups count up from 1, so that their order does not rest on the clock."""
    fingerprint: str = ""
    campaigns: list[str] = []
    """The ids of the campaigns, apart from deleted ones."""


def back_up(path: Path) -> None:
    """Write a file that holds everything, uploads included."""
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file to write, such as {path / 'backup.zip'}.")
    if path.exists() and not _is_a_backup(path):
        raise Refusal(f"{path} exists and is not an earlier backup, so it is left alone.")
    with snapshots.taken() as snapshot:
        if path.exists() and lost_database.holds_nothing():
            raise Refusal(f"The database has no account and no campaign, so {path} is left alone.")
        write(path, snapshot, Manifest(made=timezone.now()), uploads_in(settings.DATA_FOLDER))


def write(path: Path, snapshot: Path, manifest: Manifest, uploads: Iterable[str] = ()) -> None:
    """The file is read back and checked before it takes the place of an earlier one."""
    with scratch.drafting(path) as draft:
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(snapshot, DATABASE)
            archive.writestr(KEY, settings.SECRET_KEY)
            archive.writestr(MANIFEST, manifest.model_dump_json())
            for name in uploads:
                try:
                    archive.write(settings.DATA_FOLDER / name, name, zipfile.ZIP_STORED)
                except FileNotFoundError:
                    logger.info("%s was deleted during the backup", name)
        with opened(draft, f"The new backup for {path}"):
            pass


def uploads_in(folder: Path) -> list[str]:
    """Call this after the snapshot: every upload that the snapshot refers to is then on disk."""
    names = (path.relative_to(folder).as_posix() for path in folder.glob(f"{UPLOADS}/*/*/*"))
    return list(filter(UPLOAD.fullmatch, names))


@contextmanager
def opened(file: Path | IO[bytes], name: str) -> Iterator[zipfile.ZipFile]:
    """Open a backup, after verifying its checksums."""
    damaged = Malformed(f"{name} is not a backup, or is damaged or cut short.")
    try:
        with zipfile.ZipFile(file) as archive:
            if "campaign.json" in archive.namelist():
                raise Malformed(f"{name} is one campaign's export. Import it in the lobby instead.")
            if not {DATABASE, KEY} <= set(archive.namelist()) or archive.testzip():
                raise damaged
            yield archive
    except UNREADABLE as error:
        raise damaged from error


def manifest_of(archive: zipfile.ZipFile) -> Manifest:
    if MANIFEST in archive.namelist():
        return Manifest.model_validate_json(archive.read(MANIFEST))
    # The first release wrote no manifest. A zip's own dates are in local time.
    return Manifest(made=datetime(*archive.getinfo(DATABASE).date_time).astimezone())


def _is_a_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return DATABASE in archive.namelist()
    except zipfile.BadZipFile:
        return False
