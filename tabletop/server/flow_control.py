"""Flow control for websockets and downloads. Daphne has none, and would queue without end."""

import asyncio
import logging
from functools import lru_cache
from typing import Any

from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

from campaigns.web.downloads import STREAMED

MOST_UNREAD = 2_000_000
"""Bytes that may queue for one socket before it is dropped. The browser then reconnects."""
MOST_WAITING = 4
"""Incoming messages that may queue before we stop reading from a socket."""

logger = logging.getLogger(__name__)


class PacedRequest(WebRequest):  # type: ignore[misc]
    """Sends a download no faster than the client reads it, as a Twisted push producer."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._may_send = asyncio.Event()
        self._may_send.set()

    async def until_read(self) -> None:
        """Wait while the reader of a stream is behind. Other responses are in memory already."""
        if self.finished or not self.channel or not self.responseHeaders.hasHeader(STREAMED):
            return
        if not self.producer:
            self.registerProducer(self, streaming=True)
        await self._may_send.wait()

    def pauseProducing(self) -> None:
        self._may_send.clear()

    def resumeProducing(self) -> None:
        self._may_send.set()

    def stopProducing(self) -> None:
        """The connection is gone, and Django is about to be told so."""

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        super().finish()


class MeteredSocket(WebSocketProtocol):  # type: ignore[misc]
    """Counts its queued bytes, and registers as a Twisted pull producer to learn when they go."""

    _unread = 0
    _paused = False

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN and not binary:
            self.sendData(_frame(content))
        else:
            super().serverSend(content, binary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write at once if nothing is queued. Twisted would wait for its next loop iteration."""
        transport = self.transport
        if not self._unread and transport.connected:
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
            if not data:
                return
            transport.unregisterProducer()
            transport.registerProducer(self, streaming=False)
        self._unread += len(data)
        if self._unread <= MOST_UNREAD:
            transport.write(data)
        elif self.state == self.STATE_OPEN:
            logger.info("Dropped a socket that had stopped reading")
            self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        """The transport has drained."""
        if self._unread:
            self._unread = 0
            self.transport.unregisterProducer()

    def stopProducing(self) -> None:
        """The connection is gone, which `onClose` deals with."""

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._paused:
            self._pause_while_behind()

    def _pause_while_behind(self) -> None:
        is_behind = self.state == self.STATE_OPEN and self.application_queue.qsize() > MOST_WAITING
        if is_behind:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.01, self._pause_while_behind)
        elif self._paused:
            self.transport.resumeProducing()
        self._paused = is_behind


@lru_cache(maxsize=16)
def _frame(text: str) -> bytes:
    """A websocket frame, cached because many sockets are sent the same text."""
    frame: bytes = PreparedMessage(text.encode(), False, False, True).payloadHybi
    return frame
