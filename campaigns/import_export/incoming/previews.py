"""What an import would do, for a person to read before they agree to it."""

from pydantic import BaseModel, Field

from campaigns.import_export.incoming.batches import Batch
from campaigns.import_export.incoming.rehearsal import FileReport
from rules.common.binder.importing import PICTURE, ROW, by_category
from rules.common.parcels.parcel import Unpack
from rules.common.wording import counted


class Made(BaseModel):
    kind: str = Field(description="Such as `page` or `character`, or `row` in a rule table.")
    summary: str = Field(description="Such as “12 pages”.")
    names: list[str]
    already_there: list[str] = Field(description="The names that such a thing has already.")


class FilePreview(BaseModel):
    name: str
    becomes: list[Made]
    replaces: list[str] = Field(description="What of the campaign's own it takes the place of.")
    warnings: list[str] = Field(description="What to check.")
    left_out: list[str]
    is_a_picture: bool = Field(description="If so, it comes in with the files that name it.")
    is_a_repeat: bool = Field(description="Whether all that it makes is `already_there`.")
    error: str | None = Field(description="Why it cannot be imported.")


class ImportPreview(BaseModel):
    files: list[FilePreview]


def preview_of(batch: Batch) -> ImportPreview:
    return ImportPreview(files=[_of_one(report) for report in batch.reports])


def _of_one(report: FileReport) -> FilePreview:
    becomes = [
        Made(
            kind=category.kind,
            summary=counted(len(things), category.one, category.several),
            names=[thing.name for thing in things],
            already_there=[thing.name for thing in things if thing in report.namesakes],
        )
        for category, things in by_category(report.things).items()
    ]
    commands = (piece.command for piece in report.pieces)
    replaces = [each.holds for each in commands if isinstance(each, Unpack) and each.replaces]
    named = {thing for thing in report.things if thing.category.kind not in (ROW, PICTURE.kind)}
    return FilePreview(
        name=report.name,
        becomes=becomes,
        replaces=replaces,
        warnings=report.warnings,
        left_out=report.omissions,
        is_a_picture=report.is_a_picture,
        is_a_repeat=bool(named) and named <= report.namesakes and not replaces,
        error=report.fault and str(report.fault),
    )
