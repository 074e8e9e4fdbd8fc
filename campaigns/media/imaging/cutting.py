"""Cutting one outline out of a picture that is kept."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw
from shapely import Polygon, get_parts

from campaigns.media.imaging import webps
from campaigns.media.imaging.scaling import Source, scaled, times

LONGEST_SIDE = 2048

_last: dict[Path, Image.Image] = {}
"""The picture last cut, decoded, since a page asks for many tiles of one."""


def cut(path: Path, outline: Sequence[tuple[float, float]]) -> bytes:
    """The picture within an outline's bounds, and nothing of it outside the outline itself.

    The outline is measured in widths of the picture, from its top left corner.
    """
    if path not in _last:
        forget()
        _last[path] = webps.decoded(path.read_bytes())
    whole = _last[path]
    shape = Polygon([(x * whole.width, y * whole.width) for x, y in outline])
    left, top, right, bottom = shape.bounds
    shrink = min(1, LONGEST_SIDE / max(right - left, bottom - top))
    canvas = Image.new("RGBA", times((right - left, bottom - top), shrink))

    x, y = max(0, math.floor(left)), max(0, math.floor(top))
    size = (min(whole.width, math.ceil(right)) - x, min(whole.height, math.ceil(bottom)) - y)
    if min(size) > 0:
        piece = scaled(_masked(whole, shape, x, y, size), times(size, shrink))
        canvas.paste(piece, (round((x - left) * shrink), round((y - top) * shrink)))
    encoded = io.BytesIO()
    canvas.save(encoded, "WEBP", quality=85, method=2)
    return encoded.getvalue()


def forget() -> None:
    _last.clear()


def _masked(whole: Image.Image, shape: Polygon, x: int, y: int, size: tuple[int, int]) -> Source:
    """Masked before it is scaled or compressed, so that no neighbour's pixel bleeds in."""
    mask = Image.new("1", size)
    for part in get_parts(shape.buffer(-1, join_style="mitre")):
        if not part.is_empty:
            corners = [(across - x, down - y) for across, down in part.exterior.coords]
            ImageDraw.Draw(mask).polygon(corners, fill=1)

    def rows(top: int, bottom: int) -> Image.Image:
        strip = whole.crop((x, y + top, x + size[0], y + bottom)).convert("RGBA")
        nothing = Image.new("RGBA", strip.size)
        return Image.composite(strip, nothing, mask.crop((0, top, size[0], bottom)))

    return Source(size, rows)
