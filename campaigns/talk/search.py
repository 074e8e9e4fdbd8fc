"""Finding entries by their words, their sender and their kind, among those that a seat may read."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from campaigns.play import log
from campaigns.play.shapes import Seq
from campaigns.play.state import CampaignState
from rules.common.talk.amending import AMENDMENT
from rules.engine import Entry, Event, Seat, Text

Kind = Literal["posts", "rolls", "private", "pinned", "game"]

KINDS: Mapping[Kind, tuple[str, Callable[[Event], object]]] = {
    "posts": ('"say"', lambda event: event.kind == "say"),
    "rolls": ('"roll"', lambda event: event.roll),
    "private": ('"in_confidence"', lambda event: event.audience.in_confidence),
    "pinned": ('"pinned"', lambda event: event.post and event.post.pinned),
    "game": ("", lambda event: event.kind not in ("say", "roll")),
}
"""For each, some text that a stored entry of the kind must hold, and the test itself."""


class Search(BaseModel):
    q: Annotated[Text, Field(max_length=200)] = ""
    seat: Text = ""
    kind: Kind | None = None
    before: Seq | None = None
    limit: int = Field(default=50, ge=1, le=500)


def find(state: CampaignState, seat: Seat, search: Search) -> tuple[list[Entry], bool]:
    """The entries that match, newest first, and whether there are earlier ones."""
    words = search.q.lower().split()
    trace, is_of_kind = KINDS[search.kind] if search.kind else ("", lambda event: True)

    def matches(entry: Entry) -> bool:
        events = (each for each in entry.events_for(seat) if each.kind != AMENDMENT)
        texts = (_text(state, entry, event) for event in events if is_of_kind(event))
        return any(all(word in text for word in words) for text in texts)

    candidates = log.containing(state, [trace, *_traces(state, words)], search.seat, search.before)
    return log.first_page(filter(matches, candidates), search.limit)


def _text(state: CampaignState, entry: Entry, event: Event) -> str:
    sender = state.names.get(entry.seat or "", "") if event.kind == "say" else ""
    return f"{sender} {event.post.speaker if event.post else ''} {event.text(state.names)}".lower()


def _traces(state: CampaignState, words: list[str]) -> list[str]:
    """The parts of the words that SQL can prefilter by: ASCII only, and not in a seat's name."""
    names = " ".join(state.names.values()).lower()
    return [run for run in re.findall("[a-z0-9]{2,}", " ".join(words)) if run not in names][:5]
