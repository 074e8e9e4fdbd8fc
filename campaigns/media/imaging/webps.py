"""Reading WebP with libwebp itself, which scales as it decodes. Pillow takes 16 bytes a pixel."""

import struct
from dataclasses import dataclass

from PIL import Image
from webp import WebPDecoderConfig, ffi, lib  # type: ignore[attr-defined]

from campaigns.media.imaging.scaling import Size

HEADER = 64
LOSSLESS = 2
SCALING = slice(7, 10)
"""Where `use_scaling`, `scaled_width` and `scaled_height` are among the ints of libwebp's
WebPDecoderOptions. The binding has no names for them."""


@dataclass(frozen=True)
class Features:
    size: Size
    has_alpha: bool
    is_animated: bool
    is_lossless: bool


def features_of(data: bytes) -> Features:
    found = ffi.new("WebPBitstreamFeatures *")
    _require_success(lib.WebPGetFeatures(data, len(data), found))
    size = (found.width, found.height)
    return Features(
        size, bool(found.has_alpha), bool(found.has_animation), found.format == LOSSLESS
    )


def size_of(header: bytes, file_length: int) -> Size | None:
    """None unless the file is a still WebP, and as long as its header says."""
    try:
        features = features_of(header)
    except ValueError:
        return None
    is_whole = header[:8] == b"RIFF" + struct.pack("<I", file_length - 8)
    return features.size if is_whole and not features.is_animated else None


def decoded(data: bytes, size: Size | None = None) -> Image.Image:
    features, config = features_of(data), WebPDecoderConfig.new()
    size = size or features.size
    if size != features.size:
        ffi.cast("int *", ffi.addressof(config.ptr, "options"))[SCALING] = [1, *size]
    pixels = bytearray(4 * size[0] * size[1])
    output = config.output.u.RGBA
    output.rgba = ffi.cast("uint8_t *", ffi.from_buffer(pixels))
    output.size, output.stride = len(pixels), 4 * size[0]
    config.output.colorspace, config.output.is_external_memory = lib.MODE_RGBA, 1
    _require_success(lib.WebPDecode(data, len(data), config.ptr))
    mode = "RGBA" if features.has_alpha else "RGBX"
    return Image.frombuffer(mode, size, pixels, "raw", mode, 0, 1)


def is_plain(data: bytes) -> bool:
    """Whether a WebP is lossy and opaque. Such a file is never expensive to decode."""
    return data[12:16] == b"VP8 "


def is_only_pixels(data: bytes) -> bool:
    """Whether it is plain and whole, with no metadata after its one chunk."""
    length = int.from_bytes(data[16:20], "little")
    return is_plain(data) and len(data) == 20 + length + length % 2


def exif_of(data: bytes) -> bytes:
    at = 12
    while at + 8 <= len(data):
        name, length = struct.unpack_from("<4sI", data, at)
        if name == b"EXIF":
            return data[at + 8 : at + 8 + length]
        at += 8 + length + length % 2
    return b""


def _require_success(status: int) -> None:
    if status == lib.VP8_STATUS_OUT_OF_MEMORY:
        raise MemoryError
    if status != lib.VP8_STATUS_OK:
        raise ValueError(f"libwebp gave status {status}")
