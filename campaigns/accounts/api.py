from datetime import datetime

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.accounts import devices, hosts, leaving
from campaigns.core.credentials import Kind
from campaigns.core.limits import count_attempt
from campaigns.web.addresses import shared_link
from campaigns.web.routes import Route, documented, list_of, listing, reply
from rules.engine import Line, Text, Value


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


class IssuedLink(Link):
    id: str


class HostInvitationInfo(BaseModel):
    id: str
    created: datetime


class NewPassword(Value):
    password: Text = Field(default="", description="The present one, if the account has one.")
    new_password: Text = Field(max_length=1_000)
    keep_tokens: bool = Field(default=False, description="Leave the host's other tokens working.")


class Farewell(Value):
    password: Text = Field(default="", description="If the account has one.")
    heir: Line = Field(default="", description="A host to take its campaigns, or they are deleted.")


class Password(Route):
    @documented("change_password", None, takes=NewPassword)
    def put(self, request: Request) -> Response:
        """Change the host's password, and end their devices, links and tokens but the caller's."""
        count_attempt(request)
        host, wanted = self.visitor.require_host(), self.body(NewPassword)
        hosts.require_password(host, wanted.password)
        hosts.change_password(
            host, wanted.new_password, sparing=self.visitor.secret, keep_tokens=wanted.keep_tokens
        )
        return Response(status=204)


class Deletion(Route):
    @documented("delete_account", None, takes=Farewell)
    def post(self, request: Request) -> Response:
        """Delete the host's account for good, and take their name off their seats."""
        count_attempt(request)
        host, wanted = self.visitor.require_host(), self.body(Farewell)
        hosts.require_password(host, wanted.password)
        leaving.delete_account(host, wanted.heir)
        return Response(status=204)


class Tokens(Route):
    @documented("list_tokens", list_of(TokenInfo))
    def get(self, request: Request) -> Response:
        """The host's API tokens, without their secrets."""
        tokens = hosts.issued_by(self.visitor.require_host(), Kind.TOKEN)
        return listing(TokenInfo.model_validate(each, from_attributes=True) for each in tokens)

    @documented("create_token", IssuedToken, takes=NewToken, status=201)
    def post(self, request: Request) -> Response:
        """Make a token, which is shown only this once."""
        issued = hosts.new_token(self.visitor.require_host(), self.body(NewToken).label)
        return reply(IssuedToken(id=issued.id, token=issued.secret), 201)


class Token(Route):
    @documented("revoke_token", None)
    def delete(self, request: Request, token: str) -> Response:
        """Revoke a token, and close its sockets."""
        hosts.revoke_issued(self.visitor.require_host(), Kind.TOKEN, token)
        return Response(status=204)


class HostInvitations(Route):
    @documented("list_host_invitations", list_of(HostInvitationInfo))
    def get(self, request: Request) -> Response:
        """The host's invitations that can still be used, without their links."""
        unused = hosts.issued_by(self.visitor.require_host(), Kind.HOST_INVITATION)
        return listing(HostInvitationInfo(id=each.id, created=each.created) for each in unused)

    @documented("invite_host", IssuedLink, status=201)
    def post(self, request: Request) -> Response:
        """Make a link that creates one host account, within a week."""
        issued = hosts.invite_host(self.visitor.require_host())
        url = shared_link(request, "welcome", issued.secret)
        return reply(IssuedLink(id=issued.id, url=url), 201)


class HostInvitation(Route):
    @documented("revoke_host_invitation", None)
    def delete(self, request: Request, invitation: str) -> Response:
        """Revoke an invitation."""
        hosts.revoke_issued(self.visitor.require_host(), Kind.HOST_INVITATION, invitation)
        return Response(status=204)


class Revoked(BaseModel):
    revoked: int


class Credentials(Route):
    @documented("list_credentials", list_of(devices.CredentialInfo))
    def get(self, request: Request) -> Response:
        """Every device, link and token that opens the caller's account or seats."""
        return listing(devices.listed(self.visitor))


class Credential(Route):
    @documented("revoke_credential", None)
    def delete(self, request: Request, credential: str) -> Response:
        """Sign a device out, or revoke a link or a token. Its sockets close."""
        devices.revoke_one(self.visitor, credential)
        return Response(status=204)


class RevokeOthers(Route):
    @documented("revoke_other_credentials", Revoked)
    def post(self, request: Request) -> Response:
        """Revoke everything on that list but the caller's own."""
        return reply(Revoked(revoked=devices.revoke_others(self.visitor)))
