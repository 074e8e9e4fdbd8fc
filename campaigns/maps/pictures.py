"""Picture files: reading an upload, keeping it, and cutting one zone out of it."""

import io
import math
import shutil
import threading
from functools import lru_cache
from pathlib import Path
from typing import IO, Literal, get_args

from django.conf import settings
from PIL import Image, ImageDraw, ImageOps, UnidentifiedImageError
from shapely import Polygon, get_parts

from campaigns.codes import new_id
from campaigns.files.writing import write_whole
from campaigns.limits import TooLarge
from rules.boards.zones.geometry import Outline, bounds_of
from rules.common.pictures import Picture
from rules.engine.refusals import Malformed, NotFound

Use = Literal["pictures", "portraits"]

MOST_PIXELS = 150_000_000
LONGEST_SIDE = 4096
"""Phones fail to draw anything much larger."""
LONGEST_TILE_SIDE = 2048
PORTRAIT = (256, 256)

# The limit is checked below, with a message of our own, before anything is decoded.
Image.MAX_IMAGE_PIXELS = None

_one_at_a_time = threading.Lock()
"""The largest picture takes 600 MB to decode."""
_cutting = threading.Lock()


def keep(campaign: str, use: Use, upload: IO[bytes]) -> tuple[str, tuple[int, int]]:
    """Store an upload, scaled and stripped of its metadata. Returns its name and its size."""
    with _one_at_a_time:
        image = _read(upload, LONGEST_SIDE if use == "pictures" else 4 * PORTRAIT[0])
    if use == "portraits":
        image = ImageOps.fit(image, PORTRAIT)
    name = new_id()
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=88, method=2)
    write_whole(path_of(campaign, use, name), encoded.getvalue())
    return name, image.size


def path_of(campaign: str, use: Use, name: str) -> Path:
    return _folder_of(campaign) / use / f"{name}.webp"


def contents(campaign: str, use: Use, name: str) -> bytes:
    try:
        return path_of(campaign, use, name).read_bytes()
    except FileNotFoundError:
        raise NotFound("There is no such picture.") from None


def all_of(campaign: str) -> list[tuple[Use, str]]:
    folders = ((use, _folder_of(campaign) / use) for use in get_args(Use))
    return [(use, path.stem) for use, folder in folders for path in sorted(folder.glob("*.webp"))]


def restore(campaign: str, use: Use, name: str, webp: bytes) -> None:
    """Store a picture that Bulkhead has scaled before, under its old name and byte for byte."""
    with _one_at_a_time:
        _read(io.BytesIO(webp), LONGEST_SIDE)
    with Image.open(io.BytesIO(webp)) as image:
        if image.format != "WEBP" or max(image.size) > LONGEST_SIDE:
            raise Malformed(f"It is not a WebP of at most {LONGEST_SIDE:,} pixels a side.")
    write_whole(path_of(campaign, use, name), webp)


def discard_all(campaign: str) -> None:
    shutil.rmtree(_folder_of(campaign), ignore_errors=True)


@lru_cache(maxsize=256)
def tile(campaign: str, picture: Picture, outline: Outline) -> bytes:
    """The picture within an outline's bounds, and nothing of it outside the outline itself."""
    with _cutting:
        whole = _decoded(campaign, picture.file)
    density = whole.width / picture.width
    corners = [((x - picture.left) * density, (y - picture.top) * density) for x, y in outline]
    left, top, right, bottom = bounds_of(corners)
    shrink = min(1, LONGEST_TILE_SIDE / max(right - left, bottom - top))
    canvas = Image.new("RGBA", _scaled(right - left, bottom - top, by=shrink))

    x, y = max(0, math.floor(left)), max(0, math.floor(top))
    far = (min(whole.width, math.ceil(right)), min(whole.height, math.ceil(bottom)))
    if x < far[0] and y < far[1]:
        # Masked before it is scaled or compressed, so that no neighbour's pixel bleeds in.
        piece = _masked(whole.crop((x, y, *far)), [(px - x, py - y) for px, py in corners])
        piece = piece.resize(_scaled(*piece.size, by=shrink))
        canvas.paste(piece, (round((x - left) * shrink), round((y - top) * shrink)))
    encoded = io.BytesIO()
    canvas.save(encoded, "WEBP", quality=85, method=2)
    return encoded.getvalue()


def _read(upload: IO[bytes], longest_side: int) -> Image.Image:
    try:
        with Image.open(upload, formats=("PNG", "JPEG", "WEBP")) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                size = f"{opened.width:,} × {opened.height:,}"
                raise TooLarge(f"That picture is {size}. The most is 150 megapixels.")
            opened.draft("RGB", (longest_side, longest_side))
            image = _in_colour(opened)
            image.thumbnail((longest_side, longest_side))
            return ImageOps.exif_transpose(image)
    except UnidentifiedImageError:
        raise Malformed("That file is not a PNG, JPEG or WebP picture.") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise Malformed("That picture is damaged or cut short. Save it again.") from error


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit greys would clip them to white.
        image = image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


@lru_cache(maxsize=2)
def _decoded(campaign: str, name: str) -> Image.Image:
    return Image.open(io.BytesIO(contents(campaign, "pictures", name))).convert("RGBA")


def _masked(image: Image.Image, corners: list[tuple[float, float]]) -> Image.Image:
    mask = Image.new("1", image.size)
    for part in get_parts(Polygon(corners).buffer(-1, join_style="mitre")):
        if not part.is_empty:
            ImageDraw.Draw(mask).polygon(list(part.exterior.coords), fill=1)
    return Image.composite(image, Image.new("RGBA", image.size), mask)


def _scaled(width: float, height: float, *, by: float) -> tuple[int, int]:
    return max(1, round(width * by)), max(1, round(height * by))


def _folder_of(campaign: str) -> Path:
    return Path(settings.DATA_FOLDER) / "uploads" / campaign
