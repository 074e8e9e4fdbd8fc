"""How many pictures a seat may send and a campaign may keep."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from campaigns.core.access import Access
from campaigns.core.limits import RateLimit, TooLarge
from campaigns.media import file_use, picture_files
from campaigns.media.imaging.scaling import Size
from campaigns.media.picture_files import Use
from campaigns.play import store
from campaigns.play.state import CampaignState
from campaigns.storage.database import Unavailable, refusal_for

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
    "pictures": Quota(2_000, 1_000_000_000, "pictures on maps and handouts"),
    "portraits": Quota(5_000, 100_000_000, "portraits"),
}
BY_A_GM = RateLimit(600 / HOUR, 600, "A GM can upload at most 600 pictures an hour. Wait a minute.")
BY_A_PLAYER = RateLimit(60 / HOUR, 60, "You can upload at most 60 pictures an hour. Wait a minute.")


@contextmanager
def new_picture(
    access: Access, use: Use, upload: IO[bytes], spent: int = 0
) -> Iterator[tuple[str, Size]]:
    """Store an upload, and yield its name and size. If the block raises, the file is removed."""
    state = store.current(access.campaign)
    _require_room(state, use)
    (BY_A_GM if state.seat(access.seat).is_gm else BY_A_PLAYER).spend(access.seat)
    name, size = picture_files.keep(state.id, use, upload, spent)
    try:
        yield name, size
    except Exception as error:
        # With the database out of reach, the command may have been saved after all.
        if not isinstance(refusal_for(error), Unavailable):
            picture_files.path_of(state.id, use, name).unlink()
        raise
    _make_room(store.current(state.id), use)


def _require_room(state: CampaignState, use: Use) -> None:
    quota, used = QUOTAS[use], file_use.in_use(state)
    kept = picture_files.all_of(state.id, use)
    sizes = [file.st_size for name, file in kept.items() if (use, name) in used]
    if quota.is_reached_by(len(sizes), sum(sizes)):
        raise TooLarge(
            f"A campaign can have at most {quota.files:,} {quota.noun}, of "
            f"{quota.bytes // 10**6:,} MB in all. Remove one that you no longer need."
        )


def _make_room(state: CampaignState, use: Use) -> None:
    """Files that nothing uses stay, for undo, until their room is needed. The stalest go first."""
    quota, kept = QUOTAS[use], picture_files.all_of(state.id, use)
    count, total = len(kept), sum(file.st_size for file in kept.values())
    if not quota.is_reached_by(count - 1, total):
        return
    replaced = [name for each, name in file_use.lately_replaced(state) if each == use]
    named = {*replaced, *(name for each, name in file_use.in_use(state) if each == use)}
    settled = time.time() - JUST_UPLOADED
    forgotten = [name for name in kept.keys() - named if kept[name].st_mtime < settled]
    for name in (*sorted(forgotten, key=lambda name: kept[name].st_mtime), *reversed(replaced)):
        if name in kept and quota.is_reached_by(count - 1, total):
            picture_files.path_of(state.id, use, name).unlink(missing_ok=True)
            count, total = count - 1, total - kept[name].st_size
