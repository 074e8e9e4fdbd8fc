"""Runs the application on Daphne, and tells the operator where to find it."""

import gc

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.db import connection
from django.urls import reverse
from twisted.python.failure import Failure

from campaigns import accounts, lifecycle
from campaigns.addresses import EVERY_INTERFACE, home_network_address, origin
from campaigns.talk import porter
from tabletop.asgi import application


class AnnouncingServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, first_page: str) -> None:
        super().__init__(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_timeout=-1,
            # Past these Daphne just hangs up. Our own limit is lower, and gives a reason.
            websocket_max_message_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            websocket_max_frame_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            verbosity=0,
        )
        self.host = host
        self.first_page = first_page
        self.failure: str | None = None

    def listen_success(self, port: object) -> None:
        super().listen_success(port)
        print(_greeting(self.host, self.listening_addresses[0][1], self.first_page), flush=True)

    def listen_error(self, failure: Failure) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()


def serve(host: str, port: int) -> None:
    settings.LISTEN_HOST = host
    lifecycle.purge_deleted()
    # While one connection stays open, SQLite need not fold up its write-ahead log each time a
    # request closes its own.
    connection.ensure_connection()
    porter.start()
    code = accounts.first_invitation()
    server = AnnouncingServer(host, port, reverse("welcome", args=[code]) if code else "/")
    # A push makes thousands of short-lived objects, and by default every 700 start a collection.
    gc.freeze()
    gc.set_threshold(20_000)
    server.run()
    if server.failure:
        raise OSError(f"{server.failure} Try another --port or --host.")


def _greeting(host: str, port: int, first_page: str) -> str:
    here = settings.PUBLIC_URL or origin("127.0.0.1" if host in EVERY_INTERFACE else host, port)
    lines = [
        "Bulkhead is running. Open:"
        if first_page == "/"
        else "Bulkhead is running. Open this one-time link to create your account:",
        f"\n    {here}{first_page}\n",
    ]
    if host in EVERY_INTERFACE and (address := home_network_address()):
        lines.append(f"Other devices on your network reach it at {origin(address, port)}")
    lines.append(f"Everything is stored in {settings.DATA_FOLDER}. Press Ctrl+C to stop.")
    return "\n".join(lines)
