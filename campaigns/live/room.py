"""A room: one campaign's open sockets in this process, and the ordered delivery of news to them."""

import asyncio
import logging
import threading
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from campaigns.core.access import Access, lapsed
from campaigns.live import crowding, presence
from campaigns.live.feeds import Delivery, HtmlFeed, JsonFeed, message
from campaigns.live.workers import in_worker
from campaigns.play import store
from campaigns.play.news import News, missed_by, news_since
from campaigns.play.state import Table
from campaigns.storage.database import refusal_for
from rules.engine import Entry, Refusal, Seat, View

HEARTBEAT_SECONDS = 15.0
SHUT_OUT = 4403
CROWDED = 4429
FAULT = 4500

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    access: Access
    feed: HtmlFeed | JsonFeed
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    viewing_as: str = ""

    def seat_at(self, table: Table) -> Seat:
        return table.watched_by(self.access.seat, self.viewing_as)

    def messages(self, delivery: Delivery) -> list[str]:
        return self.feed.messages(delivery, self.seat_at(delivery.news.table))

    def position(self, type: str, table: Table) -> list[str] | int:
        """A message that says which `seq` this listener has reached."""
        try:
            return [message(type, seq=table.seq_for(self.seat_at(table)))]
        except Refusal:
            return SHUT_OUT


Outbox = list[tuple[Listener, list[str] | int]]
"""For each listener, its messages, or else the code to close it with."""


