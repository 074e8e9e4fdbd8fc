"""The one folder that holds everything an installation stores."""

import logging
import os
import secrets
import stat
from pathlib import Path

import platformdirs
from filelock import FileLock

from campaigns.storage.files import write_whole

DATABASE = "bulkhead.sqlite3"
KEY = "secret-key"
UPLOADS = "uploads"
BACKUPS = "backups"
PRIVATE = (f"*{DATABASE}*", KEY, UPLOADS, BACKUPS)
OTHERS = stat.S_IRWXG | stat.S_IRWXO

logger = logging.getLogger(__name__)


def data_folder(chosen: str) -> Path:
    folder = Path(chosen or platformdirs.user_data_dir("bulkhead", False)).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / KEY
    if not has_contents(path):
        with FileLock(folder / "secret-key.lock"):
            if not has_contents(path):
                write_whole(path, secrets.token_urlsafe(50).encode())
    return path.read_text().strip()


def has_contents(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def create_files_privately() -> None:
    """Set this process's umask. SQLite gives its -wal and -shm files the database's mode."""
    os.umask(OTHERS)


def make_private(folder: Path) -> None:
    """Make our existing files owner-only. The folder may hold other things, so its mode stays.

    Windows has no such modes: there, files take the permissions of their folder.
    """
    for path in (path for pattern in PRIVATE for path in folder.glob(pattern)):
        try:
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~OTHERS)
        except FileNotFoundError:
            continue  # SQLite has just removed its -wal and -shm.
        except OSError as error:
            logger.warning("%s cannot be made private: %s", path, error.strerror)
