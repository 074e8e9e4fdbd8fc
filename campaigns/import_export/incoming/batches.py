"""The files of one import, read and rehearsed in turn. Nothing here changes a campaign."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple

from campaigns.core.access import Access
from campaigns.import_export.archives.zips import Zip
from campaigns.import_export.importers.embedded import Embedded
from campaigns.import_export.importers.notes.notebook import NOTE_FILE
from campaigns.import_export.importers.notes.titles import title_for
from campaigns.import_export.importers.reading import (
    PICTURE_NAMES,
    LeftOut,
    LoosePictures,
    PictureFile,
    Source,
)
from campaigns.import_export.incoming.readers import LONE_PICTURE, form_of, read_file
from campaigns.import_export.incoming.rehearsal import FileReport, Rehearsal
from campaigns.play import store
from rules.engine import Malformed, Refusal, plain_errors

NOT_NAMED = "No other file names it."
UNNAMED_PICTURE = f"That is a picture, which no other file here names. {LONE_PICTURE}"


class SentFile(NamedTuple):
    name: str
    file: IO[bytes]


@dataclass(frozen=True)
class Batch:
    reports: list[FileReport]
    """One for each file, in the order in which they were sent."""
    spent: int
    """About how much memory they take."""


@contextmanager
def rehearsed(
    access: Access, files: Sequence[SentFile], kind: str | None = None
) -> Iterator[Batch]:
    """Its pictures can be opened until the block ends. With a `kind`, any other is a fault."""
    with tempfile.TemporaryFile() as spool:
        yield _Reader(access, files, kind, Embedded(spool)).read()


class _Reader:
    def __init__(
        self, access: Access, files: Sequence[SentFile], kind: str | None, embedded: Embedded
    ) -> None:
        self._rehearsal = Rehearsal(store.current(access.campaign), access.seat)
        self._files, self._kind, self._embedded = files, kind, embedded
        self._pictures = LoosePictures()
        self._carriers: dict[SentFile, list[PictureFile]] = {}
        """The files that hold nothing but pictures, with those."""
        self._zipped: dict[SentFile, list[PictureFile]] = {}
        """The pictures of each zip but a vault, whose reader tells of its own."""

    def read(self) -> Batch:
        for sent in self._files:
            self._gather_pictures(sent)
        others = [sent for sent in self._files if sent not in self._carriers]
        first = {sent: self._report(sent, others, may_wait=len(others) > 1) for sent in others}
        reports = {sent: first[sent] or self._report(sent, others) for sent in others}
        pieces = (piece for each in reports.values() if each for piece in each.pieces)
        used = {picture for piece in pieces for picture in piece.pictures.values()}
        for sent, pictures in self._carriers.items():
            fault = Malformed(UNNAMED_PICTURE) if used.isdisjoint(pictures) else None
            reports[sent] = FileReport(sent.name, fault=fault, is_a_picture=True)
        for sent, pictures in self._zipped.items():
            if (report := reports[sent]) and not report.fault:
                unused = (title_for(each.name) for each in pictures if each not in used)
                report.left_out += [LeftOut("picture", name, NOT_NAMED) for name in unused]
        in_order = [report for sent in self._files if (report := reports[sent])]
        return Batch(in_order, self._embedded.spent)

    def _gather_pictures(self, sent: SentFile) -> None:
        """Those in a zip count too, since a folder of pictures is most easily sent as one."""
        form, pictures, holds_more = form_of(sent.file), [], False
        if form == "picture":
            pictures = [PictureFile(partial(_rewound, sent.file), sent.name)]
        elif form == "zip" and self._rehearsal.view.seat.is_gm:
            # A zip that cannot be opened is refused when its turn comes to be read.
            with suppress(Refusal):
                zip = Zip(sent.file)
                names = [name for name in zip.members if name.lower().endswith(PICTURE_NAMES)]
                pictures = [PictureFile(partial(zip.open, name), name) for name in names]
                holds_more = len(names) < len(zip.members)
                if not any(map(NOTE_FILE.search, zip.members)):
                    self._zipped[sent] = pictures
        for picture in pictures:
            self._pictures.add(picture)
        if pictures and not holds_more and len(self._files) > 1:
            self._carriers[sent] = pictures

    def _report(
        self, sent: SentFile, among: list[SentFile], *, may_wait: bool = False
    ) -> FileReport | None:
        """None if the file is better read after the others."""
        beside = tuple(each.name for each in among if each is not sent)
        view = self._rehearsal.view
        source = Source(sent.name, view, self._embedded, self._pictures, beside, self._kind)
        try:
            with plain_errors():
                reading = read_file(sent.file, source)
            return None if reading.waits and may_wait else self._rehearsal.play(reading, source)
        except Refusal as fault:
            # Its traceback would keep the whole parsed file in memory.
            return FileReport(sent.name, fault=type(fault)(str(fault)))


def _rewound(file: IO[bytes]) -> "nullcontext[IO[bytes]]":
    file.seek(0)
    return nullcontext(file)
