"""A request that comes twice acts once, and gets the same answer both times.

A program marks a request with an `Idempotency-Key`. A form needs no mark: Django masks its CSRF
token afresh on each page, so the same fields can only come from the same form sent again. Commands
do not come through here, since their keys are stored with their entries.
"""

import base64
import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from time import monotonic, sleep
from typing import Any

from cryptography.fernet import Fernet
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from pydantic import BaseModel

from campaigns.core.access import COOKIE
from campaigns.core.codes import digest
from campaigns.core.models import Receipt
from campaigns.storage.database import transacting
from rules.engine import Malformed, Refusal

LONGEST_KEY = 200
LIFE = timedelta(days=1)
MOST_RECEIPTS = 5_000
ABANDONED = timedelta(minutes=10)
"""A request with no answer after this long is taken to have died with its process."""
LONGEST_WAIT_SECONDS = 60
SALT = "campaigns.idempotency"
"""Stored receipts are found and decrypted with this, so it must never change."""


class Answer(BaseModel):
    """A response, with the fingerprint of the request that it answered."""

    fingerprint: str
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: str

    def response(self) -> HttpResponse:
        response = HttpResponse(self.body, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


def require_plain_key(key: str) -> None:
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise Malformed(f"A key is at most {LONGEST_KEY} printable characters.")


def acts_once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a page whose form creates something, so that a double submit creates one."""

    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        respond = partial(view, request, **arguments)
        if "csrfmiddlewaretoken" not in request.POST:
            return respond()
        return once(request, _fingerprint(request), respond)

    return wrapped


def once(request: HttpRequest, key: str, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """Only a success is remembered, so a refused request can be sent again."""
    fingerprint = _fingerprint(request)
    # A visitor who is not signed in is identified by their address and the request itself.
    stranger = request.META["REMOTE_ADDR"] + fingerprint
    sender = request.headers.get("Authorization") or request.COOKIES.get(COOKIE) or stranger
    # An answer may hold a new token or cookie, so it is encrypted with what only its sender has.
    secret = salted_hmac(SALT, f"{sender}\n{key}", algorithm="sha256")
    id, cipher = digest(secret.hexdigest()), Fernet(base64.urlsafe_b64encode(secret.digest()))
    if stored := _claim_or_wait(id):
        earlier = Answer.model_validate_json(cipher.decrypt(stored))
        if earlier.fingerprint != fingerprint:
            raise Refusal("That key has already been used for a different request.")
        return earlier.response()

    answer = None
    try:
        response = respond()
        if response.status_code < 400 and "Content-Disposition" not in response:
            answer = _answer(response, fingerprint)
        return response
    finally:
        with transacting():
            receipt = Receipt.objects.filter(digest=id)
            if answer:
                receipt.update(answer=cipher.encrypt(answer.model_dump_json().encode()).decode())
            else:
                receipt.delete()


def _claim_or_wait(id: str) -> str | None:
    """The stored answer to an earlier request, or None if this one is the first."""
    deadline = monotonic() + LONGEST_WAIT_SECONDS
    while monotonic() < deadline:
        now = timezone.now()
        with transacting():
            old = Q(created__lt=now - LIFE) | Q(digest=id, answer="", created__lt=now - ABANDONED)
            Receipt.objects.filter(old).delete()
            receipt, is_first = Receipt.objects.get_or_create(digest=id)
            Receipt.objects.filter(id__lte=receipt.id - MOST_RECEIPTS).delete()
        if is_first or receipt.answer:
            return receipt.answer or None
        sleep(0.1)
    raise Refusal("The server is still working on that. Try again in a few minutes.")


def _fingerprint(request: HttpRequest) -> str:
    """A form counts by its contents, because a multipart body has a random boundary."""
    contents = hashlib.sha256(request.path.encode())
    if request.content_type == "multipart/form-data":
        contents.update(request.POST.urlencode().encode())
        for name in request.FILES:
            for file in request.FILES.getlist(name):
                for chunk in file.chunks():
                    contents.update(chunk)
                file.seek(0)
    else:
        contents.update(request.body)
    return contents.hexdigest()


def _answer(response: HttpResponse, fingerprint: str) -> Answer:
    return Answer(
        fingerprint=fingerprint,
        status=response.status_code,
        headers=dict(response.items()),
        cookies=[cookie.OutputString() for cookie in response.cookies.values()],
        body=response.text,
    )
