"""A campaign's page, and the fragments that it fetches over HTTP."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render as render_page
from django.views.decorators.http import require_POST

from campaigns.core.access import visitor_of
from campaigns.live.cards import card_of
from campaigns.live.feeds import Delivery, html_feed
from campaigns.live.page import PagePanels
from campaigns.live.rendering import as_many_as_fit, render
from campaigns.live.unread import last_seen
from campaigns.live.visits import Visit, campaign_page
from campaigns.play import computer, log
from campaigns.play.news import news_since
from campaigns.play.perform import preview_at
from campaigns.web.parsing import read_json
from rules.common.screen.cast.placing import who_to_place
from rules.common.screen.stage import picker
from rules.engine import Command, Entry, Json, Offer, Refusal, View, checked_offer, offers

LOG_PAGE = 50
LONGEST_PAGE = 200
LARGEST_PAGE = 400_000
"""The bytes of cards after which earlier ones wait behind a button, however few they are."""


@campaign_page
def show_campaign(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = visit.page()
    panels = {name: render(panel) for name, panel in page.panels.items()}
    seen = 0 if visit.seat.watched else last_seen(visit.seat.id)
    context = {"seat": visit.seat, "seq": visit.seq, "seen": seen, "panels": panels}
    return render_page(request, "play/table.html", context | _log_page(visit, page, seen))


@campaign_page
def earlier(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render_page(request, "play/log_page.html", _log_page(visit, visit.page()))


@campaign_page
def poll(request: HttpRequest, visit: Visit) -> HttpResponse:
    """What the socket would send on connecting, for a browser that cannot open one."""
    after = visit.watching.after
    if after == visit.seq and "redraw" not in request.GET:
        return HttpResponse(status=204)
    delivery = Delivery(news_since(visit.state, after or 0, visit.seat), visit.present)
    feed = html_feed(visit.access, visit.watching.focus, redrawing="redraw" in request.GET)
    return HttpResponse(feed.messages(delivery, visit.seat))


@campaign_page
def ask(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A form for the needs of one offer."""
    view, subject = visit.view, request.GET.get("for")
    wanted = visit.state.system.parse(read_json(request.GET.get("command", "").encode()))
    for offer in offers(view, view.anything(subject) if subject else None):
        if _fixed(offer, offer.command.as_json()) == _fixed(offer, wanted.as_json()):
            offer = _starting_from(view, offer, wanted)
            example = offer.command.as_json()
            if offer.refusal:
                raise Refusal(offer.refusal)
            offer = replace(offer, preview=preview_at(visit.state, visit.seat, offer.command))
            needs = [(need, example.get(need.field, need.usual or "")) for need in offer.needs]
            context = {"offer": offer, "needs": needs, "then": request.GET.get("then", "")}
            return render_page(request, "play/ask.html", context)
    raise Refusal("That cannot be done any more.")


@campaign_page
def what_to_show(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.view.require_gm("show something")
    return HttpResponse(render(picker(visit.view, request.GET.get("for", ""))))


@campaign_page
def whom_to_place(request: HttpRequest, visit: Visit) -> HttpResponse:
    return HttpResponse(render(who_to_place(visit.view, request.GET.get("at", ""))))


def _starting_from(view: View, offer: Offer, wanted: Command) -> Offer:
    """The form opens on what its button had chosen, such as a target, if that can be done.

    A place on the map stays as it was picked, and decides whether there are faces to enter.
    """
    needs = tuple(need for need in offer.needs if need.type not in ("object", "faces"))
    chosen = checked_offer(view, Offer(offer.label, wanted, needs, offer.asks))
    return offer if chosen is None or chosen.refusal else chosen


def _fixed(offer: Offer, command: Json) -> Json:
    chosen = {need.field for need in offer.needs}
    return {name: value for name, value in command.items() if name not in chosen}


@require_POST
def call_computer(request: HttpRequest, campaign: str, side: str) -> HttpResponse:
    computer.call(visitor_of(request).access_to(campaign), side)
    return HttpResponse(status=204)


def _log_page(visit: Visit, page: PagePanels, seen: int = 0) -> dict[str, object]:
    """The latest cards, back to a little before `seen`, where the reader left off.

    Bookkeeping does not count toward a page, since it folds into one line. A player's page also
    reaches back to each card that still offers them something, such as a push.
    """
    entries: list[Entry] = []
    unread, folded, more = 0, 0, False
    before = visit.watching.before or visit.state.seq + 1
    offering = set() if visit.watching.before or visit.seat.is_gm else set(page.slots)
    for entry in log.newest_first(visit.state, visit.seat, before):
        unread += 0 < seen < entry.seq
        wanted = LONGEST_PAGE if offering else max(LOG_PAGE + folded, unread + 5)
        if more := len(entries) >= min(wanted, LONGEST_PAGE):
            break
        offering -= {event.slot for event in entry.events}
        folded += bool(entry.edited_for(visit.seat))
        entries.insert(0, entry)
    newest_first = (card_of(visit.state, entry, visit.seat, page) for entry in reversed(entries))
    cards = [render(card) for card in as_many_as_fit(newest_first, LARGEST_PAGE)]
    return {
        "state": visit.state,
        "viewing_as": visit.watching.viewing_as,
        "cards": cards[::-1],
        "earlier": entries[-len(cards)].seq if more or len(cards) < len(entries) else 0,
    }
