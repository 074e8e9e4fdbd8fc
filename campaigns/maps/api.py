"""The REST routes for maps, each as far as the caller has explored it, and for pings."""

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.limits import COMMANDS
from campaigns.live import hub, peers
from campaigns.play.routes import CampaignRoute
from campaigns.play.shapes import EntityInfo
from campaigns.web.routes import documented, list_of, listing, reply
from rules.boards.map import Map
from rules.boards.zones.paths import range_between
from rules.boards.zones.plan import Border, Link, Zone
from rules.boards.zones.rooms import RoomKind
from rules.boards.zones.sight import seen_from, why
from rules.engine import NotAllowed, NotFound, Value, View


class MapInfo(BaseModel):
    id: str
    name: str
    zones: list[EntityInfo]
    borders: list[EntityInfo]
    links: list[EntityInfo]
    rooms: dict[str, RoomKind] = Field(
        description="Each explored zone's kind of room, chosen or guessed, by the zone's id."
    )


class Sight(BaseModel):
    zones: list[str]
    seen: bool | None = Field(default=None, description="With `to`: whether that zone is seen.")
    why: str | None = None
    range: int | None = Field(default=None, description="In zones, through anything but walls.")


class SightQuery(BaseModel):
    zone: str = Field(alias="from")
    to: str | None = None


class Maps(CampaignRoute):
    @documented("list_maps", list_of(MapInfo))
    def get(self, request: Request, campaign: str) -> Response:
        """Every map that the caller knows any of."""
        view = self.seat_view()
        return listing(
            map_info(view, map) for map in sorted(view.all(Map), key=lambda map: map.name)
        )


class OneMap(CampaignRoute):
    @documented("get_map", MapInfo)
    def get(self, request: Request, campaign: str, map: str) -> Response:
        """One map's zones and borders."""
        view = self.seat_view()
        return reply(map_info(view, view.get(Map, map)))


class SightFrom(CampaignRoute):
    @documented(
        "get_sight",
        Sight,
        parameters=[OpenApiParameter("from", str, required=True), OpenApiParameter("to", str)],
    )
    def get(self, request: Request, campaign: str, map: str) -> Response:
        """The zones seen from one zone, itself included (GM)."""
        view = self.seat_view()
        if not view.seat.sees_all:
            raise NotAllowed("Only a GM who sees everything can ask about sight.")
        query = self.query(SightQuery)
        zone = view.get(Zone, query.zone)
        if zone.map != map:
            raise NotFound("There is no such zone on that map.")
        sight = Sight(zones=sorted(seen_from(view, zone.id)))
        if query.to:
            other = view.get(Zone, query.to)
            sight.seen, sight.why = other.id in sight.zones, why(view, zone, other)
            sight.range = range_between(view, zone.id, other.id)
        return reply(sight)


def map_info(view: View, map: Map) -> MapInfo:
    zones = {zone.id: zone for zone in view.all(Zone) if zone.map == map.id}
    borders = [border for border in view.all(Border) if zones.keys() & border.zones]
    return MapInfo.model_validate(
        {
            "id": map.id,
            "name": map.name,
            "zones": [zone.as_json() for zone in zones.values()],
            "borders": [border.as_json() for border in borders],
            "links": [link.as_json() for link in view.all(Link) if zones.keys() & link.zones],
            "rooms": {zone.id: zone.room_kind for zone in zones.values() if zone.explored},
        }
    )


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
        hub.show_ping(campaign, map, pointer, spot.x, spot.y)
        peers.publish("ping", campaign=campaign, map=map, pointer=pointer, x=spot.x, y=spot.y)
        return Response(status=204)
