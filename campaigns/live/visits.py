"""What every page of one campaign starts from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.core.access import Access, visitor_of
from campaigns.core.display_access import display_access
from campaigns.live import presence
from campaigns.live.page import PagePanels, page_of
from campaigns.live.watching import Watching
from campaigns.play import computer, store
from campaigns.play.state import CampaignState
from rules.engine import Seat, View


@dataclass(frozen=True)
class Visit:
    """One request for a campaign's page, and the seat whose view it gets."""

    access: Access
    state: CampaignState
    seat: Seat
    watching: Watching

    @classmethod
    def of(cls, request: HttpRequest, campaign: str) -> "Visit":
        access = _access(request, campaign)
        state, watching = store.current(campaign), Watching.by(access, request.GET)
        computer.wake(state)
        return cls(access, state, watching.seat_at(state, access), watching)

    @property
    def view(self) -> View:
        return self.state.view_from(self.seat)

    @property
    def present(self) -> frozenset[str]:
        return presence.with_displays(self.state.id) | {presence.name_for(self.access)}

    def page(self) -> PagePanels:
        return page_of(self.state, self.seat, self.watching.focus, self.present)

    @property
    def seq(self) -> int:
        return self.state.seq_for(self.seat)


def campaign_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page that only reads, and is never cached. It gets a `Visit` in place of the campaign."""

    @wraps(view)
    def wrapped(request: HttpRequest, campaign: str, **arguments: object) -> HttpResponse:
        return view(request, Visit.of(request, campaign), **arguments)

    return never_cache(require_safe(wrapped))


def _access(request: HttpRequest, campaign: str) -> Access:
    """A view that is routed under the display's address too is judged there as a spectator's."""
    visitor = visitor_of(request)
    if request.resolver_match and request.resolver_match.namespace == "display":
        return display_access(visitor, request.COOKIES, campaign)
    return visitor.access_to(campaign)
