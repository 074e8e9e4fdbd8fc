"""Picture files: making one from an upload, and checking one that is stored."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

import campaigns
from campaigns.core.limits import TooLarge
from campaigns.media.imaging import converting, cutting, webps
from campaigns.media.imaging.scaling import Size
from campaigns.web.upload_queue import waiting_for
from rules.engine import Malformed

MOST_SECONDS = 120
LARGEST_KEPT = 60_000_000
"""Pure noise, at the largest size that is kept, comes to less."""
LARGEST_UNCONVERTED = 5_000_000
FRUGAL = {
    # numpy, which is only imported, would set memory aside for every core.
    "OPENBLAS_NUM_THREADS": "1",
    # glibc would keep large blocks that have been freed.
    "MALLOC_MMAP_THRESHOLD_": "131072",
}

logger = logging.getLogger(__name__)

pixel_work = threading.Lock()
"""Held to convert a picture or to cut a tile, since each takes most of the memory allowed."""


def write(use: str, upload: IO[bytes], draft: IO[bytes], spent: int = 0) -> Size:
    """Write an upload, scaled for its use and stripped of its metadata. Returns its size.

    `spent` is the memory that the file around it already takes.
    """
    with tempfile.TemporaryFile() as given:
        shutil.copyfileobj(upload, given)
        draft.write((use == "pictures" and _if_fit_to_keep(given)) or _run(use, given, spent))
    return size_of(draft)


def write_unchanged(webp: IO[bytes], draft: IO[bytes]) -> None:
    """Write a picture that Bulkhead has scaled before, byte for byte."""
    draft.write(contents := webp.read(LARGEST_KEPT + 1))
    size_of(draft)
    # The server decodes these itself, to cut tiles, so it must know that it can afford to.
    if not webps.is_plain(contents):
        _run("check", draft)
        return
    try:
        webps.decoded(contents, (1, 1))
    except ValueError:
        raise Malformed("It is damaged or cut short.") from None


def size_of(kept: IO[bytes]) -> Size:
    """A stored picture's size in pixels. Its header gives its length, which shows truncation."""
    length = kept.seek(0, os.SEEK_END)
    kept.seek(0)
    size = webps.size_of(kept.read(webps.HEADER), length)
    if size is None:
        raise Malformed("It is damaged or cut short.")
    if max(size) > converting.LONGEST_SIDE or length > LARGEST_KEPT:
        raise Malformed(f"It is not a WebP of at most {converting.LONGEST_SIDE:,} pixels a side.")
    return size


def _if_fit_to_keep(given: IO[bytes]) -> bytes | None:
    """A WebP such as an export holds. Converting it again would only take time, and blur it."""
    given.seek(0)
    contents = given.read(LARGEST_UNCONVERTED)
    size = webps.size_of(contents[: webps.HEADER], given.seek(0, os.SEEK_END))
    if size and max(size) <= converting.LONGEST_SIDE and webps.is_only_pixels(contents):
        with suppress(ValueError):
            webps.decoded(contents, (1, 1))
            return contents
    return None


def _run(task: str, given: IO[bytes], spent: int = 0) -> bytes:
    given.flush()
    os.lseek(given.fileno(), 0, os.SEEK_SET)
    with waiting_for(pixel_work):
        cutting.forget()
        try:
            done = subprocess.run(
                [sys.executable, "-m", converting.__name__, task, str(spent)],
                stdin=given,
                capture_output=True,
                cwd=Path(campaigns.__file__).parent.parent,
                env=os.environ | FRUGAL,
                timeout=MOST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            reason = f"That picture takes over {MOST_SECONDS} seconds to read. Scale it down."
            raise TooLarge(reason) from None
    reason = done.stderr.decode(errors="replace")
    if done.returncode == converting.TOO_LARGE:
        raise TooLarge(reason)
    if done.returncode == converting.UNREADABLE:
        raise Malformed(reason)
    if done.returncode:
        logger.error("Reading a picture ended with status %d: %s", done.returncode, reason)
        raise Malformed("That picture could not be read. Save it again, as a JPEG.")
    return done.stdout
