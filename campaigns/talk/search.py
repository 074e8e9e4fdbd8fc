"""Finding entries by their words, their sender and their kind, among those that a seat may read."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from campaigns.play import log
from campaigns.play.shapes import Seq
from campaigns.play.state import CampaignState
from rules.common.folding import folded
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
    words = folded(search.q).split()
    trace, is_of_kind = KINDS[search.kind] if search.kind else ("", lambda event: True)

    def matches(entry: Entry) -> bool:
        events = (each for each in entry.events_for(seat) if each.kind != AMENDMENT)
        texts = (words_of(state, entry, event) for event in events if is_of_kind(event))
        return any(all(word in text for word in words) for text in texts)

    traces = _traces(state, words)
    candidates = log.containing(state, [trace], search.seat, search.before, words=traces)
    return log.first_page(filter(matches, candidates), search.limit)


def speaker_of(state: CampaignState, entry: Entry, event: Event) -> str:
    """The name that heads its card."""
    sender = state.names.get(entry.seat or "", "")
    if event.kind == "roll" and event.roll:
        return event.roll.roller or sender
    if event.kind == "say":
        return event.post.speaker if event.post and event.post.speaker else sender
    return ""


def words_of(state: CampaignState, entry: Entry, event: Event) -> str:
    sender = state.names.get(entry.seat or "", "") if event.kind == "say" else ""
    return folded(f"{sender} {speaker_of(state, entry, event)} {event.text(state.names)}")


def _traces(state: CampaignState, words: list[str]) -> list[str]:
    """The parts of the words that SQL can prefilter by: ASCII only, and not in a seat's name."""
    names = folded(" ".join(state.names.values()))
    return [run for run in re.findall("[a-z0-9]{2,}", " ".join(words)) if run not in names][:5]
