"""The small copy of a portrait, which is all that a token or a sheet needs."""

import io
from functools import lru_cache
from pathlib import Path

from campaigns.media import picture_files
from campaigns.media.imaging import webps
from campaigns.media.imaging.converting import SMALL_PORTRAIT
from campaigns.web.upload_queue import waiting_for

MOST_KEPT = 256


@lru_cache(MOST_KEPT)
def thumbnail(portrait: Path) -> bytes | None:
    """None if the file is small already, or cannot be decoded. Then it serves as it is."""
    with portrait.open("rb") as file:
        if max(picture_files.size_of(file)) <= SMALL_PORTRAIT:
            return None
    encoded = io.BytesIO()
    with waiting_for(picture_files.pixel_work):
        try:
            small = webps.decoded(portrait.read_bytes(), (SMALL_PORTRAIT, SMALL_PORTRAIT))
        except ValueError:
            return None
        small.save(encoded, "WEBP", quality=88, method=2)
    return encoded.getvalue()
