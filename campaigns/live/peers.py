"""Word between the processes of one installation, over one Redis channel.

Nothing depends on a word arriving: the database is the truth, and each room's heartbeat checks it.
So sending never waits, and what cannot be sent is dropped.
"""

import json
import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from campaigns.core.codes import new_id

if TYPE_CHECKING:
    from redis import Redis

Hearer = TypeVar("Hearer", bound=Callable[..., None])

CHANNEL = "bulkhead"
ME = new_id()
OUT_OF_TOUCH = "out_of_touch"
"""Heard from nobody: each second while Redis is away, and once more when it is back."""

logger = logging.getLogger(__name__)

_hearers: dict[str, list[Callable[..., None]]] = {}
_outbox: queue.Queue[str] = queue.Queue(maxsize=10_000)
_started = threading.Event()
_in_touch = threading.Event()


def hears(topic: str) -> Callable[[Hearer], Hearer]:
    """Have a function called, on the listening thread, with the fields of each such word."""

    def register(hearer: Hearer) -> Hearer:
        _hearers.setdefault(topic, []).append(hearer)
        return hearer

    return register


def tell(topic: str, **fields: object) -> None:
    """Tell the other processes, if there can be any."""
    if _started.is_set():
        with suppress(queue.Full):
            _outbox.put_nowait(json.dumps([ME, topic, fields]))


def in_touch() -> bool:
    return _in_touch.is_set()


def start(url: str) -> None:
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    # Left to itself the client would reconnect in silence, and hide that words were missed.
    redis = Redis.from_url(
        url, socket_timeout=5, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0)
    )
    _started.set()
    for work in (_listen, _speak):
        threading.Thread(target=work, args=(redis,), name="peers", daemon=True).start()


def _speak(redis: "Redis") -> None:
    while True:
        word = _outbox.get()
        with suppress(Exception):
            redis.publish(CHANNEL, word)


def _listen(redis: "Redis") -> None:
    complained = False
    while True:
        try:
            with redis.pubsub() as subscription:
                subscription.subscribe(CHANNEL)
                _overhear(subscription)
        except Exception as error:
            if _in_touch.is_set() or not complained:
                logger.error(
                    "Redis cannot be reached, so tables are checked each second: %s", error
                )
            complained = True
            _in_touch.clear()
        _dispatch(OUT_OF_TOUCH, {})
        time.sleep(1)


def _overhear(subscription: Any) -> None:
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
            _in_touch.set()
            _dispatch(OUT_OF_TOUCH, {})
        elif message["type"] == "message":
            sender, topic, fields = json.loads(message["data"])
            if sender != ME:
                _dispatch(topic, fields)
        quiet = message is None


def _dispatch(topic: str, fields: dict[str, Any]) -> None:
    for hearer in _hearers.get(topic, ()):
        try:
            hearer(**fields)
        except Exception:
            logger.exception("Word from another process could not be acted on")
