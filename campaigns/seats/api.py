from typing import Annotated, Any

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.accounts.api import Link
from campaigns.core import credentials
from campaigns.core.limits import count_attempt
from campaigns.core.models import Credential
from campaigns.play.routes import CampaignRoute
from campaigns.seats import membership, return_links
from campaigns.web import addresses
from campaigns.web.addresses import shared_link
from campaigns.web.routes import Route, documented, list_of, listing, reply
from rules.engine import Name, Text, Value


class Joining(Value):
    invite: Annotated[Text, Field(description="An invitation's code, or its whole link.")]
    name: Name


class Joined(BaseModel):
    token: str
    seat: str
    campaign: str


class InvitationInfo(BaseModel):
    role: str
    invite: str
    url: str


class SeatInfo(BaseModel):
    id: str
    name: str
    role: str


class SeatChanges(Value):
    name: Name | None = None
    role: membership.GuestRole | None = None


class NewLink(Value):
    revoke: bool = Field(default=False, description="Also end every other way into your own seat.")


class AddressInfo(BaseModel):
    address: str
    adapter: str
    in_use: bool


class AddressChoice(Value):
    address: Name


class Join(Route):
    authentication_classes = ()
    permission_classes = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        count_attempt(request)

    @documented("join", Joined, takes=Joining, status=201)
    def post(self, request: Request) -> Response:
        """Take a new seat with an invitation."""
        joining = self.body(Joining)
        code = joining.invite.strip().rstrip("/").rpartition("/")[2]
        seat = membership.join(membership.invitation_for(code), joining.name)
        token = credentials.issue(Credential.Kind.TOKEN, seat=seat.id)
        return reply(Joined(token=token.secret, seat=seat.id, campaign=seat.campaign_id), 201)


class Invitations(CampaignRoute):
    @documented("list_invitations", list_of(InvitationInfo))
    def get(self, request: Request, campaign: str) -> Response:
        """The links for players and for spectators (GM)."""
        codes = sorted(membership.invitations(self.access).items())
        return listing(_invitation(request, role, code) for role, code in codes)


class Invitation(CampaignRoute):
    @documented("replace_invitation", InvitationInfo, status=201)
    def post(self, request: Request, campaign: str, role: str) -> Response:
        """Replace the link for `player` or `spectator`, so that the old one stops working (GM)."""
        membership.replace_invitation(self.access, role)
        return reply(_invitation(request, role, membership.invitations(self.access)[role]), 201)


class Addresses(CampaignRoute):
    @documented("list_addresses", list_of(AddressInfo))
    def get(self, request: Request, campaign: str) -> Response:
        """The server's addresses on a home network, of which its links carry one (GM)."""
        self.seat_view().require_gm("invite people")
        return listing(
            AddressInfo(address=each.ip, adapter=each.adapter, in_use=place == 0)
            for place, each in enumerate(addresses.choices())
        )

    @documented("choose_address", list_of(AddressInfo), takes=AddressChoice)
    def put(self, request: Request, campaign: str) -> Response:
        """Pick the one for all links that are made from the server's own computer (GM)."""
        self.seat_view().require_gm("invite people")
        addresses.choose(self.body(AddressChoice).address)
        return self.get(request, campaign)


class Seats(CampaignRoute):
    @documented("list_seats", list_of(SeatInfo))
    def get(self, request: Request, campaign: str) -> Response:
        """Everyone at the table."""
        return listing(_seat(seat) for seat in self.state().seats)


class Seat(CampaignRoute):
    @documented("change_seat", SeatInfo, takes=SeatChanges)
    def patch(self, request: Request, campaign: str, seat: str) -> Response:
        """Rename your own seat. The GM can rename any, and change a guest's role."""
        membership.change(self.access, seat, **dict(self.body(SeatChanges)))
        return reply(_seat(self.state().seat(seat)))

    @documented("remove_seat", None)
    def delete(self, request: Request, campaign: str, seat: str) -> Response:
        """Remove a seat, closing its sockets and freeing its characters (GM)."""
        membership.remove(self.access, seat)
        return Response(status=204)


class ReturnLink(CampaignRoute):
    @documented("create_return_link", Link, takes=NewLink, status=201)
    def post(self, request: Request, campaign: str, seat: str) -> Response:
        """Make a link that opens your seat on another device.

        The GM can make one for any seat. That signs the seat's devices out and tells the table,
        and the link works once.
        """
        secret = return_links.make(self.access, seat, revoke=self.body(NewLink).revoke)
        return reply(Link(url=shared_link(request, "come-back", secret)), 201)


def _invitation(request: Request, role: str, code: str) -> InvitationInfo:
    return InvitationInfo(role=role, invite=code, url=shared_link(request, "join", code))


def _seat(seat: object) -> SeatInfo:
    return SeatInfo.model_validate(seat, from_attributes=True)
