"""Posting one message to a Discord-compatible webhook, and reading the answer."""

import json
import re
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from django.conf import settings

from rules.engine.refusals import Malformed

LONGEST_MESSAGE = 2_000
LONGEST_PAUSE = 24 * 60 * 60
SUPPRESS_EMBEDS = 1 << 2
PATIENCE = 10


class Answer(NamedTuple):
    status: int
    """Zero when the service could not be reached."""
    pause: float = 0
    """The seconds that the service asks to be left alone for."""


def allowed(url: str) -> SplitResult:
    """The address, if its scheme, host and port are exactly those of an allowed origin."""
    origin = re.match(r"https?://[^/?#]*", url, re.IGNORECASE)
    if not re.fullmatch(r"[!-~]+", url) or origin is None:
        raise Malformed("A webhook's address starts with https://, and has no spaces.")
    if origin[0].lower() not in settings.WEBHOOK_ORIGINS:
        raise Malformed(
            f"This server posts only to {', '.join(settings.WEBHOOK_ORIGINS)}. "
            "Its operator can add others to BULKHEAD_WEBHOOK_HOSTS."
        )
    return urlsplit(url)


def inert(text: str) -> str:
    """Someone's text, so that it neither formats, links nor mentions."""
    return re.sub(r"([\\`*_~|<>\[\]()#@:-])", r"\\\1", text)


def post(url: str, text: str) -> Answer:
    """`http.client` follows no redirects, and uses no proxy from the environment."""
    address = allowed(url)
    body = {
        "content": text[:LONGEST_MESSAGE],
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }
    headers = {"Content-Type": "application/json", "User-Agent": "DiscordBot (Bulkhead, 1)"}
    path = (address.path or "/") + (f"?{address.query}" if address.query else "")
    kind = HTTPSConnection if address.scheme == "https" else HTTPConnection
    try:
        with closing(kind(address.netloc, timeout=PATIENCE)) as connection:
            connection.request("POST", path, json.dumps(body), headers)
            response = connection.getresponse()
            pauses = [response.getheader("Retry-After")]
            if response.getheader("X-RateLimit-Remaining") == "0":
                pauses.append(response.getheader("X-RateLimit-Reset-After"))
            with suppress(ValueError, KeyError, TypeError):
                pauses.append(json.loads(response.read(4_096))["retry_after"])
    except (OSError, HTTPException):
        return Answer(0)
    return Answer(response.status, max(map(_seconds, pauses)))


def _seconds(given: object) -> float:
    return min(float(str(given)), LONGEST_PAUSE) if re.fullmatch(r"\d+\.?\d*", str(given)) else 0
