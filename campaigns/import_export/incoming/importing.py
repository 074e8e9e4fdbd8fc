"""Carrying out an import that has been rehearsed: its pictures, and then one command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, Field

from campaigns.core.access import Access
from campaigns.import_export.importers.reading import LeftOut, PictureFile, summed_up
from campaigns.import_export.incoming.batches import NOT_NAMED, Batch
from campaigns.import_export.incoming.rehearsal import FileReport
from campaigns.media import picture_files
from campaigns.media.imaging.scaling import Size
from campaigns.media.quota import NewFiles, new_files
from campaigns.media.stored_files import Use
from campaigns.play import store
from campaigns.play.perform import perform
from campaigns.web.upload_queue import let_others_pass
from rules.common.binder.importing import ROW, ImportTogether, in_words
from rules.common.parcels.parcel import kind_of
from rules.engine import NotAllowed, NotFound, Refusal, View


class Imported(BaseModel):
    id: str
    kind: str = Field(description="What was made, such as `map`. Of several things, the first.")
    warnings: list[str] = Field(description="What to check, and what was not carried over.")


class ImportedFiles(Imported):
    seq: int | None = Field(description="The entry to `undo`, unless nothing has changed.")
    summary: str = Field(description="All that was made, such as “12 pages and 1 map”.")
    unforeseen: int = Field(description="How many of the first warnings no preview could give.")


def importing_view(access: Access) -> View:
    """The view of a seat that may bring things in at all. Ask before reading its file."""
    state = store.current(access.campaign)
    view = state.view(access.seat)
    if view.seat.is_spectator:
        raise NotAllowed("Spectators can watch and talk, but not import.")
    state.require_open()
    return view


def carry_out(access: Access, batch: Batch) -> ImportedFiles:
    """All of the files, or none. Call it during a turn to upload."""
    _require_no_fault(batch.reports)
    pieces = [piece for report in batch.reports for piece in report.pieces]
    unforeseen: list[str] = []
    with new_files(access) as files:
        pictures = _Pictures(files, batch.spent)
        steps = [piece.with_pictures(pictures.keep, unforeseen).as_json() for piece in pieces]
        together = {"type": ImportTogether.model_fields["type"].default, "steps": steps}
        entry = perform(access, together if steps[1:] else steps[0])
    unforeseen = [*pictures.warnings(), *dict.fromkeys(unforeseen)]
    id = next(event.about for event in entry.events if event.about)
    return ImportedFiles(
        id=id,
        kind=_kind_of(access, id),
        warnings=[*unforeseen, *_warnings(batch.reports)],
        seq=entry.seq if entry.undoable else None,
        summary=in_words([thing for report in batch.reports for thing in report.things]),
        unforeseen=len(unforeseen),
    )


class _Pictures:
    """Stores each picture once."""

    def __init__(self, files: NewFiles, spent: int) -> None:
        self._files, self._spent = files, spent
        self._kept: dict[tuple[PictureFile, Use], tuple[str, Size] | None] = {}
        self._refused: list[LeftOut] = []

    def keep(self, picture: PictureFile, use: Use) -> tuple[str, Size] | None:
        if (picture, use) not in self._kept:
            self._kept[picture, use] = self._stored(picture, use)
            let_others_pass()
        return self._kept[picture, use]

    def warnings(self) -> Iterator[str]:
        for why in dict.fromkeys(each.why for each in self._refused if not each.name):
            yield f"The picture in the file is left out. {why}"
        for line in summed_up(each for each in self._refused if each.name):
            yield f"Left out: {line}"

    def _stored(self, picture: PictureFile, use: Use) -> tuple[str, Size] | None:
        try:
            with picture.open() as sent:
                write = partial(picture_files.write, use, sent, spent=self._spent)
                return self._files.add(use, write)
        except Refusal as refusal:
            self._refused.append(LeftOut("picture", picture.name, str(refusal)))
            return None


def _require_no_fault(reports: Sequence[FileReport]) -> None:
    """A picture that nothing names is only left out, unless there is nothing else."""
    for report in [each for each in reports if not each.is_a_picture] or reports:
        if fault := report.fault:
            raise type(fault)(f"{report.name}: {fault}") if reports[1:] else fault


def _warnings(reports: Sequence[FileReport]) -> Iterator[str]:
    is_alone = sum(not report.is_a_picture for report in reports) == 1
    for report in reports:
        for line in (*report.warnings, *(f"Left out: {each}" for each in report.omissions)):
            yield line if is_alone else f"{report.name}: {line}"
    unnamed = (each.name for each in reports if each.is_a_picture and each.fault)
    for line in summed_up(LeftOut("picture", name, NOT_NAMED) for name in unnamed):
        yield f"Left out: {line}"


def _kind_of(access: Access, id: str) -> str:
    with suppress(NotFound):
        return kind_of(store.current(access.campaign).view(access.seat), id)
    return ROW
