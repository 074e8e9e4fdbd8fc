"""Scaling a picture a strip at a time, so that the whole of it is never copied."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

Size = tuple[int, int]

STRIP_PIXELS = 1_000_000
FILTER_REACH = 2
"""How far the bicubic filter reads to each side, in pixels of the result."""


@dataclass(frozen=True)
class Source:
    size: Size
    rows: Callable[[int, int], Image.Image]
    """The strip from one row up to another. Each strip asked for starts within the last."""
    exif: bytes = b""

    @classmethod
    def of(cls, image: Image.Image, exif: bytes = b"") -> "Source":
        return cls(image.size, lambda top, bottom: image.crop((0, top, image.width, bottom)), exif)


def fitted(size: tuple[float, float], longest_side: int) -> Size:
    """The size after shrinking, if need be, to this longest side."""
    return times(size, min(1, longest_side / max(size)))


def times(size: tuple[float, float], factor: float) -> Size:
    return max(1, round(size[0] * factor)), max(1, round(size[1] * factor))


def scaled(source: Source, size: Size) -> Image.Image:
    """In RGB, or in RGBA if it can be transparent."""
    width, height = source.size
    ratio = height / size[1]
    margin = math.ceil(FILTER_REACH * max(1, ratio))
    step = max(1, int(STRIP_PIXELS / width / ratio))
    result = None
    for first in range(0, size[1], step):
        last = min(size[1], first + step)
        top, bottom = first * ratio, min(height, last * ratio)
        start = max(0, math.floor(top) - margin)
        strip = _in_colour(source.rows(start, min(height, math.ceil(bottom) + margin)))
        box = (0, top - start, width, bottom - start)
        result = result or Image.new(strip.mode, size)
        result.paste(strip.resize((size[0], last - first), box=box), (0, first))
    assert result
    return result


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit greys would clip them to white.
        image = image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)
