"""The REST routes that read the log in other ways than in order, and the one for nudges."""

from datetime import datetime

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.live import unread
from campaigns.play import shapes
from campaigns.play.routes import CampaignRoute
from campaigns.play.shapes import Seq
from campaigns.talk import luck, nudges, scheduler, search, transcript
from campaigns.web.addresses import own_link, shared_link
from campaigns.web.file_routes import GivesFile, attachment, gives_a_file
from campaigns.web.routes import documented, list_of, listing, reply
from rules.engine import Text, Value


class Seen(Value):
    seq: Seq


class NewWebhook(Value):
    url: Text = Field(max_length=500)


class WebhookInfo(BaseModel):
    host: str | None = Field(description="The rest of the address is a secret, and is not sent.")
    problem: str = Field(description="Why nudges have stopped, if they have.")
    failure: str = Field(description="Why the latest attempt failed, until one succeeds.")
    failed_at: datetime | None


class Search(CampaignRoute):
    @documented(
        "search_log",
        shapes.Log,
        parameters=[
            OpenApiParameter("q", str, description="Words that must all appear."),
            OpenApiParameter("seat", str, description="The sender."),
            OpenApiParameter("kind", str, enum=list(search.KINDS)),
            OpenApiParameter("before", int),
            OpenApiParameter("limit", int, description="1 to 500; 50 by default."),
        ],
    )
    def get(self, request: Request, campaign: str) -> Response:
        """The entries that the caller may read and that match, newest first."""
        state, onward = self.state(), request.query_params.copy()
        seat = state.seat(self.access.seat)
        entries, more = search.find(state, seat, self.query(search.Search))
        link = None
        if more:
            onward["before"] = str(entries[-1].seq)
            link = f"{own_link(request, 'api-search', campaign)}?{onward.urlencode()}"
        told = [shapes.EntryInfo.of(state, entry, seat) for entry in entries]
        return reply(shapes.Log(entries=told, next=link))


class News(CampaignRoute):
    @documented("get_news", unread.SeatNews)
    def get(self, request: Request, campaign: str) -> Response:
        """How much the caller has missed, whether play waits on them, and who is here."""
        seat = self.access.seat
        return reply(unread.news_for(self.state(), seat, unread.last_seen(seat)))

    @documented("mark_seen", None, takes=Seen)
    def put(self, request: Request, campaign: str) -> Response:
        """Say that the caller has read up to this entry."""
        unread.mark_seen(self.access, self.body(Seen).seq)
        return Response(status=204)


class Transcript(GivesFile, CampaignRoute):
    @gives_a_file("get_transcript", "text/*")
    def get(self, request: Request, campaign: str, ending: str) -> HttpResponse:
        """All of the log that the caller may read, as one `html` or `md` file."""
        state = self.state()
        write, type = (
            (transcript.as_html, "html")
            if ending == "html"
            else (transcript.as_markdown, "markdown")
        )
        text = write(state, state.seat(self.access.seat))
        return attachment(f"transcript.{ending}", f"text/{type}; charset=utf-8", text)


class Dice(CampaignRoute):
    @documented("get_dice", list_of(luck.Luck))
    def get(self, request: Request, campaign: str) -> Response:
        """Each seat's faces against expectation, over the last 5,000 rolls that the caller saw."""
        state = self.state()
        return listing(luck.luck_at(state, state.seat(self.access.seat)))


class Webhook(CampaignRoute):
    @documented("get_webhook", WebhookInfo)
    def get(self, request: Request, campaign: str) -> Response:
        """Where nudges go, and why the latest failed if it did (GM)."""
        hook = nudges.configured(self.access)
        if hook is None:
            return reply(WebhookInfo(host=None, problem="", failure="", failed_at=None))
        return reply(WebhookInfo.model_validate(hook, from_attributes=True))

    @documented("set_webhook", WebhookInfo, takes=NewWebhook)
    def put(self, request: Request, campaign: str) -> Response:
        """Post to this Discord-compatible webhook when play waits for someone (GM)."""
        link = shared_link(request, "table", campaign)
        nudges.configure(self.access, self.body(NewWebhook).url, link)
        scheduler.schedule(campaign)
        return self.get(request, campaign)

    @documented("remove_webhook", None)
    def delete(self, request: Request, campaign: str) -> Response:
        """Stop nudging (GM)."""
        nudges.configure(self.access, "", "")
        return Response(status=204)
