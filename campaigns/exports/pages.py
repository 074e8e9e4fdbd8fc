from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import visitor_of
from campaigns.exports.packing import in_full
from campaigns.maps import picture_use


@never_cache
@require_safe
def dialog(request: HttpRequest, campaign: str) -> HttpResponse:
    table = in_full(visitor_of(request).access_to(campaign), "export the campaign")
    warnings = picture_use.lost_among(table, picture_use.in_use(table))
    return render(request, "campaigns/export.html", {"campaign": campaign, "warnings": warnings})
