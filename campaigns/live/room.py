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
from campaigns.live.watching import seat_shown
from campaigns.live.workers import in_worker
from campaigns.play import store
from campaigns.play.news import News, news_since
from campaigns.play.state import CampaignState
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
    is_speaker: bool = False

    @property
    def who(self) -> str:
        return presence.name_for(self.access)

    def seat_at(self, state: CampaignState) -> Seat:
        return seat_shown(state, self.access, self.viewing_as)

    def messages(self, delivery: Delivery) -> list[str]:
        return self.feed.messages(delivery, self.seat_at(delivery.news.state))

    def position(self, type: str, state: CampaignState) -> list[str] | int:
        """A message that says which `seq` this listener has reached."""
        try:
            return [message(type, seq=state.seq_for(self.seat_at(state)))]
        except Refusal:
            return SHUT_OUT


Outbox = list[tuple[Listener, list[str] | int]]
"""For each listener, its messages, or else the code to close it with."""


class Room:
    """One campaign's listeners. All have been sent news up to `state`. Deliveries take turns."""

    def __init__(self, state: CampaignState, on_empty: Callable[[], object]) -> None:
        self.state = state
        self.waiting: deque[News] = deque()
        self.listeners: list[Listener] = []
        """Replaced rather than changed, because a worker may be reading it."""
        self._sockets: Counter[str] = Counter()
        self._on_empty = on_empty
        self._behind = False
        self._command_thread: int | None = None
        self._loop = asyncio.get_running_loop()
        self._lock = asyncio.Lock()
        self._woken = asyncio.Event()
        self._delivery_task = asyncio.create_task(self._deliver_forever())

    @property
    def present(self) -> frozenset[str]:
        return presence.with_displays(self.state.id)

    def recheck_database(self) -> None:
        """Another process has written, or may have. Safe to call from any thread."""
        self._behind = True
        self.wake()

    def wake(self) -> None:
        """Have a delivery made soon. Safe to call from any thread."""
        self._loop.call_soon_threadsafe(self._woken.set)

    def broadcast(self, message_for: Callable[[View], str | None]) -> None:
        """Send something that is not kept, such as a ping. Safe to call from any thread."""

        def compose() -> Outbox:
            # Catching up first shuts out any socket that another process has revoked.
            outbox = self._compose(self.present, check_database=True)
            for listener in self.listeners:
                with suppress(Refusal):
                    if text := message_for(self.state.view_from(listener.seat_at(self.state))):
                        outbox.append((listener, [text]))
            return outbox

        async def send() -> None:
            async with self._lock:
                await self._send(await in_worker(compose))

        asyncio.run_coroutine_threadsafe(send(), self._loop)

    def count_socket(self, listener: Listener) -> None:
        """Count a socket in, until it leaves."""
        crowding.require_capacity(self._sockets, listener.who)
        self._sockets[listener.who] += 1

    async def enter(self, listener: Listener, after: int | None) -> None:
        """Send a listener what it has missed, and from then on all that happens."""
        async with self._lock:
            present = self.present | {listener.who}
            await self._send(await in_worker(self._compose, present, True))
            outbox = await in_worker(self._catch_up, listener, after, present)
            self._set_listeners([*self.listeners, listener])
            await self._send(outbox)

    def leave(self, listener: Listener) -> None:
        self._sockets[listener.who] -= 1
        self.drop(listener)
        if self._sockets.total() == 0:
            self._delivery_task.cancel()
            self._on_empty()

    async def deliver(self, *, heartbeat: bool = False) -> None:
        """Push whatever is waiting. A heartbeat also pushes what only the database knows of."""
        async with self._lock:
            self._woken.clear()
            work = self._heartbeat if heartbeat else partial(self._compose, self.present, False)
            await self._send(await in_worker(work))

    async def run_command(self, command: Callable[[], Entry]) -> Entry:
        """Carry out a listener's command and push its result, with one trip to a worker."""
        async with self._lock:
            entry, outbox = await in_worker(self._run_and_compose, command)
            await self._send(outbox)
        return entry

    def enqueue(self, news: News) -> None:
        """Safe to call from any thread."""
        self.waiting.append(news)
        if self._command_thread != threading.get_ident():
            self.wake()

    def _run_and_compose(self, command: Callable[[], Entry]) -> tuple[Entry, Outbox]:
        self._command_thread = threading.get_ident()
        try:
            entry = command()
        finally:
            self._command_thread = None
        # A repeated key makes no news, and its entry may be another process's.
        return entry, self._compose(self.present, check_database=not self.waiting)

    async def _deliver_forever(self) -> None:
        next_heartbeat = self._loop.time() + HEARTBEAT_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_heartbeat):
                    await self._woken.wait()
            due = self._loop.time() >= next_heartbeat
            if due:
                next_heartbeat = self._loop.time() + HEARTBEAT_SECONDS
            with suppress(Refusal):
                await self.deliver(heartbeat=due)

    def _heartbeat(self) -> Outbox:
        """Also closes sockets whose credentials have expired, which no log entry announces."""
        outbox = self._compose(self.present, check_database=True)
        gone = lapsed(each.access for each in self.listeners)
        return outbox + [
            (each, SHUT_OUT if each.access in gone else each.position("heartbeat", self.state))
            for each in self.listeners
        ]

    def _compose(self, present: frozenset[str], check_database: bool) -> Outbox:
        check_database, self._behind = check_database or self._behind, False
        outbox: Outbox = []
        try:
            for news in self._unsent(check_database):
                outbox += _addressed(Delivery(news, present), self.listeners, recheck=news.revokes)
            # With no news, someone has come or gone, or has opened something else.
            return outbox or _addressed(Delivery(News(self.state), present), self.listeners)
        except Exception as error:
            if not refusal_for(error):
                logger.exception("A delivery failed")
            # There is no telling who has what, so everyone reconnects.
            return [(listener, FAULT) for listener in self.listeners]

    def _unsent(self, check_database: bool) -> Iterator[News]:
        """The waiting news in order, with any gap in it filled from the log."""
        while self.waiting:
            news = self.waiting.popleft()
            if news.state.seq > self.state.seq:
                if news.follows != self.state.seq:
                    news = news_since(news.state, self.state.seq)
                self.state = news.state
                yield news
        if check_database and (state := store.current(self.state.id)).seq != self.state.seq:
            news, self.state = news_since(state, self.state.seq), state
            yield news

    def _catch_up(self, listener: Listener, after: int | None, present: frozenset[str]) -> Outbox:
        missed = News(self.state)
        if after is not None:
            with suppress(Refusal):  # Whoever has lost their seat is shut out just below.
                missed = news_since(self.state, after, listener.seat_at(self.state))
        outbox = _addressed(Delivery(missed, present), [listener], recheck=True)
        return [*outbox, (listener, listener.position("ready", self.state))]

    async def _send(self, outbox: Outbox) -> None:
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
        self._set_listeners([each for each in self.listeners if each is not listener])
        self._woken.set()

    def set_speaker(self, display: Listener, can_play: bool) -> None:
        display.is_speaker = can_play
        self._set_listeners(self.listeners)
        self._woken.set()

    def _set_listeners(self, listeners: list[Listener]) -> None:
        self.listeners = listeners
        speakers = {presence.SPEAKER for each in listeners if each.is_speaker}
        presence.set_here(self.state.id, frozenset(each.who for each in listeners) | speakers)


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
