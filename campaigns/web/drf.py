"""What the settings plug into Django REST framework: authentication, parsing and errors."""

from typing import IO, Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import (
    APIException,
    AuthenticationFailed,
    NotAuthenticated,
    PermissionDenied,
)
from rest_framework.parsers import BaseParser
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import NotSignedIn, Visitor, visitor_of
from campaigns.web.errors import STALE_PAGE, describe, status_of
from campaigns.web.parsing import read_json
from rules.engine import Refusal

NO_TOKEN = "Send a token in the header “Authorization: Bearer TOKEN”, or sign in."


class VisitorAuthentication(SessionAuthentication):
    """A bearer token, or a browser's cookie together with its CSRF token."""

    def authenticate(self, request: Request) -> tuple[object, Visitor] | None:
        try:
            visitor = visitor_of(request._request)
        except NotSignedIn as error:
            raise AuthenticationFailed(str(error)) from error
        if not visitor.is_known:
            return None
        if not visitor.by_token:
            try:
                self.enforce_csrf(request)
            except PermissionDenied as error:
                raise PermissionDenied(STALE_PAGE) from error
        return (visitor.host, visitor)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class IsKnown(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        try:
            visitor_of(request._request).require_known()
        except NotSignedIn as error:
            is_browser = request.COOKIES or "X-CSRFToken" in request.headers
            raise NotAuthenticated(str(error) if is_browser else NO_TOKEN) from error
        return True


class VisitorScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = VisitorAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: object = None
    ) -> Any:
        return read_json(stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))


def error_response(error: Exception, context: object) -> Response | None:
    if isinstance(error, Refusal):
        return Response(describe(error), status=status_of(error))
    if isinstance(error, APIException):
        challenge = getattr(error, "auth_header", None)
        return Response(
            {"detail": str(error.detail), "code": error.default_code},
            status=error.status_code,
            headers={"WWW-Authenticate": challenge} if challenge else None,
        )
    return None
