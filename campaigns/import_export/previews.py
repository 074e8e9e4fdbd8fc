"""What an import would do, for a person to read before they agree to it."""

from pydantic import BaseModel, Field

from campaigns.import_export.batches import Batch
from campaigns.import_export.rehearsal import Account
from rules.common.binder.importing import PICTURE, ROW, by_sort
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
    return ImportPreview(files=[_of_one(account) for account in batch.accounts])


def _of_one(account: Account) -> FilePreview:
    becomes = [
        Made(
            kind=sort.kind,
            summary=counted(len(things), sort.one, sort.several),
            names=[thing.name for thing in things],
            already_there=[thing.name for thing in things if thing in account.namesakes],
        )
        for sort, things in by_sort(account.things).items()
    ]
    commands = (piece.command for piece in account.pieces)
    replaces = [each.holds for each in commands if isinstance(each, Unpack) and each.replaces]
    named = {thing for thing in account.things if thing.sort.kind not in (ROW, PICTURE.kind)}
    return FilePreview(
        name=account.name,
        becomes=becomes,
        replaces=replaces,
        warnings=account.warnings,
        left_out=account.omissions,
        is_a_picture=account.is_a_picture,
        is_a_repeat=bool(named) and named <= account.namesakes and not replaces,
        error=account.fault and str(account.fault),
    )
