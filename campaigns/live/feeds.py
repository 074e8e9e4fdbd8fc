"""A feed turns news into the messages for one listener: HTML for browsers, JSON for programs."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, TypeVar

from campaigns.core.access import Access
from campaigns.live.cards import card_of
from campaigns.live.display import display_page
from campaigns.live.page import PagePanels, page_of
from campaigns.live.rendering import appended, morphed
from campaigns.play.news import News
from campaigns.play.server_entries import Effect
from campaigns.play.shapes import entry_json
from rules.common.screen.tokens import entity_json
from rules.common.sides.side import Side
from rules.engine import Entry, Focus, Json, Panel, Seat, View

T = TypeVar("T")

LARGEST_PUSH = 1_500_000
"""Bytes of HTML. The largest generated deck, furnished and in the editor, takes about 900 kB."""
LARGEST_JSON_PUSH = 512_000
"""Programs' socket libraries commonly refuse a message of over 1 MiB."""


def message(type: str, **fields: object) -> str:
    return json.dumps({"type": type, **fields}, separators=(",", ":"), ensure_ascii=False)


RESET = message("reset")


@dataclass
class Delivery:
    """One piece of news on its way to many listeners. Those who would get the same share it."""

    news: News
    present: frozenset[str]
    _shared: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._shared:
            self._shared[key] = work()
        result: T = self._shared[key]
        return result

    def cache_key_for(self, seat: Seat) -> Hashable:
        """A cache key: equal for two seats that are told exactly the same of this news."""
        entries = self.news.entries + self.news.amended
        events = [event for entry in entries for event in entry.events]
        told = [event.audience.includes(seat) for event in events]
        concerned = [(each.concerns.includes(seat), not each.moment_for(seat)) for each in events]
        sent = [entry.seat == seat.id for entry in entries]
        return (seat.watched, self.news.state.seq_for(seat), *told, *concerned, *sent)

    def card(self, entry: Entry, seat: Seat, page: PagePanels) -> Panel:
        """An entry's card, built once for all the seats that would get the same one."""
        slots = tuple([page.slots.get(event.slot) for event in entry.events if event.slot])
        key = (entry.seq, entry.undone, seat.is_gm, seat.sees_all, self.cache_key_for(seat), slots)
        return self.once(key, lambda: card_of(self.news.state, entry, seat, page))


class HtmlFeed:
    """Sends the cards of new entries, and only those panels that differ from the last ones sent."""

    def __init__(self, focus: Focus, *, redrawing: bool = False) -> None:
        self.focus = focus
        self._redrawing = redrawing
        self._page: PagePanels | None = None
        self._sides: tuple[Side, ...] = ()

    def messages(self, delivery: Delivery, seat: Seat) -> list[str]:
        news = delivery.news
        old, self._page = self._page, self._page_for(delivery, seat)
        sides, self._sides = self._sides, news.state.world.all(Side)
        # Who holds a side decides who may read the earlier cards, and what the GM's say of that.
        changed_sides = old is not None and sides != self._sides
        if news.incomplete or Effect.CHANGES_SEATS in news.effects or changed_sides:
            return [RESET]
        page = self._page
        fragments = delivery.once(
            (old, page, delivery.cache_key_for(seat)), lambda: _fragments(delivery, seat, old, page)
        )
        has_missed_nothing = old is None and not news.entries and not self._redrawing
        # A reset would reload the page and overflow again, for ever. Send the panels that fit.
        return [_smaller_panels(page)] if has_missed_nothing and RESET in fragments else fragments

    def _page_for(self, delivery: Delivery, seat: Seat) -> PagePanels:
        return delivery.once(
            (seat.viewpoint.id, seat.watched, self.focus),
            lambda: page_of(delivery.news.state, seat, self.focus, delivery.present),
        )


class DisplayFeed(HtmlFeed):
    def _page_for(self, delivery: Delivery, seat: Seat) -> PagePanels:
        state = delivery.news.state
        return delivery.once((DisplayFeed, self.focus), lambda: display_page(state, self.focus))


class JsonFeed:
    """Sends entries, the last of them with what changed in the seat's view."""

    def __init__(self) -> None:
        self._view: View | None = None

    def messages(self, delivery: Delivery, seat: Seat) -> list[str]:
        news = delivery.news
        old, self._view = self._view, news.state.view_from(seat)
        if news.incomplete or (old and old.seat.role != seat.role):
            return [RESET]
        view = self._view
        return delivery.once(
            (old, view, delivery.cache_key_for(seat)), lambda: _entries(news, seat, old, view)
        )


def html_feed(access: Access, focus: Focus, *, redrawing: bool = False) -> HtmlFeed:
    return (DisplayFeed if access.display else HtmlFeed)(focus, redrawing=redrawing)


def _fragments(
    delivery: Delivery, seat: Seat, old: PagePanels | None, page: PagePanels
) -> list[str]:
    news = delivery.news
    fresh = [delivery.card(each, seat, page) for each in news.entries if each.reached(seat)]
    again = (
        [delivery.card(each, seat, page) for each in news.amended_for(seat)] if news.amended else []
    )
    on_cards = {slot.id for card in (*fresh, *again) for slot in card.children}
    panels = page.changed_since(old) if old else (*page.panels.values(), *page.slots.values())

    parts = [morphed(panel) for panel in (*again, *panels) if panel.id not in on_cards]
    if old is None:
        # There is no telling which offers the browser still shows, so all others are cleared.
        kept = "".join(f":not([id='{id}'])" for id in page.slots)
        parts.append(f'<div hx-swap-oob="innerHTML:.slot{kept}"></div>')
    if fresh:
        parts.append(appended(fresh, to="entries"))
    if not parts:
        return []
    seq = news.state.seq_for(seat)
    parts.append(f'<data hx-swap-oob="outerMorph" id="seq" value="{seq}"></data>')
    return _within_limit(["".join(parts)], LARGEST_PUSH)


def _smaller_panels(page: PagePanels) -> str:
    """As many as one push can hold."""
    fragments = sorted(map(morphed, page.panels.values()), key=len)
    totals = accumulate(len(each.encode()) for each in fragments)
    return "".join(fragments[: sum(total <= LARGEST_PUSH for total in totals)])


def _entries(news: News, seat: Seat, old: View | None, view: View) -> list[str]:
    state = news.state
    told: list[Json] = [
        {"entry": entry_json(state, entry, seat)}
        for entry in news.entries
        if entry.events_for(seat)
    ]
    if old:
        put, removed = view.since(old)
        if (put or removed) and not told:
            noticed = [each for each in news.entries if each.seq <= state.seq_for(seat)]
            told = [{"entry": entry_json(state, noticed[-1], seat)}]
        for each in told:
            each.update(put=[], removed=[])
        if told:
            told[-1].update(put=[entity_json(view, each) for each in put], removed=list(removed))
    for entry in news.amended_for(seat):
        unchanged: Json = {"put": [], "removed": []} if old else {}
        told.append({"entry": entry_json(state, entry, seat), **unchanged})
    return _within_limit([message("entry", **each) for each in told], LARGEST_JSON_PUSH)


def _within_limit(messages: list[str], limit: int) -> list[str]:
    return [RESET] if any(len(each.encode()) > limit for each in messages) else messages
