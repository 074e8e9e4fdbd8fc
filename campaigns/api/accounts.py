from datetime import datetime

from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import accounts
from campaigns.addresses import shared_link
from campaigns.api.base import Route, documented, list_of, listing, reply
from rules.engine.values import Line, Value


class NewToken(Value):
    label: Line = "Made through the API"


class IssuedToken(BaseModel):
    id: str
    token: str


class TokenInfo(BaseModel):
    id: str
    label: str
    created: datetime


class Link(BaseModel):
    url: str


class Tokens(Route):
    @documented("list_tokens", list_of(TokenInfo))
    def get(self, request: Request) -> Response:
        """The host's API tokens, without their secrets."""
        tokens = accounts.tokens_of(self.visitor.require_host())
        return listing(TokenInfo.model_validate(each, from_attributes=True) for each in tokens)

    @documented("create_token", IssuedToken, takes=NewToken, status=201)
    def post(self, request: Request) -> Response:
        """Make a token, which is shown only this once."""
        issued = accounts.new_token(self.visitor.require_host(), self.body(NewToken).label)
        return reply(IssuedToken(id=issued.id, token=issued.secret), 201)


class Token(Route):
    @documented("revoke_token", None)
    def delete(self, request: Request, token: str) -> Response:
        """Revoke a token, and close its sockets."""
        accounts.revoke_token(self.visitor.require_host(), token)
        return Response(status=204)


class HostInvitations(Route):
    @documented("invite_host", Link, status=201)
    def post(self, request: Request) -> Response:
        """Make a link that creates one host account, within a week."""
        code = accounts.invite_host(self.visitor.require_host())
        return reply(Link(url=shared_link(request, "welcome", code)), 201)
