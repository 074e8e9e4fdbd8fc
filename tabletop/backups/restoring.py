"""Replacing the installation with a backup."""

import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.test import override_settings
from django.utils import timezone

from campaigns.storage import alarms
from rules.engine import Malformed, Refusal
from tabletop import lost_database, start_up
from tabletop.backups import archive, automatic, copying, daily, revocations, scratch, snapshots
from tabletop.backups.archive import Manifest
from tabletop.backups.later_database import LaterDatabase
from tabletop.data_folder import DATABASE, KEY

UNREADABLE = (DatabaseError, sqlite3.DatabaseError, Refusal)


def restore(path: Path) -> list[str]:
    """Nothing is changed until the whole file is checked and the present database is backed up.

    Returns what the operator should know, line by line.
    """
    with archive.opened(path, str(path)) as backup, _unpacked(backup) as snapshot:
        manifest = archive.manifest_of(backup)
        later, known_until = _later_database(snapshot, manifest)
        with copying.opened(snapshot, "default"):
            revoked = revocations.reapply(later, manifest.made, known_until)
        report = [f"Restored {path}, a backup of {revocations.in_words(manifest.made)}."]
        report += _save_present_database(manifest)
        report += _restore_files(backup, manifest, path.parent)
        _replace_database(snapshot)
    alarms.clear_damage()
    return [*report, *revoked]


@contextmanager
def _unpacked(backup: zipfile.ZipFile) -> Iterator[Path]:
    """Yield the backup's database, checked and migrated."""
    with scratch.folder() as folder:
        snapshot = Path(backup.extract(DATABASE, folder))
        try:
            with closing(sqlite3.connect(snapshot)) as database:
                database.execute("REINDEX")  # Damage to an index alone loses nothing.
            fault = snapshots.fault_in(snapshot)
        except sqlite3.DatabaseError as error:
            if not alarms.is_damage(error) and not isinstance(error, sqlite3.IntegrityError):
                raise
            fault = str(error)
        if fault:
            raise Malformed(f"The database in {backup.filename} is damaged ({fault}).")
        # A migration may need to read what was signed with the backup's own key.
        with override_settings(SECRET_KEY=backup.read(KEY).decode().strip()):
            copying.migrate(snapshot)
        yield snapshot


def _later_database(
    snapshot: Path, manifest: Manifest
) -> tuple[LaterDatabase | None, datetime | None]:
    """Read the present database. If it is unreadable, read a later daily backup, with its time."""
    with copying.opened(snapshot) as backup:
        with suppress(*UNREADABLE):
            if lost_database.has_tables():
                with _present_database():
                    return LaterDatabase.read(backup), None
        if last := _daily_since(manifest):
            with (
                suppress(*UNREADABLE),
                archive.opened(last.path, last.path.name) as opened,
                _unpacked(opened) as copy,
                copying.opened(copy, "default"),
            ):
                return LaterDatabase.read(backup), last.manifest.made
    return None, None


@contextmanager
def _present_database() -> Iterator[None]:
    """Migrate the present database to read it. On SQLite use a copy, as it may be damaged."""
    if settings.ON_POSTGRESQL:
        start_up.migrate()
        yield
        return
    with scratch.folder() as folder:
        snapshots.copy_to(folder / DATABASE)
        with suppress(Refusal):  # A newer Bulkhead's tables may well be readable as they are.
            copying.migrate(folder / DATABASE)
        with copying.opened(folder / DATABASE, "default"):
            yield


def _daily_since(manifest: Manifest) -> automatic.Backup | None:
    last = daily.newest()
    return last if last and last.manifest.made > manifest.made else None


def _save_present_database(manifest: Manifest) -> list[str]:
    try:
        if lost_database.has_tables():
            return [f"What it replaced is in {automatic.back_up_before('restore')}."]
    except snapshots.Damaged:
        pass
    except DatabaseError as error:
        if not alarms.is_damage(error):
            raise
    if last := _daily_since(manifest):
        automatic.keep_permanently(last, "before-restore")
    # A damaged database is the usual reason to restore, and can only be moved aside.
    if settings.ON_POSTGRESQL:
        return _move_tables_aside()
    connection.close()
    if any(settings.DATA_FOLDER.glob(f"{DATABASE}*")):
        return [f"What was left of the database is in {lost_database.set_aside(f'{DATABASE}*')}."]
    return []


def _move_tables_aside() -> list[str]:
    ours = tuple(f"{app}_" for app in ("django", "auth", *copying.APPS))
    tables = [name for name in connection.introspection.table_names() if name.startswith(ours)]
    if not tables:
        return []
    schema = f"damaged_{timezone.now():%Y%m%d_%H%M%S}"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {schema}")
        for table in tables:
            cursor.execute(f"ALTER TABLE {connection.ops.quote_name(table)} SET SCHEMA {schema}")
    return [f"What was left of the database is in its schema {schema}."]


def _restore_files(backup: zipfile.ZipFile, manifest: Manifest, beside: Path) -> list[str]:
    for name in (*filter(archive.UPLOAD.fullmatch, backup.namelist()), KEY):
        scratch.copy(backup.open(name), settings.DATA_FOLDER / name)
    wanted = filter(archive.UPLOAD.fullmatch, manifest.pictures_beside)
    missing = [
        name for name in wanted if not automatic.link_upload(name, beside, settings.DATA_FOLDER)
    ]
    if not missing:
        return []
    return [
        f"Uploads that are missing: {len(missing)}. This backup keeps them in the uploads folder "
        "beside it. If you moved it, bring that folder too, and restore it again."
    ]


def _replace_database(snapshot: Path) -> None:
    """The replacement is one transaction, on both SQLite and PostgreSQL."""
    if settings.ON_POSTGRESQL:
        start_up.migrate()
        with copying.opened(snapshot) as alias:
            copying.copy_rows(alias, "default", apps)
    else:
        connection.close()
        with closing(sqlite3.connect(snapshot)) as database:
            snapshots.copy_pages(database, lost_database.sqlite_file())
