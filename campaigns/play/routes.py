"""The base class of the REST routes under one campaign."""

from typing import Any

from rest_framework.response import Response

from campaigns.core.access import Access
from campaigns.play import store
from campaigns.play.shapes import EntryInfo
from campaigns.play.state import CampaignState
from campaigns.web.routes import Route, reply
from rules.engine import Entry, View


class CampaignRoute(Route):
    """A route under one campaign. To anyone without a seat there, it does not exist."""

    access: Access

    def initial(self, request: Any, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.access = self.visitor.access_to(kwargs["campaign"])

    def state(self) -> CampaignState:
        return store.current(self.access.campaign)

    def entry_reply(self, entry: Entry, status: int = 200) -> Response:
        state = self.state()
        return reply(EntryInfo.of(state, entry, state.seat(self.access.seat)), status)

    def seat_view(self) -> View:
        return self.state().view(self.access.seat)
