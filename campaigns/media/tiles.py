"""The part of a map's picture that lies under one zone."""

import threading

from cachetools import LRUCache

from campaigns.media import picture_files, stored_files
from campaigns.media.imaging.cutting import cut
from campaigns.web.upload_queue import waiting_for
from rules.boards.zones.geometry import Outline
from rules.common.pictures import Picture

MOST_KEPT = 512
MOST_BYTES_KEPT = 24_000_000

Key = tuple[str, Picture, Outline]

# A small tile counts as an equal share of the bytes, which also limits the number of tiles.
_kept: LRUCache[Key, bytes] = LRUCache(
    MOST_BYTES_KEPT, getsizeof=lambda tile: max(len(tile), MOST_BYTES_KEPT // MOST_KEPT)
)
_lock = threading.Lock()


def tile(campaign: str, picture: Picture, outline: Outline) -> bytes | None:
    """None if the picture's file is missing or damaged."""
    key = (campaign, picture, outline)
    if found := _recall(key):
        return found
    with waiting_for(picture_files.pixel_work):
        # A whole party asks for a new zone at the same moment.
        return _recall(key) or _cut(key)


def _recall(key: Key) -> bytes | None:
    with _lock:
        return _kept.get(key)


def _cut(key: Key) -> bytes | None:
    campaign, picture, outline = key
    left, top, width = picture.left, picture.top, picture.width
    corners = [((x - left) / width, (y - top) / width) for x, y in outline]
    try:
        contents = cut(stored_files.path_of(campaign, "pictures", picture.file), corners)
    except (FileNotFoundError, ValueError):
        return None
    with _lock:
        _kept[key] = contents
    return contents
