"""How a refusal or a fault is answered: as JSON for programs, and as a page for people."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from campaigns.access import NotSignedIn
from campaigns.limits import LARGEST_UPLOAD, TooFast, TooLarge
from rules.engine.entity import Json
from rules.engine.refusals import Malformed, NotAllowed, NotFound, Refusal
from rules.engine.storage import UnreadableData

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
    TooLarge: 413,
    TooFast: 429,
    ServerFault: 500,
}
HEADINGS = {401: "Not signed in", 403: "Not allowed", 404: "Nothing here", 500: "A fault"}


def status_of(refusal: Refusal) -> int:
    return STATUSES[type(refusal)]


def describe(refusal: Refusal) -> Json:
    body: Json = {"detail": str(refusal), "code": refusal.code}
    if refusal.remedy:
        body["offers"] = [{"label": refusal.remedy.label, "command": dict(refusal.remedy.command)}]
    return body


def answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = status_of(refusal)
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        return JsonResponse(describe(refusal), status=status)
    context = {"heading": HEADINGS.get(status, "That did not work"), "reason": str(refusal)}
    return HttpResponse(render_to_string("error.html", context), status=status)


class RefusalMiddleware:
    """Lets any view raise a refusal, and turns an oversized body away before it is parsed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        header = str(request.META.get("CONTENT_LENGTH", ""))
        length = int(header) if header.isdecimal() else 0
        if not getattr(getattr(view, "cls", None), "takes_uploads", False):
            too_large = length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return answer(request, TooLarge()) if too_large else None
        if length > LARGEST_UPLOAD:
            return answer(request, TooLarge("An upload can be at most 200 MB."))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UnreadableData):
            logger.error("A campaign cannot be opened", exc_info=error)
            return answer(request, ServerFault(f"This campaign cannot be opened. {error}"))
        return answer(request, error) if isinstance(error, Refusal) else None


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    why = "That form has expired, or cookies are blocked. Go back, reload the page and try again."
    return answer(request, NotAllowed(why))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, Malformed("The server could not read that request."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, NotFound("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return answer(request, ServerFault())
