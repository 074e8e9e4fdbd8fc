"""The base class of the REST routes under one campaign."""

from typing import Any

from campaigns.core.access import Access
from campaigns.play import store
from campaigns.play.state import CampaignState
from campaigns.web.routes import Route
from rules.engine import View


class CampaignRoute(Route):
    """A route under one campaign. To anyone without a seat there, it does not exist."""

    access: Access

    def initial(self, request: Any, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.access = self.visitor.access_to(kwargs["campaign"])

    def state(self) -> CampaignState:
        return store.current(self.access.campaign)

    def seat_view(self) -> View:
        return self.state().view(self.access.seat)
