"""What the box of Find anything fetches: its results, and what can be done with the chosen one."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from pydantic_core import to_json

from campaigns.binder.find import ENTRY, MOST_RESULTS, RULES, Finder, Result, Wanted
from campaigns.live.visits import Visit, campaign_page
from campaigns.web.routes import read_query
from rules.common.finding.doing import offers_with
from rules.common.finding.findable import Findable
from rules.engine import Offer

LONG_EXCERPT = 420
FIRST_OFFERS = 12

THEN: Mapping[str, str] = {
    "create_page": "page=@&writing=1",
    "create_cue": "page=@",
    "copy_cue": "page=@",
    "create_random_table": "page=@",
    "copy_random_table": "page=@",
    "paste_random_table": "page=@",
    "create_character": "sheet=@&edit=1",
    "add_npc": "sheet=@&edit=",
    "copy_character": "sheet=@&edit=",
    "create_map": "map=@&tool=rectangle&pick=",
    "generate_deck": "map=@&tool=select&pick=",
}
"""What to open once a command has made something."""


class Button(NamedTuple):
    offer: Offer
    subject: str
    then: str

    @classmethod
    def of(cls, offer: Offer, subject: str) -> "Button":
        return cls(offer, subject, THEN.get(offer.command.type, ""))


@campaign_page
def results(request: HttpRequest, visit: Visit) -> HttpResponse:
    wanted = read_query(request.GET, Wanted)
    found, more = Finder(visit.state, visit.seat, wanted).results()
    context = {
        "options": [_option(visit, each, place) for place, each in enumerate(found, 1)],
        "words": wanted.q.strip(),
        "in_the_log": wanted.kind == ENTRY,
        "more": more,
        "higher_limit": MOST_RESULTS if wanted.limit < MOST_RESULTS else None,
        "seat": visit.seat,
    }
    return render(request, "finding/results.html", context)


@campaign_page
def chosen(request: HttpRequest, visit: Visit) -> HttpResponse:
    finder = Finder(visit.state, visit.seat, read_query(request.GET, Wanted))
    match = finder.again(request.GET.get("id", ""), request.GET.get("row", ""))
    if match is None:
        return render(request, "finding/chosen.html")
    if match.offer:
        offers = [(match.offer, match.subject)]
    else:
        is_in_play = not (visit.state.archived or match.thing.kind in (ENTRY, RULES))
        offers = offers_with(visit.view, match.thing) if is_in_play else []
    buttons = [Button.of(*each) for each in offers]
    context = {
        "result": finder.result(match, LONG_EXCERPT),
        "opens": "" if match.offer else _opens(visit, match.thing),
        "first": buttons[:FIRST_OFFERS],
        "others": buttons[FIRST_OFFERS:],
    }
    return render(request, "finding/chosen.html", context)


def _option(visit: Visit, result: Result, place: int) -> dict[str, object]:
    """Flat, since a template is slow to look into tuples."""
    _, thing, offer, subject = result.match
    return {
        **{"place": str(place), "kind": thing.kind, "id": thing.id, "row": thing.row},
        **{"label": result.label, "title": result.title, "excerpt": result.excerpt},
        **({"button": Button.of(offer, subject)} if offer else {"opens": _opens(visit, thing)}),
    }


def _opens(visit: Visit, thing: Findable) -> str:
    """For static/js/find.js."""
    tab, focus, element, as_link = thing.opening
    fields: dict[str, object] = {"tab": tab, "focus": focus, "element": element}
    if as_link:
        fields["link"] = {"link": thing.kind, "id": thing.id, "within": thing.within}
    if thing.kind == ENTRY:
        fields = {"entry": thing.id}
    if thing.kind == RULES:
        fields = {"address": f"{reverse('reference', args=[visit.state.system.slug])}#{thing.id}"}
    return to_json({name: value for name, value in fields.items() if value}).decode()
