"""Signing a browser in and out. Its cookie is the secret of all the credentials that it holds."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token

from campaigns.accounts.revoking import revoke
from campaigns.accounts.user_agents import describe
from campaigns.core import credentials
from campaigns.core.access import COOKIE, NotSignedIn, Visitor, seats_of, visitor_of
from campaigns.core.codes import digest, new_secret
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential, Host, Seat
from campaigns.storage.database import transacting

View = Callable[[HttpRequest], HttpResponse]


def sign_in(request: HttpRequest, response: HttpResponse, host: Host) -> None:
    """From now on the host's account keeps the seats that this browser took as a guest."""
    if visitor_of(request).host not in (None, host):
        sign_out(request, response)
    guest_seats = list(Seat.objects.filter(credentials__in=_held(request)))
    with transacting():
        secret = renew_secret(request, response)
        held = credentials.matching(Kind.BROWSER, secret)
        if not held.filter(host=host).exists():
            credentials.issue(Kind.BROWSER, host=host, label=_label(request), secret=secret)
        kept = [seat for seat in guest_seats if _keep(host, seat)]
    revoke(held.filter(seat__in=kept), "This seat went to a host's account.")
    rotate_token(request)


def take_seat(request: HttpRequest, response: HttpResponse, seat: Seat) -> None:
    """Let this browser hold a seat from now on, in place of any other at that campaign."""
    others = _held(request).filter(seat__campaign=seat.campaign_id).exclude(seat=seat)
    revoke(others, "This browser took another seat at the table.")
    host = visitor_of(request).host
    with transacting():
        if not (host and _keep(host, seat)) and not _held(request).filter(seat=seat).exists():
            secret = renew_secret(request, response)
            credentials.issue(Kind.BROWSER, seat=seat.id, label=_label(request), secret=secret)


def sign_out(request: HttpRequest, response: HttpResponse) -> None:
    revoke(_held(request), "You signed out.")
    response.delete_cookie(COOKIE, samesite="Lax")


def renew_secret(request: HttpRequest, response: HttpResponse) -> str:
    """Give the browser a new cookie, so that one planted or copied earlier opens nothing."""
    secret = new_secret()
    _held(request).update(digest=digest(secret))
    set_cookie(response, COOKIE, secret)
    return secret


def set_cookie(response: HttpResponse, name: str, secret: str) -> None:
    response.set_cookie(
        name,
        secret,
        max_age=credentials.BROWSER_LIFE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def keep_signed_in(view: View) -> View:
    """Middleware. A browser forgets a cookie after a year, so each visit starts that year again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if request.META.get("bulkhead.renew_cookie"):
            visitor = visitor_of(request)
            if COOKIE not in response.cookies:
                set_cookie(response, COOKIE, visitor.secret)
            # The migration from sessions could not tell what kind of browser each was.
            if not all(each.label for each in visitor.credentials):
                with suppress(DatabaseError), transacting():
                    _held(request).update(label=_label(request))
        return response

    return middleware


def template_context(request: HttpRequest) -> dict[str, Callable[[], Visitor | None]]:
    def visitor() -> Visitor | None:
        with suppress(NotSignedIn):
            return visitor_of(request)
        return None

    return {"visitor": visitor}


def _keep(host: Host, seat: Seat) -> bool:
    """Link a guest's seat to an account, unless it is a GM's or the account has another there."""
    if other := seats_of(host).filter(campaign=seat.campaign_id, removed=False).first():
        return other == seat
    if seat.role != Seat.Role.GM:
        credentials.issue(Kind.ACCOUNT, host=host, seat=seat.id)
    return seat.role != Seat.Role.GM


def _held(request: HttpRequest) -> QuerySet[Credential]:
    return credentials.matching(Kind.BROWSER, request.COOKIES.get(COOKIE, ""))


def _label(request: HttpRequest) -> str:
    return describe(request.headers.get("User-Agent", ""))
