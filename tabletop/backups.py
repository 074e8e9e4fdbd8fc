"""The whole installation as one zip. Its database is always SQLite, whichever one is in use."""

import logging
import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from campaigns.files.writing import drafting
from rules.engine.refusals import Malformed, Refusal
from tabletop import copying, start_up

DATABASE = "bulkhead.sqlite3"
KEY = "secret-key"
UPLOAD = re.compile(r"uploads/\w+/\w+/[\w-]+\.webp", re.ASCII)

logger = logging.getLogger(__name__)


def back_up(path: Path, *, uploads: bool = True) -> None:
    """Safe while serving. A picture is stored before anything names it, so they are copied last."""
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file to write, such as {path / 'backup.zip'}.")
    if path.exists() and not zipfile.is_zipfile(path):
        raise Refusal(f"{path} exists and is not an earlier backup, so it is left alone.")
    with _scratch() as snapshot, drafting(path) as file:
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            _copy_pages(connection.connection, snapshot)
        else:
            with copying.opened(snapshot) as alias:
                start_up.migrate(alias)
                copying.copy_rows("default", alias)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(snapshot, DATABASE)
            archive.write(settings.DATA_FOLDER / KEY, KEY)
            for picture in settings.DATA_FOLDER.glob("uploads/*/*/*.webp") if uploads else ():
                _add_picture(archive, picture)


def keep_safe(occasion: str) -> Path:
    """Back up the database before something rewrites it. Pictures are never rewritten."""
    path: Path = (
        settings.DATA_FOLDER / "backups" / f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}.zip"
    )
    back_up(path, uploads=False)
    logger.info("Backed up to %s", path)
    return path


def restore(path: Path) -> None:
    """Nothing is touched until the whole file has been checked, and what is there is kept safe."""
    with _opened(path) as archive, _scratch() as snapshot:
        with archive.open(DATABASE) as source, snapshot.open("wb") as target:
            shutil.copyfileobj(source, target)
        _require_sound(path, snapshot)
        with copying.opened(snapshot) as alias:
            start_up.migrate(alias)
            if connection.vendor != "sqlite":
                start_up.migrate()
            _keep_what_is_there()
            for name in (KEY, *filter(UPLOAD.fullmatch, archive.namelist())):
                with archive.open(name) as source, drafting(settings.DATA_FOLDER / name) as draft:
                    shutil.copyfileobj(source, draft)
            if connection.vendor != "sqlite":
                copying.copy_rows(alias, "default")
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(snapshot)) as database:
                _copy_pages(database, Path(connection.settings_dict["NAME"]))


def _keep_what_is_there() -> None:
    try:
        if connection.introspection.table_names():
            keep_safe("before-restore")
    except (DatabaseError, sqlite3.DatabaseError):
        if connection.vendor != "sqlite":
            raise
        # A damaged database is the usual reason to restore, and can only be moved aside.
        connection.close()
        for file in settings.DATA_FOLDER.glob(f"{DATABASE}*"):
            file.replace(file.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}-{file.name}"))
    if connection.vendor == "sqlite":
        connection.close()


def _copy_pages(source: sqlite3.Connection, target: Path) -> None:
    """In one step, and so as of one moment. Writers carry on meanwhile."""
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def _add_picture(archive: zipfile.ZipFile, picture: Path) -> None:
    name = picture.relative_to(settings.DATA_FOLDER).as_posix()
    try:
        archive.write(picture, name, zipfile.ZIP_STORED)
    except FileNotFoundError:
        logger.info("%s was purged during the backup", name)


def _require_sound(path: Path, snapshot: Path) -> None:
    try:
        with closing(sqlite3.connect(snapshot)) as database:
            database.execute("SELECT 1 FROM campaigns_campaign")
            is_sound = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        is_sound = False
    if not is_sound:
        raise Malformed(f"The database in {path} is damaged, or is not Bulkhead's.")


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    damaged = Malformed(f"{path} is not a backup, or is damaged or cut short.")
    try:
        with zipfile.ZipFile(path) as archive:
            if "campaign.json" in archive.namelist():
                raise Malformed(f"{path} is one campaign's export. Import it in the lobby instead.")
            if not {DATABASE, KEY} <= set(archive.namelist()) or archive.testzip():
                raise damaged
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise damaged from error


@contextmanager
def _scratch() -> Iterator[Path]:
    """In the data folder, since the system's temporary one may be small, or in memory."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER, prefix=".scratch-") as folder:
        yield Path(folder) / DATABASE
