"""Middleware for proxies, request logging and compression."""

import logging
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from time import monotonic

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

View = Callable[[HttpRequest], HttpResponse]

SLOW_SECONDS = 1.0

logger = logging.getLogger(__name__)


def behind_proxies(view: View) -> View:
    """Give a request the address and the scheme of its real sender."""

    def middleware(request: HttpRequest) -> HttpResponse:
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        sender = _address(request.META.get("REMOTE_ADDR", ""))
        # Read X-Forwarded-For from the right, and stop at the first untrusted address: a client
        # can forge the rest.
        while _is_trusted(sender) and forwarded and (earlier := _address(forwarded.pop())):
            sender = earlier
        request.META["REMOTE_ADDR"] = str(sender or "")
        # Bulkhead has no TLS of its own, so assume https unless a proxy says otherwise.
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return view(request)

    return middleware


def logged(view: View) -> View:
    """Log refused and slow requests, without the query or body, which may hold private text."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start = monotonic()
        response = view(request)
        taken, status = monotonic() - start, response.status_code
        level = logging.INFO if status >= 400 or taken > SLOW_SECONDS else logging.DEBUG
        line = (request.META["REMOTE_ADDR"], request.method, request.path[:200], status)
        logger.log(level, "%s %s %s %d in %.0f ms", *line, 1000 * taken)
        return response

    return middleware


class CompressText(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("image/", "audio/", "application/zip")):
            return response
        return super().process_response(request, response)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in each for each in settings.TRUSTED_PROXIES)
