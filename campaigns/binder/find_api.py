"""The REST route of Find anything."""

from urllib.parse import urlencode

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.binder.find import MOST_RESULTS, USUAL_RESULTS, Finder, Result, Wanted
from campaigns.play.routes import CampaignRoute
from campaigns.play.shapes import OfferInfo
from campaigns.web.addresses import own_link
from campaigns.web.routes import documented, reply


class Found(BaseModel):
    id: str = Field(description="An entity's id, an entry's `seq`, or a section's anchor.")
    kind: str = Field(description="The entity's kind, or `entry`, `rules` or `offer`.")
    title: str
    excerpt: str = Field(description="Plain words round the match.")
    marks: list[list[int]] = Field(description="Each match's start and end in the excerpt.")
    row: str | None = Field(description="The id of the row that matched, in a table.")
    offer: OfferInfo | None = Field(description="For an `offer`, unless the excerpt says why not.")

    @classmethod
    def of(cls, result: Result) -> "Found":
        thing, offer = result.match.thing, result.match.offer
        return cls(
            id=thing.id,
            kind=thing.kind,
            title=result.title.text,
            excerpt=result.excerpt.text,
            marks=list(map(list, result.excerpt.marks)),
            row=thing.row or None,
            offer=OfferInfo.of(offer) if offer and not offer.refusal else None,
        )


class Findings(BaseModel):
    results: list[Found]
    more: bool = Field(description="Whether the limit left any out.")
    whole_log: str = Field(description="The search of all the log, of which this reads the latest.")


class Find(CampaignRoute):
    @documented(
        "find",
        Findings,
        parameters=[
            OpenApiParameter("q", str, description="Words that must all be there."),
            OpenApiParameter("kind", str, description="Only results of this kind."),
            OpenApiParameter(
                "limit", int, description=f"1 to {MOST_RESULTS}; {USUAL_RESULTS} by default."
            ),
        ],
    )
    def get(self, request: Request, campaign: str) -> Response:
        """Whatever the caller may see that holds these words, the best first."""
        state, wanted = self.state(), self.query(Wanted)
        results, more = Finder(state, state.seat(self.access.seat), wanted).results()
        whole_log = f"{own_link(request, 'api-search', campaign)}?{urlencode({'q': wanted.q})}"
        return reply(Findings(results=[*map(Found.of, results)], more=more, whole_log=whole_log))
