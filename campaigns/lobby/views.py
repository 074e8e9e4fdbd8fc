"""The list of a visitor's campaigns."""

import logging

from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts.views import to_sign_in
from campaigns.core.access import visitor_of
from campaigns.core.games import systems, why_missing
from campaigns.core.models import Seat
from campaigns.import_export.archives.exporting import export_campaign
from campaigns.import_export.archives.scenario import save_scenario
from campaigns.live.unread import SeatNews, news_for
from campaigns.lobby.forms import NewCampaignForm
from campaigns.play import lifecycle, store
from campaigns.storage.database import DamageMet, refusal_for
from campaigns.web.file_routes import show_warnings
from campaigns.web.forms import NameForm
from campaigns.web.idempotency import acts_once
from rules.engine import Malformed, UnreadableData

logger = logging.getLogger(__name__)


@never_cache
@acts_once
def lobby(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if not visitor.is_known:
        return to_sign_in(request)
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        campaign = lifecycle.create(visitor.require_host(), **form.cleaned_data)
        return redirect("table", campaign.id)
    return _page(request, form)


@require_POST
@acts_once
def manage(request: HttpRequest, campaign: str) -> HttpResponse:
    visitor = visitor_of(request)
    match request.POST.get("do"):
        case "rename":
            access, form = visitor.access_to(campaign), NameForm(request.POST)
            if not form.is_valid():
                return _page(request, NewCampaignForm(), renaming=(campaign, form))
            lifecycle.change(access, name=form.cleaned_data["name"])
        case "archive" | "unarchive" as action:
            lifecycle.change(visitor.access_to(campaign), archived=action == "archive")
        case "delete":
            lifecycle.delete(visitor.access_to(campaign))
            messages.info(
                request, "Deleted. You can bring it back from the list below for 30 days."
            )
        case "scenario":
            copy, warnings = save_scenario(visitor.require_host(), visitor.access_to(campaign))
            messages.info(request, f"“{copy.name}” is saved, with no players and an empty log.")
            show_warnings(request, warnings)
        case "export":
            return export_campaign(visitor.access_to(campaign))  # type: ignore[return-value]
        case "recover":
            lifecycle.recover(visitor.require_host(), campaign)
        case _:
            raise Malformed("That is not something that can be done to a campaign.")
    return redirect("lobby")


def _page(
    request: HttpRequest, form: NewCampaignForm, renaming: tuple[str, NameForm] | None = None
) -> HttpResponse:
    visitor = visitor_of(request)
    seats = list(visitor.seats().select_related("campaign").order_by("-campaign__created"))
    rows = [(seat, _game_title(seat.campaign.system), _news(seat)) for seat in seats]
    context = {
        "form": form,
        "host": visitor.host,
        "playing": [row for row in rows if not row[0].campaign.archived],
        "archived": [row for row in rows if row[0].campaign.archived],
        "deleted": lifecycle.recoverable(visitor.host) if visitor.host else (),
        "renaming": renaming,
    }
    status = 400 if form.errors or renaming else 200
    return render(request, "campaigns/lobby.html", context, status=status)


def _game_title(slug: str) -> str:
    return systems()[slug].title if slug in systems() else why_missing(slug)


def _news(seat: Seat) -> SeatNews | None:
    """One campaign that cannot be opened must not hide the others."""
    if seat.campaign.archived:
        return None
    try:
        return news_for(store.current(seat.campaign_id), seat.id, seat.seen)
    except UnreadableData:
        return None
    except DatabaseError as error:
        if not isinstance(refusal_for(error), DamageMet):
            raise
        return None
    except Exception:
        logger.exception("The game of campaign %s failed", seat.campaign_id)
        return None
