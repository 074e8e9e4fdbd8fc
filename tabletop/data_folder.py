"""The one folder that holds everything an installation stores."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("BULKHEAD_DATA") or platformdirs.user_data_dir("bulkhead", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made on the first start. It appears whole or not at all, even if that start is killed."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    return path.read_text().strip()
