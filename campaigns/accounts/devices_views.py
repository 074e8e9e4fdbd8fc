"""The page of a host's or a guest's devices, links and tokens."""

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.accounts import devices
from campaigns.core.access import visitor_of
from campaigns.web.idempotency import acts_once


@never_cache
@acts_once
def page(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    visitor.require_known()
    if request.method != "POST":
        listed = devices.listed(visitor)
        rows = [
            (each, naturaltime(each.created), each.last_used and naturaltime(each.last_used))
            for each in listed
        ]
        context = {"rows": rows, "has_others": not all(each.current for each in listed)}
        return render(request, "campaigns/devices.html", context)

    if "others" in request.POST:
        devices.revoke_others(visitor)
        messages.info(request, "Every other device is signed out, and no link or token works.")
        return redirect("devices")
    id = request.POST.get("credential", "")
    devices.revoke_one(visitor, id)
    if any(each.id == id for each in visitor.credentials):
        return redirect("lobby")
    messages.info(request, "Done. It no longer works.")
    return redirect("devices")
