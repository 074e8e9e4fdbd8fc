"""Runs the application on Daphne, tells the operator where to find it, and stops it cleanly."""

import asyncio
import logging
import os
from importlib import import_module
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.db import connection
from django.urls import reverse
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from campaigns.accounts import hosts
from campaigns.live import peers
from campaigns.storage.database import database_scope
from campaigns.talk import scheduler
from campaigns.web.addresses import EVERY_INTERFACE, home_network_address, origin
from tabletop.asgi import application
from tabletop.server import housekeeping, tuning
from tabletop.server.flow_control import MeteredSocket
from tabletop.server.request_bodies import LimitedRequest, reading_spooled

REQUESTS_WAIT = 10.0
"""Seconds that a shutdown waits for requests in progress."""

logger = logging.getLogger(__name__)


class BulkheadServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, first_page: str) -> None:
        super().__init__(
            reading_spooled(application),
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_timeout=-1,
            # Past these Daphne just hangs up. Our own limit is lower, and gives a reason.
            websocket_max_message_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            websocket_max_frame_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            ready_callable=self._use_our_protocols,
            verbosity=0,
        )
        self.host = host
        self.first_page = first_page
        # This queries the database, which Django forbids once the event loop runs.
        with database_scope():
            self.home_address = home_network_address()
        self.failure: str | None = None
        self.ports: list[Any] = []
        self.stopping = False

    def _use_our_protocols(self) -> None:
        """Daphne has no setting for its request and socket classes, so patch its factories."""
        build = self.http_factory.buildProtocol

        def build_limited(address: object) -> object:
            channel = build(address)
            channel.requestFactory = LimitedRequest
            return channel

        self.http_factory.buildProtocol = build_limited
        self.ws_factory.protocol = MeteredSocket

    def create_application(self, protocol: Any, scope: dict[str, object]) -> object:
        if self.stopping:
            # A new request on a keep-alive connection, which the shutdown would not wait for.
            protocol.transport.abortConnection()
            return asyncio.Queue()
        if isinstance(protocol, LimitedRequest) and protocol.spooled:
            scope["spooled"] = protocol.spooled
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, object]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.until_read()

    def listen_success(self, port: object) -> None:
        super().listen_success(port)
        self.ports.append(port)
        number = self.listening_addresses[0][1]
        print(_greeting(self.host, number, self.first_page, self.home_address), flush=True)

    def listen_error(self, failure: Failure) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        """Close sockets and finish requests. Browsers resend the commands that got no answer."""
        logger.info("Stopping")
        self.stopping = True
        for port in self.ports:
            port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, MeteredSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose()
        tasks = (details.get("application_instance") for details in self.connections.values())
        if running := [task for task in tasks if task]:
            _, late = await asyncio.wait(running, timeout=REQUESTS_WAIT)
            if late:
                # A normal exit would hang, since their threads wait on the stopped event loop.
                logger.warning("Giving up on %d unanswered requests", len(late))
                os._exit(0)
        await asyncio.sleep(0.1)  # Let the last responses be sent.


def serve(host: str, port: int) -> None:
    settings.LISTEN_HOST = host
    tuning.keep_temporary_files_in(settings.DATA_FOLDER / "temporary")
    # Now, so that the first visitor does not wait for it.
    import_module(settings.ROOT_URLCONF)
    code = hosts.first_invitation()
    scheduler.start()
    housekeeping.start()
    if settings.REDIS_URL:
        peers.start(settings.REDIS_URL)
    # On SQLite this connection stays open. Otherwise each request would be the last to close, and
    # would have to checkpoint the write-ahead log.
    if settings.ON_POSTGRESQL:
        connection.close()
    server = BulkheadServer(host, port, reverse("welcome", args=[code]) if code else "/")
    tuning.collect_garbage_less_often()
    tuning.switch_threads_sooner()
    server.run()
    if server.failure:
        raise OSError(f"{server.failure} Try another --port or --host.")
    housekeeping.finish()


def _greeting(host: str, port: int, first_page: str, home_address: str | None) -> str:
    here = origin("127.0.0.1" if host in EVERY_INTERFACE else host, port)
    lines = [
        "Bulkhead is running. Open:"
        if first_page == "/"
        else "Bulkhead is running. Open this one-time link to create your account:",
        f"\n    {settings.PUBLIC_URL or here}{first_page}\n",
    ]
    if settings.PUBLIC_URL:
        lines.append(f"Your proxy reaches it at {here}")
    elif home_address:
        lines.append(f"Other devices on your network reach it at {origin(home_address, port)}")
    stored = "Uploads are" if settings.ON_POSTGRESQL else "Everything is"
    lines.append(f"{stored} stored in {settings.DATA_FOLDER}. Press Ctrl+C to stop.")
    return "\n".join(lines)