class Room:
    """One campaign's listeners. All of them stand at `table`, and one delivery runs at a time."""

    def __init__(self, table: Table, on_empty: Callable[[], object]) -> None:
        self.table = table
        self.waiting: deque[News] = deque()
        self.listeners: list[Listener] = []
        """Replaced rather than changed, because a worker may be reading it."""
        self._sockets: Counter[str] = Counter()
        self._on_empty = on_empty
        self._behind = False
        self._obeying: int | None = None
        self._loop = asyncio.get_running_loop()
        self._turn = asyncio.Lock()
        self._knocked = asyncio.Event()
        self._porter = asyncio.create_task(self._attend())

    @property
    def present(self) -> frozenset[str]:
        return presence.at(self.table.id)

    def look_again(self) -> None:
        """Another process has written, or may have. Safe to call from any thread."""
        self._behind = True
        self.knock()

    def knock(self) -> None:
        """Have a delivery made soon. Safe to call from any thread."""
        self._loop.call_soon_threadsafe(self._knocked.set)

    def flash(self, message_for: Callable[[View], str | None]) -> None:
        """Send something that is not kept, such as a ping. Safe to call from any thread."""

        def compose() -> Outbox:
            # Catching up first shuts out any socket that another process has revoked.
            outbox = self._compose(self.present, checking=True)
            for listener in self.listeners:
                with suppress(Refusal):
                    if text := message_for(self.table.view_from(listener.seat_at(self.table))):
                        outbox.append((listener, [text]))
            return outbox

        async def send() -> None:
            async with self._turn:
                await self._post(await in_worker(compose))

        asyncio.run_coroutine_threadsafe(send(), self._loop)

    def admit(self, seat: str) -> None:
        """Count a socket in, until it leaves."""
        crowding.require_room(self._sockets, seat)
        self._sockets[seat] += 1

    async def enter(self, listener: Listener, after: int | None) -> None:
        """Send a listener what it has missed, and from then on all that happens."""
        async with self._turn:
            present = self.present | {listener.access.seat}
            await self._post(await in_worker(self._compose, present, True))
            outbox = await in_worker(self._catch_up, listener, after, present)
            self._seat([*self.listeners, listener])
            await self._post(outbox)

    def leave(self, listener: Listener) -> None:
        self._sockets[listener.access.seat] -= 1
        self.drop(listener)
        if self._sockets.total() == 0:
            self._porter.cancel()
            self._on_empty()

    async def deliver(self, *, heartbeat: bool = False) -> None:
        """Push whatever is waiting. A heartbeat also pushes what only the database knows of."""
        async with self._turn:
            self._knocked.clear()
            work = self._beat if heartbeat else partial(self._compose, self.present, False)
            await self._post(await in_worker(work))

    async def obey(self, command: Callable[[], Entry]) -> Entry:
        """Carry out a listener's command and push its result, with one trip to a worker."""
        async with self._turn:
            entry, outbox = await in_worker(self._obeyed, command)
            await self._post(outbox)
        return entry

    def hear(self, news: News) -> None:
        """Safe to call from any thread."""
        self.waiting.append(news)
        if self._obeying != threading.get_ident():
            self.knock()

    def _obeyed(self, command: Callable[[], Entry]) -> tuple[Entry, Outbox]:
        self._obeying = threading.get_ident()
        try:
            entry = command()
        finally:
            self._obeying = None
        # A repeated key makes no news, and its entry may be another process's.
        return entry, self._compose(self.present, checking=not self.waiting)

    async def _attend(self) -> None:
        next_beat = self._loop.time() + HEARTBEAT_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_beat):
                    await self._knocked.wait()
            due = self._loop.time() >= next_beat
            if due:
                next_beat = self._loop.time() + HEARTBEAT_SECONDS
            with suppress(Refusal):
                await self.deliver(heartbeat=due)

    def _beat(self) -> Outbox:
        """A credential that has expired is in no campaign's log, so this is where it lapses."""
        outbox = self._compose(self.present, checking=True)
        gone = lapsed(each.access for each in self.listeners)
        return outbox + [
            (each, SHUT_OUT if each.access in gone else each.position("heartbeat", self.table))
            for each in self.listeners
        ]

    def _compose(self, present: frozenset[str], checking: bool) -> Outbox:
        checking, self._behind = checking or self._behind, False
        outbox: Outbox = []
        try:
            for news in self._unsent(checking):
                outbox += _addressed(Delivery(news, present), self.listeners, recheck=news.revokes)
            # With no news, someone has come or gone, or has opened something else.
            return outbox or _addressed(Delivery(News(self.table), present), self.listeners)
        except Exception as error:
            if not refusal_for(error):
                logger.exception("A delivery failed")
            # There is no telling who has what, so everyone reconnects.
            return [(listener, FAULT) for listener in self.listeners]

    def _unsent(self, checking: bool) -> Iterator[News]:
        """The waiting news in order, with any gap in it filled from the log."""
        while self.waiting:
            news = self.waiting.popleft()
            if news.table.seq > self.table.seq:
                if news.follows != self.table.seq:
                    news = news_since(news.table, self.table.seq)
                self.table = news.table
                yield news
        if checking and (table := store.current(self.table.id)).seq != self.table.seq:
            news, self.table = news_since(table, self.table.seq), table
            yield news

    def _catch_up(self, listener: Listener, after: int | None, present: frozenset[str]) -> Outbox:
        missed = News(self.table)
        if after is not None:
            with suppress(Refusal):  # Whoever has lost their seat is shut out just below.
                missed = missed_by(listener.seat_at(self.table), self.table, after)
        outbox = _addressed(Delivery(missed, present), [listener], recheck=True)
        return [*outbox, (listener, listener.position("ready", self.table))]

    async def _post(self, outbox: Outbox) -> None:
        closed = set()
        for listener, post in outbox:
            if listener in closed:
                continue
            try:
                if isinstance(post, list):
                    for text in post:
                        await listener.send(text)
                    continue
                await listener.close(post)
            except Exception:
                # Sending to a socket that is closing raises, and must not rob the others.
                logger.debug("A socket went away during a delivery", exc_info=True)
            closed.add(listener)
            self.drop(listener)

    def drop(self, listener: Listener) -> None:
        self._seat([each for each in self.listeners if each is not listener])
        self._knocked.set()

    def _seat(self, listeners: list[Listener]) -> None:
        self.listeners = listeners
        presence.note(self.table.id, frozenset(each.access.seat for each in listeners))


def _addressed(delivery: Delivery, listeners: list[Listener], *, recheck: bool = False) -> Outbox:
    gone = lapsed(each.access for each in listeners) if recheck else ()
    outbox: Outbox = []
    for listener in listeners:
        try:
            shut_out = listener.access in gone
            outbox.append((listener, SHUT_OUT if shut_out else listener.messages(delivery)))
        except Refusal:
            outbox.append((listener, SHUT_OUT))
    return outbox
