"""Static files are hashed, compressed and served by the process itself, with no manual step."""

import hashlib
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import SuspiciousFileOperation
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage

from campaigns.storage.files import write_whole
from tabletop.bundles import bundles

UNUSED = ["rest_framework", "ext", "htmax-*", "htmx-2*"]
HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"

logger = logging.getLogger(__name__)


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def url_converter(self, name: str, *args: Any) -> Callable[[re.Match[str]], str]:
        """By default, a dead link in one installed game's file would stop the whole server."""
        convert: Callable[[re.Match[str]], str] = super().url_converter(name, *args)

        def convert_or_keep(link: re.Match[str]) -> str:
            try:
                return convert(link)
            except (ValueError, SuspiciousFileOperation):
                logger.error("%s links to %s, which is missing", name, link["url"])
                return link["matched"]

        return convert_or_keep


def collect() -> None:
    """Write the bundles, and run `collectstatic` if any source file has changed."""
    with FileLock(settings.DATA_FOLDER / "static.lock"):
        for name, text in bundles():
            bundle: Path = settings.BUNDLES / name
            if not bundle.exists() or bundle.read_bytes() != text.encode():
                write_whole(bundle, text.encode())
        _collect_if_changed()


def _collect_if_changed() -> None:
    sources = sorted(
        (name, hashlib.sha256(Path(storage.path(name)).read_bytes()).hexdigest())
        for finder in finders.get_finders()
        for name, storage in finder.list(UNUSED)
    )
    fingerprint = hashlib.sha256(repr(sources).encode()).hexdigest()
    stamp = settings.DATA_FOLDER / "static.stamp"
    if stamp.exists() and stamp.read_text() == fingerprint and Path(settings.STATIC_ROOT).exists():
        return
    call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore=UNUSED)
    stamp.write_text(fingerprint)
