"""Static files are hashed, compressed and served by the process itself, with no manual step."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

UNUSED = ["rest_framework", "redoc", "ext", "htmax-*", "htmx-2*", "*standalone-preset*"]
HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True


def collect() -> None:
    """Bring the data folder's copy up to date, if any source file has changed."""
    sources = sorted(
        Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(UNUSED)
    )
    listing = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in sources]
    fingerprint = hashlib.sha256(repr(listing).encode()).hexdigest()
    stamp = settings.DATA_FOLDER / "static.stamp"
    if stamp.exists() and stamp.read_text() == fingerprint and Path(settings.STATIC_ROOT).exists():
        return
    call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore=UNUSED)
    stamp.write_text(fingerprint)
