from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from campaigns.core.access import NotSignedIn, Visitor, visitor_of
from campaigns.web.errors import STALE_PAGE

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
