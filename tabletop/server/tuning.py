"""Process-wide settings that keep the server's memory use and latency low."""

import ctypes
import gc
import platform
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

M_ARENA_MAX = -8
"""From glibc's malloc.h."""


def use_one_malloc_arena() -> None:
    """Call before any thread starts.

    By default glibc gives threads separate arenas, and memory freed in one cannot be reused by
    another. Python's threads run one at a time, so sharing an arena costs nothing.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def keep_temporary_files_in(folder: Path) -> None:
    """Uploads and exports wait in temporary files, and on many systems /tmp is memory."""
    folder.mkdir(mode=0o700, exist_ok=True)
    tempfile.tempdir = str(folder)
    # Delete what a killed server left. A running one holds its files open, so it loses nothing.
    for path in folder.glob("*.upload*"):
        with suppress(OSError):
            path.unlink()


def collect_garbage_less_often() -> None:
    """An update makes thousands of brief objects, and by default Python collects every 700."""
    gc.freeze()
    gc.set_threshold(20_000)


def switch_threads_sooner() -> None:
    """Keep one campaign's slow command from delaying the others.

    A roll releases the GIL dozens of times, for the database and the sockets. By default a busy
    thread would then keep it for 5 ms each time.
    """
    sys.setswitchinterval(0.0002)
