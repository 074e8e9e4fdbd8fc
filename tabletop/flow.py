"""Flow control for websockets. Daphne has none, and would queue without end in both directions."""

import asyncio
import logging
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MOST_UNREAD = 2_000_000
"""Bytes for one socket beyond what the system will take. A dropped browser reconnects."""
MOST_WAITING = 4

logger = logging.getLogger(__name__)


class Backlog:
    """Twisted tells this when a connection stops taking bytes, and when it has drained."""

    def __init__(self) -> None:
        self.size: int | None = None

    def pauseProducing(self) -> None:
        self.size = self.size or 0

    def resumeProducing(self) -> None:
        self.size = None

    stopProducing = resumeProducing


class MeteredSocket(WebSocketProtocol):  # type: ignore[misc]
    _holding = False

    def onConnect(self, request: Any) -> Any:
        self._backlog = Backlog()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self._backlog, streaming=True)
        return super().onConnect(request)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self._backlog.size is not None:
            self._backlog.size += len(content)
            if self._backlog.size > MOST_UNREAD:
                logger.info("Dropped a socket that had stopped reading")
                self._backlog.size = None
                self.dropConnection(abort=True)
                return
        super().serverSend(content, binary)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._holding:
            self._hold_while_behind()

    def _hold_while_behind(self) -> None:
        is_behind = self.state == self.STATE_OPEN and self.application_queue.qsize() > MOST_WAITING
        if is_behind:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.01, self._hold_while_behind)
        elif self._holding:
            self.transport.resumeProducing()
        self._holding = is_behind
