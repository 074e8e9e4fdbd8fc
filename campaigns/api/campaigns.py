from django.http import HttpRequest
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import lifecycle, models
from campaigns.addresses import own_link, shared_link
from campaigns.api.base import CampaignRoute, Route, documented, list_of, listing, reply
from rules.engine import Name, Value


class NewCampaign(Value):
    name: Name
    system: str
    starter: bool = False
    hand_dice: bool = False


class CampaignChanges(Value):
    name: Name | None = None
    archived: bool | None = None


class CampaignInfo(BaseModel):
    id: str
    name: str
    system: str
    archived: bool
    url: str
    seat: str
    role: str


class CreatedCampaign(CampaignInfo):
    invite: str
    invite_url: str


class Campaigns(Route):
    @documented("list_campaigns", list_of(CampaignInfo))
    def get(self, request: Request) -> Response:
        """Every campaign at which the caller has a seat."""
        held = self.visitor.seats().select_related("campaign").order_by("campaign__created")
        return listing(_info(request, seat) for seat in held)

    @documented("create_campaign", CreatedCampaign, takes=NewCampaign, status=201)
    def post(self, request: Request) -> Response:
        """Create a campaign, with the calling host as its GM."""
        campaign = lifecycle.create(self.visitor.require_host(), **dict(self.body(NewCampaign)))
        return reply(created(request, campaign), 201)


class Campaign(CampaignRoute):
    @documented("get_campaign", CampaignInfo)
    def get(self, request: Request, campaign: str) -> Response:
        """One campaign, and the caller's seat at it."""
        return reply(_info(request, models.Seat.objects.get(id=self.access.seat)))

    @documented("change_campaign", CampaignInfo, takes=CampaignChanges)
    def patch(self, request: Request, campaign: str) -> Response:
        """Rename, archive or unarchive it (GM)."""
        lifecycle.change(self.access, **dict(self.body(CampaignChanges)))
        return self.get(request, campaign)

    @documented("delete_campaign", None)
    def delete(self, request: Request, campaign: str) -> Response:
        """Delete it (GM). Its host can recover it for 30 days."""
        lifecycle.delete(self.access)
        return Response(status=204)


class Recover(Route):
    @documented("recover_campaign", CampaignInfo)
    def post(self, request: Request, campaign: str) -> Response:
        """Bring back a deleted campaign (host)."""
        lifecycle.recover(self.visitor.require_host(), campaign)
        seat = self.visitor.access_to(campaign).seat
        return reply(_info(request, models.Seat.objects.get(id=seat)))


def created(request: HttpRequest, campaign: models.Campaign) -> CreatedCampaign:
    code = campaign.invitations.get(role="player").code
    info = dict(_info(request, campaign.seats.get(role="gm", removed=False)))
    return CreatedCampaign(**info, invite=code, invite_url=shared_link(request, "join", code))


def _info(request: HttpRequest, seat: models.Seat) -> CampaignInfo:
    campaign = seat.campaign
    return CampaignInfo(
        id=campaign.id,
        name=campaign.name,
        system=campaign.system,
        archived=campaign.archived,
        url=own_link(request, "table", campaign.id),
        seat=seat.id,
        role=seat.role,
    )
