"""Taking the tags out of a sound file, since a title or a cover may give a secret away.

The sound itself is never decoded or changed. Walking a container also shows whether it is cut short
or holds a video, which a tag reader does not report.
"""

import re
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from itertools import count

from rules.engine import Malformed

CUT_SHORT = "That sound file is damaged or cut short. Save or download it again."
VIDEO = "That is a video. Save its sound alone, as an MP3."
UNKNOWN = "That is not an MP3, Ogg, M4A or WAV file."

LAYER_III_FRAME = re.compile(rb"\0*(\xff[\xe2\xe3\xf2\xf3\xfa\xfb])")
UNSTATED_LENGTH = 0x7FFF0000
"""A program that streams a WAV cannot know its length, and writes one at least this large."""
NO_COMMENTS = {
    b"\x01vorbis": b"\x03vorbis" + bytes(8) + b"\x01",
    b"OpusHea": b"OpusTags" + bytes(8),
}
"""By the start of an Ogg stream's first packet, an empty second one."""
MP4_CONTAINERS = (b"moov", b"trak", b"mdia")
MP4_TAGS = (b"udta", b"meta", b"uuid")
BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def _mp3(data: bytearray) -> None:
    """ID3v2 tags stand before the frames, and APE and ID3v1 tags after them."""
    while data.startswith(b"ID3"):
        size = sum(byte << 7 * place for place, byte in enumerate(reversed(data[6:10])))
        has_footer = data[5] & 0x10
        del data[: size + (20 if has_footer else 10)]
    if data[-128:-125] == b"TAG":
        del data[-128:]
    if data[-32:-24] == b"APETAGEX":
        del data[-int.from_bytes(data[-20:-16], "little") :]
    if not (frame := LAYER_III_FRAME.match(data)):
        raise Malformed(UNKNOWN if data else CUT_SHORT)
    del data[: frame.start(1)]


def _wav(data: bytearray) -> None:
    kept, at = bytearray(b"WAVE"), 12
    while at + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        if name in (b"fmt ", b"data"):
            chunk = data[at + 8 : at + 8 + size]
            if len(chunk) < size < UNSTATED_LENGTH:
                raise Malformed(CUT_SHORT)
            kept += name + struct.pack("<I", len(chunk)) + chunk + bytes(len(chunk) % 2)
        at += 8 + size + size % 2
    data[4:] = struct.pack("<I", len(kept)) + kept


def _mp4(data: bytearray, at: int = 0, end: int | None = None, depth: int = 0) -> None:
    """A tag becomes free space of the same size, since other boxes hold offsets into the file."""
    end = len(data) if end is None else end
    while at + 8 <= end:
        (size, name), inside = struct.unpack_from(">I4s", data, at), at + 8
        if size == 1:
            (size,), inside = struct.unpack_from(">Q", data, inside), at + 16
        after = at + size if size else end
        if not inside <= after <= end:
            raise Malformed(CUT_SHORT)
        if name == b"hdlr" and data[inside + 8 : inside + 12] == b"vide":
            raise Malformed(VIDEO)
        if name in (*MP4_TAGS, b"free"):
            data[at + 4 : at + 8], data[inside:after] = b"free", bytes(after - inside)
        elif (name,) == MP4_CONTAINERS[depth : depth + 1]:
            _mp4(data, inside, after, depth + 1)
        at = after


def _ogg(data: bytearray) -> None:
    """Each stream's comments are overwritten where they lie, so that no page changes its size."""
    unwritten: dict[bytes, bytes] = {}
    for start, lengths, body, end in _ogg_pages(data):
        stream, is_first = bytes(data[start + 14 : start + 18]), data[start + 5] & 0x02
        if is_first:
            codec = bytes(data[body : body + 7])
            if codec == b"\x80theora":
                raise Malformed(VIDEO)
            if codec in NO_COMMENTS:
                unwritten[stream] = NO_COMMENTS[codec]
        elif stream in unwritten:
            # A packet ends with its first segment of under 255 bytes.
            last = next((n for n, length in zip(count(1), lengths) if length < 255), None)
            size, blank = sum(lengths[:last]), unwritten.pop(stream)
            data[body : body + size] = blank[:size].ljust(size, b"\0")
            if last is None:
                unwritten[stream] = blank[size:]
            data[start + 22 : start + 26] = bytes(4)
            data[start + 22 : start + 26] = ogg_checksum(data[start:end])


def _ogg_pages(data: bytearray) -> Iterator[tuple[int, bytearray, int, int]]:
    """Each page's start, the lengths of its segments, and where those start and end."""
    start = 0
    while data.startswith(b"OggS", start):
        body = start + 27 + data[start + 26]
        lengths = data[start + 27 : body]
        if (end := body + sum(lengths)) > len(data):
            raise Malformed(CUT_SHORT)
        yield start, lengths, body, end
        start = end
    del data[start:]


def ogg_checksum(page: bytes | bytearray) -> bytes:
    """Ogg's CRC is zlib's with every byte mirrored, and no inversion before or after."""
    mirrored = zlib.crc32(page.translate(BITS_REVERSED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return mirrored.to_bytes(4, "big").translate(BITS_REVERSED)


STRIPPERS: Mapping[str, Callable[[bytearray], None]] = {
    "audio/mpeg": _mp3,
    "audio/wav": _wav,
    "audio/mp4": _mp4,
    "audio/ogg": _ogg,
}


def strip_tags(data: bytearray, type: str) -> None:
    if type not in STRIPPERS:
        raise Malformed(UNKNOWN)
    try:
        STRIPPERS[type](data)
    except (IndexError, struct.error):
        raise Malformed(CUT_SHORT) from None
