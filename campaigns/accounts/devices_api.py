from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.accounts import devices
from campaigns.web.routes import Route, documented, list_of, listing, reply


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
