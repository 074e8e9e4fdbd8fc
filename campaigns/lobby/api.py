from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core import models
from campaigns.play import lifecycle
from campaigns.play.routes import CampaignRoute
from campaigns.play.shapes import CampaignInfo, CreatedCampaign, campaign_info, created
from campaigns.web.routes import Route, documented, list_of, listing, reply
from rules.engine import Name, Value


class NewCampaign(Value):
    name: Name
    system: str
    starter: bool = False
    hand_dice: bool = False


class CampaignChanges(Value):
    name: Name | None = None
    archived: bool | None = None


class Campaigns(Route):
    @documented("list_campaigns", list_of(CampaignInfo))
    def get(self, request: Request) -> Response:
        """Every campaign at which the caller has a seat."""
        held = self.visitor.seats().select_related("campaign").order_by("campaign__created")
        return listing(campaign_info(request, seat) for seat in held)

    @documented("create_campaign", CreatedCampaign, takes=NewCampaign, status=201)
    def post(self, request: Request) -> Response:
        """Create a campaign, with the calling host as its GM."""
        campaign = lifecycle.create(self.visitor.require_host(), **dict(self.body(NewCampaign)))
        return reply(created(request, campaign), 201)


class Campaign(CampaignRoute):
    @documented("get_campaign", CampaignInfo)
    def get(self, request: Request, campaign: str) -> Response:
        """One campaign, and the caller's seat at it."""
        return reply(campaign_info(request, models.Seat.objects.get(id=self.access.seat)))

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
        return reply(campaign_info(request, models.Seat.objects.get(id=seat)))
