"""Opening each format in the way that takes least memory, or refusing it from its header."""

import os
from typing import IO

from PIL import Image, ImageFile, JpegImagePlugin

from campaigns.media.imaging import png, webps
from campaigns.media.imaging.scaling import Size, Source, fitted

MOST_PIXELS = 200_000_000
LONGEST_SIDE = 32_000
MOST_HELD = 160_000_000
"""Bytes that a decoder may hold, for a form that cannot be read a strip at a time."""
LARGEST_WEBP = 60_000_000

# The limits are checked below, with messages of our own, before anything is decoded.
Image.MAX_IMAGE_PIXELS = None


class OverLimit(Exception):
    """Its text names the limit, and what to do."""


def opened(file: IO[bytes], longest_side: int) -> Source:
    """Open a picture that will be scaled to this longest side. The decoder may begin that."""
    head = file.read(12)
    file.seek(0)
    if head.startswith(b"RIFF") and head.endswith(b"WEBP"):
        return _webp(file, longest_side)
    image = Image.open(file, formats=("PNG", "JPEG"))
    _require_size(image.size)
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        return _jpeg(image, longest_side)
    if png.comes_in_strips(image):
        return Source(image.size, png.Strips(image, file).rows, image.info.get("exif", b""))
    _require_room(image.size, 4, "an interlaced or 16-bit PNG")
    return _whole(image)


def _jpeg(image: JpegImagePlugin.JpegImageFile, longest_side: int) -> Source:
    """libjpeg can decode at a half, a quarter or an eighth of the size, which saves memory."""
    room = MOST_HELD * 0.8
    if image.info.get("progressive"):
        # It holds two bytes for every sample until the last scan. Colour may have fewer samples.
        samples = [across * down for _, across, down, _ in image.layer]
        _require_room(image.size, 2 * sum(samples) / max(1, *samples), "a progressive JPEG")
        room = MOST_HELD * 0.45
    width, height = image.size
    by = 1
    while by < 8 and (
        max(width, height) / (2 * by) >= longest_side or 4 * width * height / by**2 > room
    ):
        by *= 2
    image.draft("RGB", (max(1, width // by), max(1, height // by)))
    return _whole(image)


def _webp(file: IO[bytes], longest_side: int) -> Source:
    if file.seek(0, os.SEEK_END) > LARGEST_WEBP:
        raise OverLimit(f"A WebP can be at most {LARGEST_WEBP // 10**6} MB. Save it as a JPEG.")
    file.seek(0)
    data = file.read()
    features = webps.features_of(data)
    _require_size(features.size)
    if features.is_animated:
        _require_room(features.size, 16, "an animated WebP")
        file.seek(0)
        return _whole(Image.open(file, formats=("WEBP",)))
    if features.has_alpha or features.is_lossless:
        _require_room(features.size, 5, "a lossless or transparent WebP")
    return Source.of(webps.decoded(data, fitted(features.size, longest_side)), webps.exif_of(data))


def _whole(image: ImageFile.ImageFile) -> Source:
    image.load()
    return Source.of(image, image.info.get("exif", b""))


def _require_size(size: Size) -> None:
    if size[0] * size[1] > MOST_PIXELS or max(size) > LONGEST_SIDE:
        raise OverLimit(
            f"That picture is {size[0]:,} × {size[1]:,}. The most is {MOST_PIXELS // 10**6} "
            f"megapixels, and {LONGEST_SIDE:,} pixels a side. Scale it down."
        )


def _require_room(size: Size, bytes_a_pixel: float, form: str) -> None:
    megapixels = int(MOST_HELD / bytes_a_pixel / 10**6)
    if size[0] * size[1] > megapixels * 10**6:
        raise OverLimit(
            f"That picture is {size[0]:,} × {size[1]:,}, and as {form} it can have at most "
            f"{megapixels} megapixels. Scale it down, or save it as an ordinary PNG or JPEG."
        )
