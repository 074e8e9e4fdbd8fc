"""Pointing at a spot on a map. A ping is not stored, so it goes straight to each process."""

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.limits import COMMANDS
from campaigns.live import hub, peers
from campaigns.live.feeds import message
from campaigns.play.routes import CampaignRoute
from campaigns.web.routes import documented
from rules.boards.map import Map
from rules.boards.zones.geometry import contains
from rules.boards.zones.plan import zones_on
from rules.engine import Value, View


class Spot(Value):
    x: float = Field(ge=-1e6, le=1e6)
    y: float = Field(ge=-1e6, le=1e6)


class Pings(CampaignRoute):
    @documented("ping", None, takes=Spot)
    def post(self, request: Request, campaign: str, map: str) -> Response:
        """Point at a spot, for every open socket whose seat knows the map. Nothing is stored."""
        COMMANDS.spend(self.access.seat)
        state, spot = self.state(), self.body(Spot)
        state.view(self.access.seat).get(Map, map)
        pointer = state.seat(self.access.seat).name
        _show(campaign, map, pointer, spot.x, spot.y)
        peers.publish("ping", campaign=campaign, map=map, pointer=pointer, x=spot.x, y=spot.y)
        return Response(status=204)


@peers.subscriber("ping")
def _show(campaign: str, map: str, pointer: str, x: float, y: float) -> None:
    def ping(view: View) -> str | None:
        known = view.find(Map, map)
        if known is None:
            return None
        zones = (zone for zone in zones_on(view, map) if contains(zone.outline, (x, y)))
        place = next((zone.name for zone in zones), f"a spot on {known.name}")
        return message("ping", map=map, x=x, y=y, text=f"{pointer} points at {place}.")

    hub.broadcast(campaign, ping)
