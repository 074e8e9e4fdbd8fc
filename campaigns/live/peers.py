"""Messages between the processes of one installation, over one Redis channel.

If a message is lost, a room's next heartbeat finds the entry in the database. So sending never
waits, and what cannot be sent is dropped.
"""

import json
import logging
import queue
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.dispatch import Signal

from campaigns.core.codes import new_id

if TYPE_CHECKING:
    from redis import Redis


CHANNEL = "bulkhead"
ME = new_id()

SIGNALS = {"written": Signal(), "presence": Signal(), "ping": Signal()}
"""By topic. Each is sent, on the listening thread, with the fields of another process's message."""
messages_missed = Signal()
"""Sent each second while Redis is away, and once more when it is back."""

logger = logging.getLogger(__name__)

_outbox: queue.Queue[str] = queue.Queue(maxsize=10_000)
_started = threading.Event()
_connected = threading.Event()


def publish(topic: str, **fields: object) -> None:
    """Tell the other processes, if there can be any."""
    if _started.is_set():
        with suppress(queue.Full):
            _outbox.put_nowait(json.dumps([ME, topic, fields]))


def is_connected() -> bool:
    return _connected.is_set()


def start(url: str) -> None:
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    # Left to itself the client would reconnect in silence, and hide that messages were missed.
    redis = Redis.from_url(
        url, socket_timeout=5, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0)
    )
    _started.set()
    for work in (_listen, _send_queued):
        threading.Thread(target=work, args=(redis,), name="peers", daemon=True).start()


def _send_queued(redis: "Redis") -> None:
    while True:
        message = _outbox.get()
        with suppress(Exception):
            redis.publish(CHANNEL, message)


def _listen(redis: "Redis") -> None:
    complained = False
    while True:
        try:
            with redis.pubsub() as subscription:
                subscription.subscribe(CHANNEL)
                _receive(subscription)
        except Exception as error:
            if _connected.is_set() or not complained:
                logger.error(
                    "Redis cannot be reached, so tables are checked each second: %s", error
                )
            complained = True
            _connected.clear()
        messages_missed.send_robust(None)
        time.sleep(1)


def _receive(subscription: Any) -> None:
    quiet = False
    while True:
        message = subscription.get_message(timeout=5)
        if message is None:
            # A network that drops a connection does not always say so.
            if quiet:
                raise TimeoutError("It does not answer.")
            subscription.ping()
        elif message["type"] == "subscribe":
            logger.info("In touch with Redis")
            _connected.set()
            messages_missed.send_robust(None)
        elif message["type"] == "message":
            sender, topic, fields = json.loads(message["data"])
            if sender != ME:
                SIGNALS[topic].send_robust(None, **fields)
        quiet = message is None
