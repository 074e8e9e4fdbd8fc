"""How a refusal or a fault is answered: as JSON for programs, and as a page for people."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.template.loader import render_to_string

from campaigns.core.access import WAY_BACK, NotSignedIn
from campaigns.core.limits import TooFast, TooLarge, require_within_limit
from campaigns.storage.database import DamageMet, DiskFull, Unavailable, refusal_for
from rules.common.reveal_warnings import WouldReveal
from rules.engine import (
    Conflict,
    Json,
    Malformed,
    NotAllowed,
    NotFound,
    Refusal,
    Unfinished,
    UnreadableData,
)

STALE_PAGE = (
    "That page has expired, or cookies are blocked. Go back, reload the page and try again."
)

logger = logging.getLogger(__name__)


class ServerFault(Refusal):
    code = "server_error"

    def __init__(self, reason: str = "The server ran into a fault. Nothing was changed.") -> None:
        super().__init__(reason)


STATUSES: dict[type[Refusal], int] = {
    Malformed: 400,
    NotSignedIn: 401,
    NotAllowed: 403,
    NotFound: 404,
    Refusal: 409,
    WouldReveal: 409,
    Conflict: 409,
    Unfinished: 409,
    TooLarge: 413,
    TooFast: 429,
    ServerFault: 500,
    DamageMet: 500,
    Unavailable: 503,
    DiskFull: 507,
}
HEADINGS = {
    401: "Not signed in",
    403: "Not allowed",
    404: "Nothing here",
    500: "A fault",
    503: "Back in a moment",
}


def status_of(refusal: Refusal) -> int:
    return next(STATUSES[kind] for kind in type(refusal).__mro__ if kind in STATUSES)


def describe(refusal: Refusal) -> Json:
    body: Json = {"detail": str(refusal), "code": refusal.code}
    if refusal.remedy:
        body["offers"] = [{"label": refusal.remedy.label, "command": dict(refusal.remedy.command)}]
    return body


def answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = status_of(refusal)
    if request.path.startswith(("/api/", "/healthz")) or "HX-Request" in request.headers:
        return JsonResponse(describe(refusal), status=status)
    context = {
        "heading": HEADINGS.get(status, "That did not work"),
        "reason": str(refusal),
        "is_lost": status == 404 and WAY_BACK not in str(refusal),
    }
    return HttpResponse(render_to_string("error.html", context), status=status)


class RefusalMiddleware:
    """Lets any view raise a refusal, and turns an oversized body away before it is parsed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            explained = answer(request, Malformed("This address cannot be opened that way."))
            explained.status_code, explained["Allow"] = response.status_code, response["Allow"]
            return explained
        return response

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        header = str(request.META.get("CONTENT_LENGTH", ""))
        try:
            require_within_limit(view, int(header) if header.isdecimal() else 0)
        except TooLarge as refusal:
            return answer(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UnreadableData):
            logger.error("A campaign cannot be opened", exc_info=error)
            return answer(request, ServerFault(f"This campaign cannot be opened. {error}"))
        refusal = error if isinstance(error, Refusal) else refusal_for(error)
        return answer(request, refusal) if refusal else None


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return answer(request, NotAllowed(STALE_PAGE))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, Malformed("The server could not read that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, NotAllowed("That is not yours to open."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, NotFound("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return answer(request, ServerFault())
