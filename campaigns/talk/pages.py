"""The pages and dialogs around the log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render as render_page
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.addresses import shared_link
from campaigns.api.base import read_query
from campaigns.play import log
from campaigns.play.cards import found_card
from campaigns.play.pages import Visit
from campaigns.play.rendering import render
from campaigns.talk import nudges, porter, search
from campaigns.talk.luck import luck_at
from rules.common.talk.amending import posts_in
from rules.engine.refusals import Malformed, NotFound


@never_cache
@require_safe
def found(request: HttpRequest, campaign: str) -> HttpResponse:
    visit, onward = Visit.of(request, campaign), request.GET.copy()
    wanted = read_query(request.GET, search.Search)
    entries, more = search.find(visit.table, visit.seat, wanted)
    onward["before"] = str(entries[-1].seq) if more else ""
    context = {
        "cards": [render(found_card(visit.table, entry, visit.seat)) for entry in entries],
        "onward": more and f"{request.path}?{onward.urlencode()}",
    }
    return render_page(request, "talk/found.html", context)


@never_cache
@require_safe
def post(request: HttpRequest, campaign: str, seq: int) -> HttpResponse:
    """A dialog with what can be done to one post."""
    visit = Visit.of(request, campaign)
    entry = log.entry_at(campaign, seq)
    parts = posts_in(entry, visit.seat) if entry else []
    if entry is None or not parts:
        raise NotFound("There is no such post.")
    context = {
        "seq": seq,
        "post": parts[0].post,
        "texts": [each.text({}) for each in parts] if entry.seat == visit.seat.id else [],
        "is_gm": visit.seat.is_gm,
    }
    return render_page(request, "talk/amend.html", context)


@never_cache
@require_safe
def dice(request: HttpRequest, campaign: str) -> HttpResponse:
    visit = Visit.of(request, campaign)
    context = {"table": visit.table, "lucks": luck_at(visit.table, visit.seat)}
    return render_page(request, "talk/dice.html", context)


@never_cache
def nudging(request: HttpRequest, campaign: str) -> HttpResponse:
    access, error = Visit.of(request, campaign).access, ""
    url = request.POST.get("url", "")
    if request.method == "POST":
        try:
            nudges.configure(access, url, shared_link(request, "table", campaign))
            porter.look_at(campaign)
        except Malformed as refusal:
            error = str(refusal)
    hook = nudges.configured(access)
    context = {
        "host": hook and hook.host,
        "problem": hook and hook.problem,
        "error": error,
        "typed": url if error else "",
    }
    return render_page(request, "talk/nudges.html", context)
