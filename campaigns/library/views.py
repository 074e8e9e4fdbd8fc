"""The library as a page of the lobby, and as a dialog at a table."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.views import to_sign_in
from campaigns.core.access import visitor_of
from campaigns.core.games import systems
from campaigns.core.models import Host
from campaigns.core.names import valid_name
from campaigns.import_export.incoming.importing import importing_view
from campaigns.library import items, removing, saving
from campaigns.library.api import Search
from campaigns.library.dropping import Fit, fit_of
from campaigns.library.models import Item
from campaigns.media.views import ABSENT, portrait_file
from campaigns.web.routes import read_query
from rules.common.binder.page import in_natural_order
from rules.engine import Malformed, NotFound, Refusal, View

MOST_LISTED = 40
"""Of each sort, until all are asked for."""
ICONS = {
    "character": "user",
    "creature": "bug",
    "map": "map",
    "page": "file-text",
    "random_table": "dices",
    "rule_table": "table",
    "army": "swords",
}
"""By kind, in the order of the list."""
OTHER_ICON = "package"


class ListedItem(NamedTuple):
    item: Item
    game: str
    icon: str
    fit: Fit


class Group(NamedTuple):
    holds: str
    lines: list[ListedItem]
    more: int


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if not visitor.is_known:
        return to_sign_in(request)
    host = items.owner(visitor)
    if request.method == "POST":
        messages.info(request, _outcome(request, host))
        return redirect(request.get_full_path())
    return render(request, "library/page.html", _listing(request, host))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def dialog(request: HttpRequest, campaign: str) -> HttpResponse:
    access = visitor_of(request).access_to(campaign)
    host, view = items.owner(visitor_of(request)), importing_view(access)
    outcome = _outcome(request, host) if request.method == "POST" else ""
    context = {**_listing(request, host, view), "at_a_table": True, "outcome": outcome}
    return render(request, "library/dialog.html", context)


@never_cache
@require_safe
def file(request: HttpRequest, item: str) -> HttpResponse:
    return items.download(items.item_of(items.owner(visitor_of(request)), item))


@require_safe
def portrait(request: HttpRequest, item: str) -> HttpResponseBase:
    found = items.item_of(items.owner(visitor_of(request)), item)
    if not found.portrait:
        raise NotFound(ABSENT)
    return portrait_file(request, found.folder, found.portrait)


def _outcome(request: HttpRequest, host: Host) -> str:
    """Do what a form asks. Says what came of it, beside the list, even if that is a refusal."""
    try:
        return _done(request, host)
    except Refusal as refusal:
        return str(refusal)


def _done(request: HttpRequest, host: Host) -> str:
    deed = request.POST.get("do")
    if deed == "erase_all":
        removing.erase_removed(items.items_of(host, removed=True))
        return "Everything that was removed is erased."
    item = items.item_of(host, request.POST.get("item", ""))
    match deed:
        case "rename":
            items.rename(item, valid_name(request.POST.get("name", "")))
            return f"It is now called “{item.name}”."
        case "delete":
            removing.delete(item)
            return f"“{item.name}” is deleted. It stays under Recently removed for 30 days."
        case "recover":
            removing.recover(item)
            return f"“{item.name}” is back."
        case "erase":
            removing.erase(item)
            return f"“{item.name}” is erased."
    raise Malformed("That is not something that can be done to an item.")


def _listing(request: HttpRequest, host: Host, view: View | None = None) -> dict[str, object]:
    query, most = read_query(request.GET, Search).q, None if "all" in request.GET else MOST_LISTED
    lines = [_line(item, view) for item in items.items_of(host, query=query)]
    unfit = [line for line in lines if line.fit.refusal]
    removed = [_line(item) for item in items.items_of(host, removed=True, query=query)]
    count, size = items.usage(host)
    return {
        "query": query,
        "groups": [*_groups((line for line in lines if not line.fit.refusal), most)],
        "unfit": [*_groups(unfit, most)],
        "unfit_count": len(unfit),
        "removed": Group("", removed[:most], len(removed[most or len(removed) :])),
        "removed_count": len(removed),
        "count": count,
        "size": size,
        "level": 2 if view is None else 3,
        "limits": f"{saving.MOST_ITEMS:,} items and {saving.MOST_BYTES // 10**6:,} MB",
    }


def _line(item: Item, view: View | None = None) -> ListedItem:
    game = systems()[item.game].title if item.game in systems() else item.game
    fit = fit_of(item, view) if view is not None else Fit()
    return ListedItem(item, game, ICONS.get(item.kind, OTHER_ICON), fit)


def _groups(lines: Iterable[ListedItem], most: int | None) -> Iterator[Group]:
    icons = [*ICONS.values(), OTHER_ICON]
    by_sort: dict[str, list[ListedItem]] = {}
    for line in sorted(
        lines, key=lambda each: (icons.index(each.icon), in_natural_order(each.item.name))
    ):
        by_sort.setdefault(line.item.holds, []).append(line)
    for holds, own in by_sort.items():
        yield Group(holds, own[:most], len(own[most or len(own) :]))
