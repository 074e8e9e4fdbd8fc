"""Room to work in, for one backup or restore at a time. The next clears what a killed one left."""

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

NOTE = "draft"

_lock = FileLock(settings.DATA_FOLDER / "backup.lock")


@contextmanager
def in_turn() -> Iterator[None]:
    """Wait for any other backup or restore to end, in this process or another. It can be nested."""
    with _lock:
        if _lock.lock_counter == 1:
            _clear_litter()
        yield


@contextmanager
def folder() -> Iterator[Path]:
    """In the data folder, since the system's temporary one may be small, or in memory."""
    with in_turn(), tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER, prefix=".scratch-") as at:
        yield Path(at)


@contextmanager
def drafting(path: Path) -> Iterator[IO[bytes]]:
    """A draft lies beside its target, which may be anywhere, so a note says where."""
    with folder() as notes, files.drafting(path.absolute()) as draft:
        (notes / NOTE).write_bytes(os.fsencode(draft.name))
        yield draft


def _clear_litter() -> None:
    for left in settings.DATA_FOLDER.glob(".scratch-*"):
        with suppress(OSError):
            Path(os.fsdecode((left / NOTE).read_bytes())).unlink()
        shutil.rmtree(left, ignore_errors=True)
