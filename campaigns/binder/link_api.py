"""The REST routes for links: what one may name, and what links to a thing."""

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.routes import CampaignRoute
from campaigns.web.routes import documented, reply
from rules.common.binder.links import LINKABLE, Target, completions, linking_to
from rules.engine import GALLERY, NotFound

MOST_COMPLETIONS = 6


class LinkQuery(BaseModel):
    q: str = Field(default="", max_length=80)
    for_journal: bool = False


class LinkInfo(BaseModel):
    id: str
    kind: str
    name: str


class Links(BaseModel):
    results: list[LinkInfo]


class Completions(CampaignRoute):
    @documented(
        "complete_link",
        Links,
        parameters=[
            OpenApiParameter("q", str, description="Part of a name."),
            OpenApiParameter("for_journal", bool, description="Leave out the GM's secrets."),
        ],
    )
    def get(self, request: Request, campaign: str) -> Response:
        """A few of the names that a `[[link]]` could hold, the likeliest first."""
        query, state = self.query(LinkQuery), self.state()
        view = state.view(self.access.seat)
        found = completions(view, query.q)
        if query.for_journal and view.seat.is_gm:
            known = state.view_from(GALLERY)
            found = [each for each in found if each.id in known.by_id(each.kind)]
        return _listed(found[:MOST_COMPLETIONS])


class Backlinks(CampaignRoute):
    @documented("get_backlinks", Links)
    def get(self, request: Request, campaign: str, thing: str) -> Response:
        """What links to a page, zone, character, handout or random table."""
        view = self.seat_view()
        subject = next(filter(None, (view.find(kind, thing) for kind in LINKABLE)), None)
        if subject is None:
            raise NotFound("There is no such thing to link to.")
        return _listed([*linking_to(view, subject)])


def _listed(targets: list[Target]) -> Response:
    results = [LinkInfo(id=each.id, kind=each.kind, name=each.name) for each in targets]
    return reply(Links(results=results))
