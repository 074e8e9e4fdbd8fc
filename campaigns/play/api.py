"""The REST routes for play: thin shells over the one write path and the one read path."""

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field, RootModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.games import systems
from campaigns.play import computer, log, shapes
from campaigns.play.perform import perform, preview
from campaigns.play.routes import CampaignRoute
from campaigns.play.schema import any_command
from campaigns.play.shapes import Seq
from campaigns.web.addresses import own_link
from campaigns.web.routes import KEY, Route, documented, reply
from rules.common.screen.tokens import entity_json
from rules.engine import NotFound, offers

AnyCommand = any_command()

CAREFUL = OpenApiParameter(
    "careful", bool, description="Refuse, with the warning, if it would reveal a secret (GM)."
)
ONLY_SECRETS = OpenApiParameter(
    "careful", bool, description="Warn of a reveal only if it would stop a careful command."
)


class CommandQuery(BaseModel):
    careful: bool = False


class LogQuery(BaseModel):
    after: Seq = 0
    before: Seq | None = None
    limit: int = Field(default=100, ge=1, le=500)


class Odds(RootModel[dict[str, float]]):
    """Chances from 0 to 1, by name."""


class State(CampaignRoute):
    @documented("get_state", shapes.State)
    def get(self, request: Request, campaign: str) -> Response:
        """Everything that the caller may know."""
        state = self.state()
        computer.wake(state)
        seat = state.seat(self.access.seat)
        view = state.view_from(seat)
        entities = [entity_json(view, entity) for entity in view]
        return Response({"seq": state.seq_for(seat), "entities": entities})


class Log(CampaignRoute):
    @documented(
        "get_log",
        shapes.Log,
        parameters=[
            OpenApiParameter("after", int, description="Page forward from this seq."),
            OpenApiParameter("before", int, description="Page backward from this seq instead."),
            OpenApiParameter("limit", int, description="1 to 500; 100 by default."),
        ],
    )
    def get(self, request: Request, campaign: str) -> Response:
        """Entries in order. Those that tell the caller nothing are left out."""
        query, state = self.query(LogQuery), self.state()
        seat = state.seat(self.access.seat)
        if query.before is None:
            entries, more = log.forward(state, seat, query.after, query.limit)
            onward = more and f"?after={entries[-1].seq}&limit={query.limit}"
        else:
            entries, more = log.backward(state, seat, query.before, query.limit)
            onward = more and f"?before={entries[0].seq}&limit={query.limit}"
        told = [shapes.EntryInfo.of(state, each, seat) for each in entries if each.events_for(seat)]
        link = own_link(request, "api-log", campaign) + onward if onward else None
        return reply(shapes.Log(entries=told, next=link))


class Offers(CampaignRoute):
    @documented(
        "get_offers",
        shapes.Offers,
        parameters=[OpenApiParameter("for", str, description="The id of an entity.")],
    )
    def get(self, request: Request, campaign: str) -> Response:
        """What the caller can do now, in general or with one entity, and what is blocked."""
        state = self.state()
        view, wanted = state.view(self.access.seat), request.query_params.get("for")
        subject = view.anything(wanted) if wanted else None
        found = () if state.archived else offers(view, subject)
        return reply(
            shapes.Offers(
                offers=[shapes.OfferInfo.of(offer) for offer in found if not offer.refusal],
                blocked=[
                    shapes.Blocked(label=offer.label, reason=offer.refusal)
                    for offer in found
                    if offer.refusal
                ],
            )
        )


class Preview(CampaignRoute):
    @documented("preview_command", shapes.PreviewInfo, takes=AnyCommand, parameters=[ONLY_SECRETS])
    def post(self, request: Request, campaign: str) -> Response:
        """A command's reckoning, odds and warning, or its refusal. Changes nothing."""
        careful = self.query(CommandQuery).careful
        return reply(shapes.PreviewInfo.of(preview(self.access, request.data, careful=careful)))


class Commands(CampaignRoute):
    keeps_receipts = False  # A command's key is stored with its entry.

    @documented("give_command", shapes.EntryInfo, takes=AnyCommand, parameters=[KEY, CAREFUL])
    def post(self, request: Request, campaign: str) -> Response:
        """Give a command, and get its entry as the caller sees it."""
        key, careful = request.headers.get(KEY.name, ""), self.query(CommandQuery).careful
        return self.entry_reply(perform(self.access, request.data, key, careful=careful))


class GameOdds(Route):
    authentication_classes = ()
    permission_classes = ()

    @documented(
        "get_odds",
        Odds,
        parameters=[OpenApiParameter("pool", {"type": "object"}, style="form", explode=True)],
    )
    def get(self, request: Request, system: str) -> Response:
        """Exact odds for a pool, whose parameters each game's rules page lists."""
        game = systems().get(system)
        if game is None or game.odds is None:
            raise NotFound("No game of that name gives odds.")
        return Response(game.odds(request.query_params.dict()))


class ComputerSeat(BaseModel):
    seat: str


class CallComputer(CampaignRoute):
    @documented("call_computer", ComputerSeat)
    def post(self, request: Request, campaign: str, side: str) -> Response:
        """Have the computer take a free side (GM), or play on after an undo has stopped it."""
        return reply(ComputerSeat(seat=computer.call(self.access, side)))
