"""Request bodies. Daphne would take one of any size, from anyone, and hold it in memory.

Here a body over 1 MB is read only for a signed-in sender on a route that takes files, and goes to
disk. Any other is answered as soon as its size is known, and thrown away as it comes.
"""

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import IO, Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from campaigns.core.access import NotSignedIn, visitor_of
from campaigns.core.limits import (
    TooLarge,
    largest_for_the_disk,
    require_disk_for,
    require_within_limit,
    takes_campaigns,
)
from campaigns.live.workers import in_worker
from campaigns.storage.database import DiskFull
from campaigns.web.errors import answer
from rules.engine import Refusal
from tabletop.server.flow_control import PacedRequest

Message = dict[str, Any]
Application = Callable[..., Awaitable[None]]

LINGER = 10.0
"""Seconds before a refused connection is closed. Closing at once could lose the response."""
CHUNK = 256 * 1024


class LimitedRequest(PacedRequest):
    error_template = "<!doctype html><title>Bulkhead</title><h1>%(title)s</h1><p>%(body)s</p>"
    content: IO[bytes]
    spooled: IO[bytes] | None = None
    _received = 0
    _refused = False
    _largest = 0
    _sender_check: "asyncio.Future[None] | None" = None

    def __init__(self, *args: Any, **options: Any) -> None:
        # Twisted would parse each upload in memory and block the event loop.
        super().__init__(*args, **options, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._target = self.channel._path.decode("latin-1").partition("?")[0]
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check_size(self._received)
        if not self._refused:
            try:
                self.content.write(data)
            except OSError:
                self._refuse(DiskFull())

    def process(self) -> None:
        if self._refused:
            self.loseConnection()
            return
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.spooled, self.content = self.content, io.BytesIO()
        # Django reads a body by its length, which a chunked one does not declare.
        if self._received and not self.requestHeaders.hasHeader(b"Content-Length"):
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])
        super().process()

    def _check_size(self, size: int) -> None:
        if self._refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        try:
            require_within_limit(_view_at(self._target), size)
            self._largest = self._largest or largest_for_the_disk()
            require_disk_for(size, self._largest)
        except TooLarge as refusal:
            self._refuse(refusal)
        else:
            self._sender_check = self._sender_check or asyncio.ensure_future(self._check_sender())

    async def _check_sender(self) -> None:
        transport = self.transport
        if transport is None:
            return
        transport.pauseProducing()
        try:
            await in_worker(_require_a_visitor, self._as_request())
        except Refusal as refusal:
            # If the whole body has arrived meanwhile, the application has it and will refuse it.
            if self.spooled is None and self.channel:
                self._refuse(refusal)
        finally:
            transport.resumeProducing()

    def _as_request(self) -> HttpRequest:
        """A Django request with this one's path and headers, and no body."""
        given = self.requestHeaders.getAllRawHeaders()
        headers = [(name.lower(), value) for name, values in given for value in values]
        scope = {"path": self._target, "method": "POST", "headers": headers}
        return ASGIRequest(scope, io.BytesIO())

    def _refuse(self, refusal: Refusal) -> None:
        self._refused = True
        self.requestHeaders.removeHeader(b"Expect")
        response = answer(self._as_request(), refusal)
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        asyncio.get_event_loop().call_later(LINGER, self.transport.abortConnection)


def reading_spooled(application: Application) -> Application:
    """Hand the application a large body in chunks, from the file that holds it."""

    async def wrapped(scope: Message, receive: Callable[[], Awaitable[Message]], send: Any) -> None:
        file: IO[bytes] | None = scope.pop("spooled", None)
        if file is None:
            await application(scope, receive, send)
            return

        async def receive_file() -> Message:
            if not file.closed and (chunk := await asyncio.to_thread(file.read, CHUNK)):
                return {"type": "http.request", "body": chunk, "more_body": True}
            file.close()
            return await receive()

        with file:
            await application(scope, receive_file, send)

    return wrapped


def _view_at(path: str) -> object:
    try:
        return resolve(path).func
    except Resolver404:
        return None


def _require_a_visitor(request: HttpRequest) -> None:
    visitor = visitor_of(request)
    visitor.require_known()
    if takes_campaigns(_view_at(request.path)):
        visitor.require_host()
    if not (visitor.host or visitor.seats().exists()):
        raise NotSignedIn("Sign in, or take a seat, before you upload anything.")
