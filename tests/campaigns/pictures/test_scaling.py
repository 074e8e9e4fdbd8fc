"""Reading a picture in strips, or scaled, gives what reading all of it would."""

import io
import random

import pytest
from PIL import Image, ImageChops

from campaigns.media.imaging import decoding, scaling
from campaigns.media.imaging.converting import convert
from tests.campaigns.pictures.test_maps import encoded


def speckled(mode, size=(203, 157)):
    noise = Image.frombytes("RGBA", (20, 15), random.Random(0).randbytes(1200))
    image = noise.resize(size)
    return image.quantize(13) if mode == "P" else image.convert(mode)


def seen(image):
    """The colour of a pixel counts for as much as it is opaque."""
    return image.convert("RGBA").convert("RGBa")


def difference(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("size", [(203, 157), (61, 47), (7, 5)])
def test_a_png_read_in_strips_has_no_seams(mode, size, monkeypatch):
    monkeypatch.setattr(scaling, "STRIP_PIXELS", 2_000)
    file = encoded(speckled(mode))

    result = scaling.scaled(decoding.opened(io.BytesIO(file), 4096), size)

    whole = Image.open(io.BytesIO(file)).convert(result.mode).resize(size)
    assert (result.mode == "RGBA") == (mode in ("LA", "P", "RGBA"))
    assert difference(seen(result), seen(whole)) <= 2


def test_a_webp_is_scaled_as_it_is_decoded():
    image = speckled("RGB", (400, 300))

    source = decoding.opened(io.BytesIO(encoded(image, "WEBP", lossless=True)), 100)

    assert source.size == (100, 75)
    assert difference(scaling.scaled(source, source.size), image.reduce(4)) <= 2


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_turned_picture_is_kept_upright_and_without_its_metadata(format):
    exif, kept = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010E] = 6, "At home"

    convert("pictures", io.BytesIO(encoded(speckled("RGB"), format, exif=exif)), kept)

    assert (Image.open(kept).size, b"At home" in kept.getvalue()) == ((157, 203), False)


@pytest.mark.parametrize("format", ["PNG", "WEBP"])
def test_an_animation_keeps_its_first_frame(format):
    red, blue = (Image.new("RGB", (30, 20), colour) for colour in ("red", "blue"))
    file, kept = encoded(red, format, save_all=True, append_images=[blue]), io.BytesIO()

    convert("pictures", io.BytesIO(file), kept)

    assert difference(Image.open(kept).convert("RGB"), red) < 8


@pytest.mark.parametrize(
    ("format", "options", "form"),
    [
        ("JPEG", {"progressive": True}, "a progressive JPEG"),
        ("WEBP", {"lossless": True}, "a lossless or transparent WebP"),
    ],
)
def test_a_form_that_must_be_read_whole_has_a_lower_limit(format, options, form, monkeypatch):
    monkeypatch.setattr(decoding, "MOST_HELD", 5_000_000)
    image = Image.new("RGB", (1500, 1000))
    assert decoding.opened(io.BytesIO(encoded(image, format)), 500)

    with pytest.raises(decoding.OverLimit, match=f"as {form} it can have at most 1 megapixel"):
        decoding.opened(io.BytesIO(encoded(image, format, **options)), 500)
