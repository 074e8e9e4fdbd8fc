"""Find anything: one seat's view, its offers, the rules and the latest of its log, as one list."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from campaigns.play import log
from campaigns.play.state import CampaignState
from campaigns.talk.latest import latest_lines
from campaigns.web.reference import reference_for
from rules.boards.map import Map
from rules.common.binder.page import Page
from rules.common.binder.plain_text import plain
from rules.common.finding.doing import OFFER, checked, offer_matches
from rules.common.finding.excerpts import Marked, excerpt, marked
from rules.common.finding.findable import Findable
from rules.common.finding.matching import Indexed, Match, best_first, indexed_in, matches_among
from rules.common.finding.words import Fit, Query
from rules.common.names import name_of
from rules.engine import Line, Seat, Text

ENTRY, RULES = "entry", "rules"
USUAL_RESULTS, MOST_RESULTS = 16, 100
LOGS_SHARE = 4
"""However much else fits, one result in so many can be from the log."""
EXCERPT = 160


class Wanted(BaseModel):
    q: Annotated[Text, Field(max_length=200)] = ""
    kind: Line = ""
    limit: int = Field(default=USUAL_RESULTS, ge=1, le=MOST_RESULTS)


class Result(NamedTuple):
    match: Match
    title: Marked
    excerpt: Marked
    label: str


class Finder:
    """It reads only the seat's view and events, so no count, order or excerpt can tell more.

    Even with no words it reads them, so that they are indexed while the first is being typed.
    """

    def __init__(self, state: CampaignState, seat: Seat, wanted: Wanted) -> None:
        self.state, self.seat, self.wanted = state, seat, wanted
        self.view = state.view_from(seat)
        self.query = Query(wanted.q)

    def results(self) -> tuple[list[Result], bool]:
        """The best, then the log's from the newest back, and whether there are more of either."""
        limit = self.wanted.limit
        things, more = log.first_page(self._things(), limit)
        room = max(limit - len(things), limit // LOGS_SHARE)
        entries, earlier = log.first_page(self._entries(), room)
        shown = [*things[: limit - len(entries)], *entries]
        is_cut = more or earlier or len(things) + len(entries) > limit
        return [self.result(match, EXCERPT) for match in shown], is_cut

    def again(self, id: str, row: str) -> Match | None:
        """One that was found a moment ago, if it is still there."""
        matches = chain(self._things(), self._entries())
        return next(
            (each for each in matches if (each.thing.id, each.thing.row) == (id, row)), None
        )

    def result(self, match: Match, length: int) -> Result:
        thing = match.thing
        title = thing.title or thing.part_of
        holder = self.view.find(Page, thing.within) or self.view.find(Map, thing.within)
        return Result(
            match,
            title=marked(self.query, title),
            excerpt=excerpt(self.query, plain(thing.text), length, title),
            label=f"{thing.label} · {name_of(holder)}" if holder else thing.label,
        )

    def _things(self) -> Iterator[Match]:
        """Only the offers that are reached get checked."""
        return filter(None, (checked(self.view, match) for match in self._in_order))

    @cached_property
    def _in_order(self) -> list[Match]:
        indexed = chain(indexed_in(self.view), _rules_of(self.state.system.slug))
        wanted = (each for each in indexed if self._wants(each.thing.kind))
        matches = list(matches_among(self.query, wanted))
        if self._wants(OFFER) and not self.state.archived:
            matches += offer_matches(self.view, self.query)
        return best_first(matches)

    def _entries(self) -> Iterator[Match]:
        lines, found = latest_lines(self.state, self.seat), None
        for seq, speaker, text, folded in lines if self._wants(ENTRY) else ():
            if seq != found and self.query.fit("", folded) is not None:
                found = seq
                thing = Findable(str(seq), ENTRY, "Log", speaker or "The game", text)
                yield Match(Fit.IN_THE_TEXT, thing)

    def _wants(self, kind: str) -> bool:
        return bool(self.query.words) and self.wanted.kind in ("", kind)


@cache
def _rules_of(game: str) -> tuple[Indexed, ...]:
    return tuple(
        Indexed.of(Findable(each.anchor, RULES, "Rules", each.title, each.text, part_of="Rules"))
        for each in reference_for(game).sections
    )
