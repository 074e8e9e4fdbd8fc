"""Reading a PNG a strip at a time. Pillow can only load all of one, at four bytes a pixel."""

import struct
import zlib
from collections.abc import Iterator
from typing import IO

from PIL import Image, ImageFile

PIECE = 65_536
UNFILTERED = b"\0"
LAYOUTS = {"1", "L", "LA", "I;16B", "P", "P;1", "P;2", "P;4", "RGB", "RGBA"}
"""The pixel layouts that Pillow can turn back into the file's own bytes."""


def comes_in_strips(png: ImageFile.ImageFile) -> bool:
    (tile,) = png.tile
    is_whole = tile.extents == (0, 0, *png.size)
    return is_whole and tile.args in LAYOUTS and not png.info.get("interlace")


class Strips:
    """A row is stored as its difference from the row above.

    So Pillow is handed each strip as a small picture of its own, which starts with the rows that
    it shares with the last strip, already decoded.
    """

    def __init__(self, png: ImageFile.ImageFile, file: IO[bytes]) -> None:
        (tile,) = png.tile
        self._png, self._layout = png, str(tile.args)
        self._row_bytes = len(Image.new(png.mode, (png.width, 1)).tobytes("raw", self._layout))
        self._pieces = _compressed(file, tile.offset)
        self._inflater = zlib.decompressobj()
        self._last = Image.new(png.mode, (png.width, 0))
        self._bottom = 0

    def rows(self, top: int, bottom: int) -> Image.Image:
        width, height = self._last.size
        shared = (
            UNFILTERED + self._last.crop((0, y, width, y + 1)).tobytes("raw", self._layout)
            for y in range(height - (self._bottom - top), height)
        )
        data = b"".join([*shared, *self._inflated((bottom - self._bottom) * (1 + self._row_bytes))])
        size = (width, bottom - top)
        strip = Image.frombytes(self._png.mode, size, zlib.compress(data, 0), "zip", self._layout)
        if self._png.palette:
            strip.putpalette(self._png.palette)
        strip.info = self._png.info
        self._last, self._bottom = strip, bottom
        return strip

    def _inflated(self, count: int) -> Iterator[bytes]:
        while count:
            compressed = self._inflater.unconsumed_tail or next(self._pieces, b"")
            piece = self._inflater.decompress(compressed, count)
            if not piece and (self._inflater.eof or not compressed):
                raise EOFError
            count -= len(piece)
            yield piece


def _compressed(file: IO[bytes], start: int) -> Iterator[bytes]:
    """The contents of the IDAT chunks. Each has a length and a name before it, and a CRC after."""
    file.seek(start - 8)
    while (head := file.read(8))[4:] == b"IDAT":
        (left,) = struct.unpack(">I", head[:4])
        while piece := file.read(min(left, PIECE)):
            left -= len(piece)
            yield piece
        file.read(4)
