from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.display import links
from campaigns.display.links import DisplayInfo
from campaigns.play.routes import CampaignRoute
from campaigns.web.routes import documented, reply


class Display(CampaignRoute):
    @documented("get_display", DisplayInfo)
    def get(self, request: Request, campaign: str) -> Response:
        """The link for a shared screen, and whether a display is connected (GM)."""
        return reply(links.describe(request, self.access))


class DisplayLink(CampaignRoute):
    @documented("create_display_link", DisplayInfo, status=201)
    def post(self, request: Request, campaign: str) -> Response:
        """Make the link. It replaces any other, and closes the displays opened with that (GM)."""
        links.replace(self.access)
        return reply(links.describe(request, self.access), 201)

    @documented("revoke_display_link", None)
    def delete(self, request: Request, campaign: str) -> Response:
        """Revoke the link, and close the displays that were opened with it (GM)."""
        links.revoke(self.access)
        return Response(status=204)
