from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from campaigns.access import NotSignedIn, Visitor, visitor_of


class VisitorAuthentication(SessionAuthentication):
    """A bearer token, or the browser's session together with its CSRF token."""

    def authenticate(self, request: Request) -> tuple[object, Visitor] | None:
        try:
            visitor = visitor_of(request._request)
        except NotSignedIn as error:
            raise AuthenticationFailed(str(error)) from error
        if not visitor.is_known:
            return None
        if not visitor.by_token:
            self.enforce_csrf(request)
        return (visitor.host or request._request.user, visitor)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class IsKnown(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return request.auth is not None


class VisitorScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = VisitorAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
