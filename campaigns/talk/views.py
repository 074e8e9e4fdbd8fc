"""The pages and dialogs around the log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render as render_page
from django.views.decorators.cache import never_cache

from campaigns.live.cards import card_of, event_panels
from campaigns.live.rendering import as_many_as_fit, render
from campaigns.live.views import LARGEST_PAGE
from campaigns.live.visits import Visit, campaign_page
from campaigns.play import log
from campaigns.talk import nudges, scheduler, search
from campaigns.talk.luck import luck_at
from campaigns.web.addresses import shared_link
from campaigns.web.routes import read_query
from rules.common.talk.amending import posts_in
from rules.engine import Malformed, NotFound


@campaign_page
def found(request: HttpRequest, visit: Visit) -> HttpResponse:
    onward = request.GET.copy()
    wanted = read_query(request.GET, search.Search)
    entries, more = search.find(visit.state, visit.seat, wanted)
    cards = (card_of(visit.state, entry, visit.seat, None) for entry in entries)
    shown = [render(card) for card in as_many_as_fit(cards, LARGEST_PAGE)]
    more = more or len(shown) < len(entries)
    onward["before"] = str(entries[len(shown) - 1].seq) if more else ""
    context = {"cards": shown, "onward": more and f"{request.path}?{onward.urlencode()}"}
    return render_page(request, "talk/found.html", context)


@campaign_page
def post(request: HttpRequest, visit: Visit, seq: int) -> HttpResponse:
    """A dialog with what can be done to one post."""
    entry = log.entry_at(visit.state.id, seq)
    is_post = entry is not None and visit.state.command_of(entry).is_post
    if not (entry and entry.reached(visit.seat) and (is_post or posts_in(entry, visit.seat))):
        raise NotFound("There is no such post.")
    parts = posts_in(entry, visit.seat)
    context = {
        "seq": seq,
        "post": parts[0].post if parts else None,
        "texts": [each.text({}) for each in parts] if entry.seat == visit.seat.id else [],
        "is_gm": visit.seat.is_gm,
        "is_post": is_post,
    }
    return render_page(request, "talk/amend.html", context)


@campaign_page
def whole_entry(request: HttpRequest, visit: Visit, seq: int) -> HttpResponse:
    """A dialog with all that an entry's card has left out."""
    entry = log.entry_at(visit.state.id, seq)
    panels = tuple(event_panels(visit.state, entry, visit.seat, whole=True)) if entry else ()
    if not panels:
        raise NotFound("There is no such entry.")
    # Not through the cache of renders, which is bounded by their number and not by their size.
    parts = map(render.__wrapped__, panels)
    return render_page(request, "talk/whole_entry.html", {"parts": parts})


@campaign_page
def dice(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {"state": visit.state, "lucks": luck_at(visit.state, visit.seat)}
    return render_page(request, "talk/dice.html", context)


@never_cache
def nudging(request: HttpRequest, campaign: str) -> HttpResponse:
    access, error = Visit.of(request, campaign).access, ""
    url = request.POST.get("url", "")
    if request.method == "POST":
        try:
            nudges.configure(access, url, shared_link(request, "table", campaign))
            scheduler.schedule(campaign)
        except Malformed as refusal:
            error = str(refusal)
    context = {"hook": nudges.configured(access), "error": error, "typed": url if error else ""}
    return render_page(request, "talk/nudges.html", context)
