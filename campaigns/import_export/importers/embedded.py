"""Pictures inside a JSON file. They go straight to the disk, and only the rest is parsed."""

import binascii
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from campaigns.core.codes import new_id
from campaigns.core.limits import TooLarge
from campaigns.web.parsing import parse_json
from campaigns.web.weight import weight
from rules.engine import LONGEST_TEXT, Malformed

PIECE = 262_144
"""Longer than any text that people can write, however it is escaped."""
LARGEST_REST = 16_000_000

PADDING = b"\0"
"""UTF-16 puts this between ASCII characters. No JSON holds one otherwise."""
ENCODED = re.compile(rb"(data:[^,]{0,100},)?[A-Za-z0-9+/\\]{60}")
NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]")
SHORT_WEBP = re.compile(rb'"(UklGR[A-Za-z0-9+/]{%d,}={0,2})"' % LONGEST_TEXT)
"""One of our own pictures, which may be shorter than a piece. A parcel can hold thousands."""
CUT_ESCAPE = re.compile(rb"\\(u[0-9A-Fa-f]{0,3})?\Z")


class Embedded:
    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._places: dict[str, range] = {}
        self.spent = 0
        """About how much memory the rest of the largest file takes while it is imported."""

    def set_aside(self, file: IO[bytes]) -> bytes:
        """The file, with a short name in place of each long run of base64."""
        rest, pieces = bytearray(), iter(lambda: file.read(PIECE), b"")
        for piece in pieces:
            rest += piece
            start = rest.rfind(b'"') + 1
            if start and len(rest) - start > PIECE and _is_base64(rest[start : start + 1_000]):
                rest[start:] = self._spool_string(bytes(rest[start:]), pieces)
            rest[-3 * PIECE :] = SHORT_WEBP.sub(self._spool_whole, rest[-3 * PIECE :])
            if len(rest) > LARGEST_REST:
                most = LARGEST_REST // 10**6
                raise TooLarge(f"Apart from its pictures, a file can be at most {most} MB.")
        text = bytes(rest)
        self.spent = max(self.spent, 3 * weight(text))
        return text

    @contextmanager
    def picture(self, value: str) -> Iterator[IO[bytes]]:
        """The bytes of a string from the parsed file, whether it was set aside or not."""
        place = self._places.get(value)
        with tempfile.TemporaryFile() as file:
            try:
                file.writelines(_decoded(self._texts(place) if place else iter([value])))
            except (ValueError, Malformed):
                raise Malformed("That picture is damaged or cut short.") from None
            file.seek(0)
            yield file

    def _spool_string(self, piece: bytes, pieces: Iterator[bytes]) -> bytes:
        """Move the rest of a string to the spool file. Returns its name, and what follows it."""
        start = self._spool.tell()
        padding = piece[: len(piece) - len(piece.lstrip(PADDING))]
        while piece and b'"' not in piece:
            self._spool.write(piece.replace(PADDING, b""))
            piece = next(pieces, b"")
        last, quote, after = piece.partition(b'"')
        self._spool.write(last.replace(PADDING, b""))
        name = new_id()
        self._places[name] = range(start, self._spool.tell())
        return name.encode().replace(b"", padding) + quote + after

    def _spool_whole(self, string: re.Match[bytes]) -> bytes:
        return b'"' + self._spool_string(string[1] + b'"', iter(()))

    def _texts(self, place: range) -> Iterator[str]:
        self._spool.seek(place.start)
        held = b""
        for at in place[::PIECE]:
            piece = held + self._spool.read(min(PIECE, place.stop - at))
            cut = CUT_ESCAPE.search(piece, max(0, len(piece) - 5))
            piece, held = (piece[: cut.start()], cut[0]) if cut else (piece, b"")
            yield str(parse_json(b'"%s"' % piece, "That picture"))


def _is_base64(start: bytearray) -> bool:
    return bool(ENCODED.match(start.replace(PADDING, b"")))


def _decoded(texts: Iterator[str]) -> Iterator[bytes]:
    """Some programs write a data URL, some break the lines, and some leave off the padding."""
    held = ""
    for text in texts:
        held += NOT_BASE64.sub("", text.rpartition(",")[2])
        whole = len(held) - len(held) % 4
        yield binascii.a2b_base64(held[:whole])
        held = held[whole:]
    yield binascii.a2b_base64(held + "==")
