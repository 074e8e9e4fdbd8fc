"""The words of a seat's latest entries, kept at hand while it is typing in Find anything."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from cachetools import TTLCache

from campaigns.play import log
from campaigns.play.news import news_since
from campaigns.play.state import CampaignState
from campaigns.talk.search import speaker_of, words_of
from rules.common.talk.amending import AMENDMENT
from rules.engine import Entry, Seat

LATEST = 1_000
"""Of those that reached the seat. If others counted, the last one found would tell of them."""
MOST_CHARACTERS = 5_000_000
"""For all seats of all campaigns together."""
LONGEST_IDLE = 600.0


class LogLine(NamedTuple):
    seq: int
    speaker: str
    text: str
    folded: str


class _Kept(NamedTuple):
    seq: int
    names: Mapping[str, str]
    lines: Mapping[int, tuple[LogLine, ...]]
    """By entry, newest first."""

    def size(self) -> int:
        return 100 * len(self.lines) + sum(len(line.text) for line in chain(*self.lines.values()))


_kept: TTLCache[tuple[str, Seat], _Kept] = TTLCache(
    MOST_CHARACTERS, ttl=LONGEST_IDLE, getsizeof=_Kept.size
)
_lock = threading.Lock()


def latest_lines(state: CampaignState, seat: Seat) -> Iterator[LogLine]:
    """Newest first, without bookkeeping."""
    with _lock:
        kept = _kept.get((state.id, seat))
    if kept is None or kept.seq != state.seq:
        kept = (kept and _caught_up(kept, state, seat)) or _read(state, seat)
        # One that is too large to keep is read again each time.
        with _lock, suppress(ValueError):
            _kept[state.id, seat] = kept
    return chain(*kept.lines.values())


def _read(state: CampaignState, seat: Seat) -> _Kept:
    entries = islice(log.reaching(state, seat), LATEST)
    return _Kept(state.seq, state.names, {each.seq: _lines(state, each, seat) for each in entries})


def _caught_up(kept: _Kept, state: CampaignState, seat: Seat) -> _Kept | None:
    news = news_since(state, kept.seq)
    if news.incomplete or kept.names != state.names:
        return None
    fresh = (each for each in reversed(news.entries) if each.reached(seat))
    lines = {**{each.seq: _lines(state, each, seat) for each in fresh}, **kept.lines}
    lines |= {each.seq: _lines(state, each, seat) for each in news.amended if each.seq in lines}
    return _Kept(state.seq, state.names, dict(islice(lines.items(), LATEST)))


def _lines(state: CampaignState, entry: Entry, seat: Seat) -> tuple[LogLine, ...]:
    return tuple(
        LogLine(
            entry.seq,
            speaker_of(state, entry, event),
            event.text(state.names),
            words_of(state, entry, event),
        )
        for event in entry.events_for(seat)
        if event.sentence and event.kind != AMENDMENT and not event.edited
    )
