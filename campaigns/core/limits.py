"""Limits on what one sender can ask of the server."""

import shutil
import threading
from ipaddress import ip_network
from time import monotonic

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest

from rules.engine import Refusal

MOST_SEATS = 300
LARGEST_UPLOAD = 200_000_000
DISK_SHARE = 4
"""An upload may take a quarter of the free disk, since it is there three times as it arrives."""
MOST_BUCKETS = 50_000


class TooLarge(Refusal):
    code = "too_large"

    def __init__(self, reason: str = "A request or message can be at most 1 MB.") -> None:
        super().__init__(reason)


class TooFast(Refusal):
    code = "throttled"


class RateLimit:
    """A token bucket for each sender, in this process."""

    def __init__(self, per_second: float, burst: int, complaint: str) -> None:
        self.per_second = per_second
        self.burst = burst
        self.complaint = complaint
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(MOST_BUCKETS)
        self._lock = threading.Lock()

    def spend(self, sender: str) -> None:
        if not settings.RATE_LIMITS:
            return
        with self._lock:
            now = monotonic()
            tokens, then = self._buckets.get(sender, (self.burst, now))
            tokens = min(self.burst, tokens + (now - then) * self.per_second)
            self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens, now)
        if tokens < 1:
            raise TooFast(self.complaint)


COMMANDS = RateLimit(20, 60, "A seat can send at most 20 commands a second. Wait a moment.")
ATTEMPTS = RateLimit(0.5, 30, "At most 30 attempts a minute to sign in or join. Wait a moment.")


def count_attempt(request: HttpRequest) -> None:
    address = request.META.get("REMOTE_ADDR", "")
    # An IPv6 user can send from any address in their /64 network, so count by the network.
    ATTEMPTS.spend(str(ip_network(f"{address}/64", strict=False)) if ":" in address else address)


def require_within_limit(view: object, size: int) -> None:
    """Refuse a body that is too large for its route."""
    if not getattr(getattr(view, "cls", None), "takes_uploads", False):
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise TooLarge
    elif size > LARGEST_UPLOAD and not takes_campaigns(view):
        raise TooLarge("An upload can be at most 200 MB.")


def takes_campaigns(view: object) -> bool:
    """A log has no end, so a host's upload of a whole campaign is limited only by the disk."""
    return bool(getattr(getattr(view, "cls", None), "takes_campaigns", False))


def largest_for_the_disk() -> int:
    return shutil.disk_usage(settings.DATA_FOLDER).free // DISK_SHARE


def require_disk_for(size: int, largest: int) -> None:
    if size > largest:
        raise TooLarge(
            f"That file can take at most a quarter of the server's free disk space, which comes to "
            f"{largest // 10**6:,} MB. Make room there, and try again."
        )
