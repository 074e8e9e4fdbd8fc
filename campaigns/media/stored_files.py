"""Where a campaign's pictures and sounds are kept. A file never changes once it is stored."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Literal

from campaigns.media import picture_files, sound_files
from campaigns.storage.files import drafting, uploads_folder
from rules.engine import Malformed

Use = Literal["pictures", "portraits", "sounds"]

SUFFIXES: Mapping[Use, str] = {"pictures": ".webp", "portraits": ".webp", "sounds": ".audio"}
"""A sound keeps the format that it came in, which its contents tell."""


def path_of(campaign: str, use: Use, name: str) -> Path:
    return uploads_folder(campaign) / use / f"{name}{SUFFIXES[use]}"


def all_of(campaign: str, use: Use) -> dict[str, os.stat_result]:
    paths = (uploads_folder(campaign) / use).glob(f"*{SUFFIXES[use]}")
    return {path.stem: path.stat() for path in paths}


def restore(campaign: str, use: Use, name: str, exported: IO[bytes]) -> None:
    """Store a file that Bulkhead has kept before, under its old name."""
    write = sound_files.write if use == "sounds" else picture_files.write_unchanged
    with drafting(path_of(campaign, use, name)) as draft:
        write(exported, draft)


def copy(source: str, target: str, use: Use, name: str) -> None:
    """Copy a file from one campaign to another."""
    with path_of(source, use, name).open("rb") as file, drafting(path_of(target, use, name)) as to:
        shutil.copyfileobj(file, to)


def is_whole(campaign: str, use: Use, name: str) -> bool:
    read_header = sound_files.type_of if use == "sounds" else picture_files.size_of
    try:
        with path_of(campaign, use, name).open("rb") as file:
            return bool(read_header(file))
    except (FileNotFoundError, Malformed):
        return False
