"""How the serving process collects garbage, asks the system for memory and shares its core."""

import ctypes
import gc
import platform
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

M_ARENA_MAX = -8
"""From glibc's malloc.h."""


def share_one_heap() -> None:
    """Call before any thread starts.

    glibc would give threads heaps of their own, and what is freed in one is no use to the others.
    Python's threads take turns in any case.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def spool_into(folder: Path) -> None:
    """Uploads and exports wait in temporary files, and on many systems /tmp is memory."""
    folder.mkdir(mode=0o700, exist_ok=True)
    tempfile.tempdir = str(folder)
    # What a killed server left. A running one has its own open, and needs their names no more.
    for path in folder.glob("*.upload*"):
        with suppress(OSError):
            path.unlink()


def collect_seldom() -> None:
    """A push makes thousands of short-lived objects, and by default each 700 start a collection."""
    gc.freeze()
    gc.set_threshold(20_000)


def take_short_turns() -> None:
    """So that one table's slow command does not hold up the others.

    A roll gives up the interpreter dozens of times, for the database and the sockets. By default a
    busy thread would keep it for 5 ms each time.
    """
    sys.setswitchinterval(0.0002)
