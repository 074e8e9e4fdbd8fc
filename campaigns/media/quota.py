"""How many pictures and sounds a seat may send and a campaign may keep."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

from campaigns.core.access import Access
from campaigns.core.codes import new_id
from campaigns.core.limits import RateLimit, TooLarge
from campaigns.media import file_use, picture_files, stored_files
from campaigns.media.imaging.scaling import Size
from campaigns.media.stored_files import Use
from campaigns.play import store
from campaigns.play.state import CampaignState
from campaigns.storage.database import Unavailable, refusal_for
from campaigns.storage.files import drafting
from rules.common.sound.recordings import MOST_RECORDINGS

T = TypeVar("T")

HOUR = 3600
JUST_UPLOADED = 600
"""Seconds for which an unused file is kept, since another process may be about to use it."""


@dataclass(frozen=True)
class Quota:
    files: int
    bytes: int
    noun: str

    def is_reached_by(self, files: int, bytes: int) -> bool:
        return files >= self.files or bytes >= self.bytes


# Separate quotas, so that no number of portraits from a player can crowd out the GM's maps.
QUOTAS: dict[Use, Quota] = {
    "pictures": Quota(2_000, 1_000_000_000, "pictures on maps, handouts and pages"),
    "portraits": Quota(5_000, 100_000_000, "portraits"),
    "sounds": Quota(MOST_RECORDINGS, 500_000_000, "uploaded sounds"),
}
BY_A_GM = RateLimit(600 / HOUR, 600, "A GM can make at most 600 uploads an hour. Wait a minute.")
BY_A_PLAYER = RateLimit(60 / HOUR, 60, "You can upload at most 60 pictures an hour. Wait a minute.")


class NewFiles:
    """The files of one command. However many they are, they count as one of a GM's uploads."""

    def __init__(self, access: Access) -> None:
        self._state, self._seat = store.current(access.campaign), access.seat
        self._sizes: dict[Use, list[int]] = {}
        """Of the files in use, and of those that are about to be."""
        self.stored: dict[Path, Use] = {}

    def add(self, use: Use, write: Callable[[IO[bytes]], T]) -> tuple[str, T]:
        """Store a file, and give its name and what `write` returned."""
        if not self._state.seat(self._seat).is_gm:
            BY_A_PLAYER.spend(self._seat)
        elif not self._sizes:
            BY_A_GM.spend(self._seat)
        self._require_room(use)
        name = new_id()
        with drafting(path := stored_files.path_of(self._state.id, use, name)) as draft:
            written = write(draft)
        self.stored[path] = use
        self._sizes[use].append(path.stat().st_size)
        return name, written

    def _require_room(self, use: Use) -> None:
        if use not in self._sizes:
            used, kept = file_use.in_use(self._state), stored_files.all_of(self._state.id, use)
            self._sizes[use] = [file.st_size for name, file in kept.items() if (use, name) in used]
        quota, sizes = QUOTAS[use], self._sizes[use]
        if quota.is_reached_by(len(sizes), sum(sizes)):
            raise TooLarge(
                f"A campaign can have at most {quota.files:,} {quota.noun}, of "
                f"{quota.bytes // 10**6:,} MB in all. Remove one that you no longer need."
            )


@contextmanager
def new_files(access: Access) -> Iterator[NewFiles]:
    """If the block raises, they all go again."""
    files = NewFiles(access)
    try:
        yield files
    except Exception as error:
        # With the database out of reach, the command may have been saved after all.
        if not isinstance(refusal_for(error), Unavailable):
            for path in files.stored:
                path.unlink()
        raise
    for use in set(files.stored.values()):
        _make_room(store.current(access.campaign), use)


@contextmanager
def new_file(access: Access, use: Use, write: Callable[[IO[bytes]], T]) -> Iterator[tuple[str, T]]:
    with new_files(access) as files:
        yield files.add(use, write)


def new_picture(
    access: Access, use: Use, upload: IO[bytes]
) -> AbstractContextManager[tuple[str, Size]]:
    return new_file(access, use, partial(picture_files.write, use, upload))


def _make_room(state: CampaignState, use: Use) -> None:
    """Files that nothing uses stay, for undo, until their room is needed. The stalest go first."""
    quota, kept = QUOTAS[use], stored_files.all_of(state.id, use)
    count, total = len(kept), sum(file.st_size for file in kept.values())
    if not quota.is_reached_by(count - 1, total):
        return
    replaced = [name for each, name in file_use.lately_replaced(state) if each == use]
    named = {*replaced, *(name for each, name in file_use.in_use(state) if each == use)}
    settled = time.time() - JUST_UPLOADED
    forgotten = [name for name in kept.keys() - named if kept[name].st_mtime < settled]
    for name in (*sorted(forgotten, key=lambda name: kept[name].st_mtime), *reversed(replaced)):
        if name in kept and quota.is_reached_by(count - 1, total):
            stored_files.path_of(state.id, use, name).unlink(missing_ok=True)
            count, total = count - 1, total - kept[name].st_size
