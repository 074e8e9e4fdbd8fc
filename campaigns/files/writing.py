"""Writing a file so that it appears whole or not at all, even if the process is killed."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def drafting(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the path if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(handle, "w+b") as draft:
            yield draft
            draft.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def write_whole(path: Path, contents: bytes) -> None:
    with drafting(path) as draft:
        draft.write(contents)
