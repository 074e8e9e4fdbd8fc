"""Reading a zip that anyone may have made. Nothing in it is ever written under its own name."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from campaigns.core.limits import TooLarge, largest_for_the_disk, require_disk_for
from campaigns.import_export.archives.layout import MANIFEST
from rules.engine import Malformed

MOST_UNPACKED = 1_000_000_000
MOST_GROWTH = 20
"""A zip may unpack to more than the above, if that is no more than so many times its size."""
LARGEST_LIST = 14_000_000
"""Enough to list a picture for every entity that a campaign may hold."""
LONGEST_LINE = 64_000_000
MOST_BLANK_LINES = 1_000

NAMED_IN_UTF_8 = 0x800
WESTERN_DOS = "cp850"

LITTER = re.compile(r"(^|/)(__MACOSX/|\.DS_Store$|\._|Thumbs\.db$|desktop\.ini$)|/$")
ESCAPES = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")


class _Guarded(io.RawIOBase):
    """Refuses a huge list of files, which zipfile would hold in ten times as much memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.is_listing = True

    def read(self, size: int = -1) -> bytes:
        if self.is_listing and size > LARGEST_LIST:
            raise TooLarge("That zip holds too many files. The most is about 120,000.")
        return self._file.read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def unpacks_within_limit(archive: zipfile.ZipFile, size: int) -> bool:
    return unpacked_size(archive) <= max(MOST_UNPACKED, MOST_GROWTH * size)


def unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


class Zip:
    """An uploaded zip. Its `members` go by their paths, without folders and a system's litter."""

    def __init__(self, file: IO[bytes]) -> None:
        guarded = _Guarded(file)
        with _intact():
            self._zip = zipfile.ZipFile(guarded)
        guarded.is_listing = False
        if not unpacks_within_limit(self._zip, file.seek(0, os.SEEK_END)):
            raise TooLarge(
                f"That zip unpacks to more than 1 GB, and more than {MOST_GROWTH} times its size. "
                "Zip it again without compression."
            )
        require_disk_for(unpacked_size(self._zip), largest_for_the_disk())
        named = {_name_of(member): member for member in self._zip.infolist()}
        self.members = {name: member for name, member in named.items() if not LITTER.search(name)}
        self.manifests = [name for name in self.members if PurePosixPath(name).name == MANIFEST]

    def read(self, name: str) -> bytes:
        with self.open(name) as file:
            contents = file.read(LONGEST_LINE + 1)
        _require_short(name, contents)
        return contents

    def lines(self, name: str) -> Iterator[tuple[int, bytes]]:
        """A file's lines that are not blank, each with its number."""
        blank = 0
        with self.open(name) as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), b""), 1):
                _require_short(f"Line {number} of {name}", line)
                blank = blank + 1 if line.isspace() else 0
                if blank > MOST_BLANK_LINES:
                    raise Malformed(f"{name} has over {MOST_BLANK_LINES:,} blank lines in a row.")
                if not blank:
                    yield number, line

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with _intact(), self._zip.open(self.members[name]) as file:
            yield file


class ExportZip(Zip):
    """An exported campaign. Its files are named relative to the folder that holds the manifest."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        if len(self.manifests) != 1:
            raise Malformed(f"That zip is not one Bulkhead campaign: it needs one {MANIFEST}.")
        top = self.manifests[0].removesuffix(MANIFEST)
        self.members = {name.removeprefix(top): member for name, member in self.members.items()}

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self.members:
            raise Malformed(f"That export has no {name}.")
        with super().open(name) as file:
            yield file


def _name_of(member: zipfile.ZipInfo) -> str:
    name = _as_it_was_named(member).replace("\\", "/")
    if ESCAPES.search(name):
        raise Malformed(f"That zip names a path outside itself: {name[:80]}")
    if member.flag_bits & 1:
        raise Malformed("That zip has a password. Zip it again without one.")
    # The other methods can unpack far past the size that a file declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Malformed("That zip uses an unusual compression. Zip it again with Deflate.")
    return name.removeprefix("./")


def _as_it_was_named(member: zipfile.ZipInfo) -> str:
    """Macs write UTF-8 without saying so, and Windows its DOS code page, which need not be 437."""
    has_a_second_name = member.filename != member.orig_filename.replace(os.sep, "/")
    if member.flag_bits & NAMED_IN_UTF_8 or has_a_second_name:
        return member.filename
    written = member.filename.encode("cp437")
    try:
        return written.decode()
    except UnicodeDecodeError:
        return written.decode(WESTERN_DOS)


def _require_short(what: str, piece: bytes) -> None:
    if len(piece) > LONGEST_LINE:
        raise TooLarge(f"{what} is over {LONGEST_LINE // 1_000_000} MB, which is the most.")


@contextmanager
def _intact() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise Malformed("That is not a zip file, or it is damaged or cut short.") from error
