"""Small sound files, laid out as encoders and taggers leave them. Each names a secret in a tag."""

import math
import struct

SECRET = b"The Tallyman"
COVER = b"\xff\xd8\xff\xe0" + b"\xff\xfb\x90\x00" * 20_000
"""Like any JPEG it holds bytes that look like MP3 frames, and it outgrows an Ogg page."""


def wav(seconds=1, *, codec=1, extensible=False, streamed=False):
    def chunk(name, body, size=None):
        return name + struct.pack("<I", size or len(body)) + body + bytes(len(body) % 2)

    period = b"".join(
        struct.pack("<h", round(9_000 * math.sin(n * math.pi / 8))) for n in range(16)
    )
    format = struct.pack("<HHIIHH", 0xFFFE if extensible else codec, 1, 8_000, 16_000, 2, 16)
    if extensible:
        format += struct.pack("<HHIH", 22, 16, 4, codec) + bytes.fromhex(
            "0000 0000 1000 8000 00aa 0038 9b71"
        )
    tags = chunk(b"LIST", b"INFO" + chunk(b"INAM", SECRET + b"\0"))
    samples = chunk(b"data", period * round(500 * seconds), 0xFFFFFFFF if streamed else None)
    return chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", format) + tags + samples)


def mp3(*, tagged=True):
    frame, count = b"\xff\xfb\x90\x00".ljust(417, b"\0"), 38
    counted = frame[:36] + b"Info" + struct.pack(">III", 3, count, 417 * (count + 1))
    frames = counted.ljust(417, b"\0") + frame * count
    if not tagged:
        return frames
    fields = {b"TIT2": b"\0" + SECRET, b"APIC": b"\0image/jpeg\0\3\0" + COVER}
    tag = b"".join(name + struct.pack(">IH", len(x), 0) + x for name, x in fields.items())
    size = bytes(len(tag) >> shift & 0x7F for shift in (21, 14, 7, 0))
    return b"ID3\3\0\0" + size + tag + bytes(9) + frames + (b"TAG" + SECRET).ljust(128, b"\0")


def crc(page):
    """Bit by bit, as RFC 3533 gives it."""
    value = 0
    for byte in page:
        value ^= byte << 24
        for _ in range(8):
            value = value << 1 ^ (0x104C11DB7 if value >> 31 else 0)
    return struct.pack("<I", value)


def ogg(codec="opus", comment=b"TITLE=" + SECRET):
    comments = struct.pack("<III", 0, 1, len(comment)) + comment
    first, second = {
        "opus": (
            b"OpusHead" + struct.pack("<BBHIHB", 1, 1, 0, 48_000, 0, 0),
            b"OpusTags" + comments,
        ),
        "vorbis": (
            b"\1vorbis" + struct.pack("<IBIiiiBB", 0, 1, 48_000, 0, 64_000, 0, 0xB8, 1),
            b"\3vorbis" + comments + b"\1",
        ),
        "theora": (b"\x80theora" + bytes(35), b"\x81theora" + comments),
    }[codec]
    pages = []

    def page(flags, position, segments):
        head = b"OggS\0" + struct.pack("<BqII", flags, position, 7, len(pages))
        rest = bytes([len(segments), *map(len, segments)]) + b"".join(segments)
        pages.append(head + crc(head + bytes(4) + rest) + rest)

    page(2, 0, [first])
    segments = [second[at : at + 255] for at in range(0, len(second) + 1, 255)]
    for at in range(0, len(segments), 255):
        page(1 if at else 0, 0, segments[at : at + 255])
    page(4, 48_000, [b"\xf8\xff\xfe"] * 50)
    return b"".join(pages)


def m4a(*, moov_first=False, video=False):
    def box(name, *parts):
        return struct.pack(">I", 8 + sum(map(len, parts))) + name + b"".join(parts)

    def track(handler, entry):
        table = box(b"stbl", box(b"stsd", bytes(7), b"\1", entry))
        return box(b"trak", box(b"mdia", box(b"hdlr", bytes(8), handler), box(b"minf", table)))

    aac = bytes.fromhex("00000000 0319 000100 0411 4015 000000 00002000 00002000 0502 1208 060102")
    sound = box(b"mp4a", bytes(16), struct.pack(">HHIHH", 1, 16, 0, 44_100, 0), box(b"esds", aac))
    title = box(b"ilst", box(b"\xa9nam", box(b"data", struct.pack(">II", 1, 0), SECRET)))
    moov = box(
        b"moov",
        box(b"mvhd", bytes(12), struct.pack(">II", 1_000, 1_000), bytes(80)),
        track(b"soun", sound),
        track(b"vide", box(b"avc1", bytes(78))) if video else b"",
        box(b"udta", box(b"meta", bytes(4), title)),
    )
    mdat = box(b"mdat", b"\1" * 2_000)
    return box(b"ftyp", b"M4A ", bytes(4)) + (moov + mdat if moov_first else mdat + moov)
