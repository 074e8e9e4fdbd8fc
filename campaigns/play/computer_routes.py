"""Calling the computer to a side, from a page or over REST."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import visitor_of
from campaigns.api.base import CampaignRoute, documented, reply
from campaigns.play import computer


class ComputerSeat(BaseModel):
    seat: str


class CallComputer(CampaignRoute):
    @documented("call_computer", ComputerSeat)
    def post(self, request: Request, campaign: str, side: str) -> Response:
        """Have the computer take a free side (GM), or play on after an undo has stopped it."""
        return reply(ComputerSeat(seat=computer.call(self.access, side)))


@require_POST
def call_computer(request: HttpRequest, campaign: str, side: str) -> HttpResponse:
    computer.call(visitor_of(request).access_to(campaign), side)
    return HttpResponse(status=204)
