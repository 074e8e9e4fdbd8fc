"""Temporary files for one backup or restore at a time. Each deletes what a killed one left."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from filelock import FileLock

from campaigns.storage import files

DRAFT_PATH = "draft"

_lock = FileLock(settings.DATA_FOLDER / "backup.lock")


@contextmanager
def locked() -> Iterator[None]:
    """Wait for any other backup or restore to end, in this process or another. It can be nested."""
    with _lock:
        if _lock.lock_counter == 1:
            _delete_leftovers()
        yield


@contextmanager
def folder() -> Iterator[Path]:
    """A temporary folder within the data folder, since the system's may be small or in memory."""
    with locked(), tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER, prefix=".scratch-") as at:
        yield Path(at)


@contextmanager
def drafting(path: Path) -> Iterator[IO[bytes]]:
    """Write a file atomically, and record the draft's path so that a killed one can be deleted."""
    with folder() as notes, files.drafting(path.absolute()) as draft:
        (notes / DRAFT_PATH).write_bytes(os.fsencode(draft.name))
        yield draft


def copy(source: IO[bytes], target: Path) -> None:
    """Closes the source."""
    with source, drafting(target) as draft:
        shutil.copyfileobj(source, draft)


def _delete_leftovers() -> None:
    for left in settings.DATA_FOLDER.glob(".scratch-*"):
        with suppress(OSError):
            Path(os.fsdecode((left / DRAFT_PATH).read_bytes())).unlink()
        shutil.rmtree(left, ignore_errors=True)
