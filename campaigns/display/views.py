"""The display's page, the link that leads to it, and the GM's dialog for that link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.shortcuts import render as render_page
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.accounts.browsers import set_cookie
from campaigns.core.access import visitor_of
from campaigns.core.display_access import cookie_for, link_for, no_longer_valid
from campaigns.core.limits import count_attempt
from campaigns.display import links
from campaigns.live.display import display_page
from campaigns.live.rendering import render
from campaigns.live.visits import Visit, campaign_page
from campaigns.web.addresses import is_local


@campaign_page
def show_display(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = display_page(visit.state, visit.watching.focus)
    panels = {name: render(panel) for name, panel in page.panels.items()}
    context = {"state": visit.state, "seat": visit.seat, "seq": visit.seq, "panels": panels}
    return render_page(request, "display/display.html", context)


@never_cache
@require_safe
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    """Move the secret into a cookie, and so out of an address bar that the whole room can read."""
    count_attempt(request)
    code = code.lower()  # A television's keyboard may be in capitals.
    link = link_for(code)
    if link is None or link.seat is None:
        raise no_longer_valid(code)
    response = redirect("display:page", link.seat.campaign_id)
    set_cookie(response, cookie_for(link.seat.campaign_id), code)
    return response


@never_cache
def link_dialog(request: HttpRequest, campaign: str) -> HttpResponse:
    access = visitor_of(request).access_to(campaign)
    if request.method == "POST":
        links.replace(access)
    elif request.method == "DELETE":
        links.revoke(access)
    display = links.describe(request, access)
    context = {"campaign": campaign, "display": display, "local": is_local(display.url or "")}
    return render_page(request, "display/link.html", context)
