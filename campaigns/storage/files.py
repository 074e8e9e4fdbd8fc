"""Files in the data folder. Each is written whole or not at all, even if the process is killed."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings


@contextmanager
def drafting(path: Path) -> Iterator[IO[bytes]]:
    """A private temporary file, which is renamed to `path` unless the block raises."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = tempfile.NamedTemporaryFile(dir=path.parent, prefix=".draft-", delete=False)  # noqa: SIM115
    try:
        with draft:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    finally:
        Path(draft.name).unlink(missing_ok=True)


def write_whole(path: Path, contents: bytes) -> None:
    with drafting(path) as draft:
        draft.write(contents)


def uploads_folder(campaign: str) -> Path:
    return Path(settings.DATA_FOLDER) / "uploads" / campaign
