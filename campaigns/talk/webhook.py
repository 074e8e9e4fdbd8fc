"""Posting one message to a Discord-compatible webhook, and reading the answer."""

import json
import re
import socket
import ssl
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from django.conf import settings

from rules.engine import Malformed

LONGEST_MESSAGE = 2_000
LONGEST_PAUSE = 24 * 60 * 60
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT = 10
NEEDS_A_THREAD = 220001
"""Discord's error code for a message to a forum channel that names none of its posts."""


class Answer(NamedTuple):
    status: int
    """Zero when the service could not be reached."""
    pause: float = 0
    """The seconds that the service asks to be left alone for."""
    failure: str = ""
    """Why the message did not arrive, for the GM and the server's log."""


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
        with closing(kind(address.netloc, timeout=TIMEOUT)) as connection:
            connection.request("POST", path, json.dumps(body), headers)
            response = connection.getresponse()
            pauses = [response.getheader("Retry-After")]
            if response.getheader("X-RateLimit-Remaining") == "0":
                pauses.append(response.getheader("X-RateLimit-Reset-After"))
            said = _json_object(response.read(4_096))
    except (OSError, HTTPException) as error:
        return Answer(0, failure=_unreachable(address.netloc, error))
    pause = max(map(_seconds, (*pauses, said.get("retry_after"))))
    return Answer(response.status, pause, _refused(response.status, said.get("code")))


def _json_object(body: bytes) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(said := json.loads(body), dict):
            return said
    return {}


def _unreachable(host: str, error: OSError | HTTPException) -> str:
    """It quotes nothing that the service sent, which might repeat the secret address."""
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"This server does not trust the TLS certificate of {host} "
                f"({error.verify_message}). Its operator should check its clock and its CA "
                "certificates, which Python from python.org on a Mac gets from "
                "“Install Certificates.command”."
            )
        case ssl.SSLError():
            return f"No TLS connection could be made to {host} ({error.reason or error.strerror})."
        case socket.gaierror():
            return f"This server cannot look up {host}. Is it connected to the internet?"
        case TimeoutError():
            return f"{host} did not answer within {TIMEOUT} seconds."
        case HTTPException():
            return f"{host} hung up, or did not answer in HTTP."
        case _:
            return f"{host} cannot be reached ({error.strerror})."


def _refused(status: int, code: object) -> str:
    if 200 <= status < 300:
        return ""
    if code == NEEDS_A_THREAD:
        return (
            f"That webhook is in a forum channel, where a message must go into a post (Discord's "
            f"code {NEEDS_A_THREAD}). Make a post for nudges, choose Copy Link on it, and add "
            "?thread_id= and the link's last number to the end of the webhook's address. "
            "Or use a text channel's webhook."
        )
    if status == 429:
        return "The service asked for fewer messages (429)."
    if status >= 500:
        return f"The service has a fault of its own ({status})."
    return f"The webhook answered {status}. Check its address."


def _seconds(given: object) -> float:
    return min(float(str(given)), LONGEST_PAUSE) if re.fullmatch(r"\d+\.?\d*", str(given)) else 0
