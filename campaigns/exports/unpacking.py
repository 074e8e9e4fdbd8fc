"""Reading a zip that anyone may have made. Nothing in it is ever written under its own name."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from campaigns.exports.layout import MANIFEST
from campaigns.limits import TooLarge
from rules.engine.refusals import Malformed

MOST_UNPACKED = 1_000_000_000
MOST_FILES = 20_000
LARGEST_PIECE = 64_000_000
"""One line or one picture: the most that is in memory at a time."""

LITTER = re.compile(r"(^|/)(__MACOSX/|\.DS_Store$|\._|Thumbs\.db$|desktop\.ini$)|/$")
ESCAPES = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")


class Zip:
    """Its files by name, counted from the folder that holds the manifest."""

    def __init__(self, file: IO[bytes]) -> None:
        with _intact():
            self._zip = zipfile.ZipFile(file)
        members = self._zip.infolist()
        if len(members) > MOST_FILES:
            raise TooLarge(f"That zip holds {len(members):,} files. The most is {MOST_FILES:,}.")
        if sum(member.file_size for member in members) > MOST_UNPACKED:
            raise TooLarge("That zip unpacks to more than 1 GB, which is the most.")
        named = {_name_of(member): member for member in members}
        named = {name: member for name, member in named.items() if not LITTER.search(name)}
        manifests = [name for name in named if PurePosixPath(name).name == MANIFEST]
        if len(manifests) != 1:
            raise Malformed(f"That zip is not one Bulkhead campaign: it needs one {MANIFEST}.")
        top = manifests[0].removesuffix(MANIFEST)
        self.members = {name.removeprefix(top): member for name, member in named.items()}

    def read(self, name: str) -> bytes:
        with self._open(name) as file:
            return _within_limit(name, file.read(LARGEST_PIECE + 1))

    def lines(self, name: str) -> Iterator[tuple[int, bytes]]:
        """Those that are not blank, each with its number."""
        with self._open(name) as file:
            for number, line in enumerate(iter(lambda: file.readline(LARGEST_PIECE + 1), b""), 1):
                if _within_limit(f"Line {number} of {name}", line).strip():
                    yield number, line

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self.members:
            raise Malformed(f"That export has no {name}.")
        with _intact(), self._zip.open(self.members[name]) as file:
            yield file


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if ESCAPES.search(name):
        raise Malformed(f"That zip names a path outside itself: {name[:80]}")
    if member.flag_bits & 1:
        raise Malformed("That zip has a password. Zip it again without one.")
    # The other methods can unpack far past the size that a file declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Malformed("That zip uses an unusual compression. Zip it again with Deflate.")
    return name.removeprefix("./")


def _within_limit(what: str, piece: bytes) -> bytes:
    if len(piece) > LARGEST_PIECE:
        raise TooLarge(f"{what} is over {LARGEST_PIECE // 1_000_000} MB, which is the most.")
    return piece


@contextmanager
def _intact() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise Malformed("That is not a zip file, or it is damaged or cut short.") from error
