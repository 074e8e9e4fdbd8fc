"""A program that reads any picture from its input, and writes the WebP that is kept of it.

Headers say what the pixels will cost, but a crafted file can spend memory in other ways, such as
on metadata. Only a process can be given a hard limit.
"""

import math
import sys
import warnings
import zlib
from contextlib import suppress
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from campaigns.media.imaging.decoding import OverLimit, opened
from campaigns.media.imaging.scaling import Source, fitted, scaled, times

LONGEST_SIDE = 4096
"""Phones fail to draw anything much larger."""
MOST_TRANSPARENT_PIXELS = 5_000_000
"""Transparency is stored without loss, which takes up to 45 bytes a pixel to work out."""
SMALL_PORTRAIT, LARGE_PORTRAIT = 256, 1024
"""A portrait is kept as a square with a side between these."""
MOST_MEMORY = 310_000_000
"""Bytes of address space for this process. Its libraries reserve 35 MB, and never use it."""
LEAST_MEMORY = 80_000_000

UNREADABLE, TOO_LARGE = 3, 4
"""Exit statuses. The reason is written to the error stream."""


def convert(use: str, given: IO[bytes], kept: IO[bytes]) -> None:
    image = _upright(given, LONGEST_SIDE if use == "pictures" else 2 * LARGE_PORTRAIT)
    if use == "portraits":
        side = max(SMALL_PORTRAIT, min(*image.size, LARGE_PORTRAIT))
        image = ImageOps.fit(image, (side, side))
    pixels = image.width * image.height
    if pixels > MOST_TRANSPARENT_PIXELS and _is_transparent(image):
        factor = math.sqrt(MOST_TRANSPARENT_PIXELS / pixels)
        image = scaled(Source.of(image), times(image.size, factor))
    try:
        image.save(kept, "WEBP", quality=88, method=2)
    except ValueError:
        raise MemoryError from None  # Which is all that can stop the encoder by now.


def _is_transparent(image: Image.Image) -> bool:
    return image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255)


def _upright(given: IO[bytes], longest_side: int) -> Image.Image:
    source = opened(given, longest_side)
    image, exif = scaled(source, fitted(source.size, longest_side)), source.exif
    del source
    image.info["exif"] = exif
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _limit_memory(most: int) -> None:
    """Linux enforces this. Elsewhere, the limits on pixels stand alone."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The operator has set a lower limit.
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def main(task: str, spent: int) -> tuple[int, str]:
    """The task is a picture's use, or `check` to decode one and write nothing.

    `spent` is the memory that the server already holds for the same upload.
    """
    _limit_memory(max(MOST_MEMORY - spent, LEAST_MEMORY))
    warnings.simplefilter("ignore")
    try:
        if task == "check":
            opened(sys.stdin.buffer, LONGEST_SIDE)
        else:
            convert(task, sys.stdin.buffer, sys.stdout.buffer)
    except OverLimit as limit:
        return TOO_LARGE, str(limit)
    except MemoryError:
        return TOO_LARGE, "That picture takes too much memory to read. Upload it alone, as a JPEG."
    except UnidentifiedImageError:
        return UNREADABLE, "That file is not a PNG, JPEG or WebP picture."
    except (OSError, SyntaxError, ValueError, EOFError, zlib.error):
        return UNREADABLE, "That picture is damaged or cut short. Save it again."
    return 0, ""


if __name__ == "__main__":
    status, reason = main(sys.argv[1], int(sys.argv[2]))
    sys.stderr.buffer.write(reason.encode())
    sys.exit(status)
