"""The one folder that holds everything an installation stores."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock

from campaigns.files.writing import write_whole


def data_folder() -> Path:
    chosen = os.environ.get("BULKHEAD_DATA") or platformdirs.user_data_dir("bulkhead", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        with FileLock(folder / "secret-key.lock"):
            if not path.exists():
                write_whole(path, secrets.token_urlsafe(50).encode())
    return path.read_text().strip()
