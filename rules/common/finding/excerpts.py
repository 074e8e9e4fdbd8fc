"""The plain words round a match, and which of them matched."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from rules.common.finding.words import Query
from rules.common.folding import folded

LEAD = 30
"""How many characters may come before the match, so that it shows even on a phone."""
CUT = "…"

Span = tuple[int, int]


class Marked(NamedTuple):
    text: str
    marks: tuple[Span, ...] = ()

    @property
    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The whole text in order, each piece with whether it is marked."""
        done = 0
        for start, end in self.marks:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


def excerpt(query: Query, text: str, length: int, title: str = "") -> Marked:
    """About `length` characters, round the words that the title does not account for."""
    match = _unfolded(text, _best_place(query, folded(text), folded(title)))
    start = 0 if match <= LEAD else text.find(" ", match - LEAD, match) + 1 or match - LEAD // 2
    end = start + length
    if end < len(text):
        end = max(text.rfind(" ", end - LEAD, end + 1), 0) or end
    return marked(query, CUT * (start > 0) + text[start:end] + CUT * (end < len(text)))


def marked(query: Query, text: str) -> Marked:
    letters = folded(text)
    marks: list[Span] = []
    for first, after in sorted(span for word in query.words for span in word.spans_in(letters)):
        start = _unfolded(text, first)
        end = max(_unfolded(text, after), _unfolded(text, after - 1) + 1)
        if marks and not text[marks[-1][1] : start].strip():
            earlier = marks.pop()
            start, end = earlier[0], max(end, earlier[1])
        marks.append((start, end))
    return Marked(text, tuple(marks))


def _best_place(query: Query, text: str, title: str) -> int:
    if phrase := query.phrase_in(text):
        return phrase.start()
    for word in sorted(query.words, key=lambda word: (word.is_in(title), -len(word.letters))):
        if found := word.starts_one_in(text):
            return found.start()
        if word.is_in(text):
            return text.find(word.letters)
    return 0


def _unfolded(text: str, place: int) -> int:
    """Which character of a text became the one at this place, once it was folded."""

    def length_through(last: int) -> int:
        return len(folded(text[: last + 1]))

    has_not_moved = length_through(place - 1) <= place < length_through(place)
    return place if has_not_moved else bisect_right(range(len(text)), place, key=length_through)
