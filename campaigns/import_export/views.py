"""The same files as the API gives, at addresses that a campaign's page can link to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.core.access import visitor_of
from campaigns.import_export.api import table_file
from campaigns.import_export.archives.exporting import state_for_export
from campaigns.import_export.parcels import export_parcel
from campaigns.media import file_use


@require_safe
def parcel(request: HttpRequest, campaign: str, thing: str) -> HttpResponse:
    return export_parcel(visitor_of(request).access_to(campaign), thing)


@require_safe
def table(request: HttpRequest, campaign: str, table: str) -> HttpResponse:
    return table_file(visitor_of(request).access_to(campaign), table)


@never_cache
@require_safe
def dialog(request: HttpRequest, campaign: str) -> HttpResponse:
    state = state_for_export(visitor_of(request).access_to(campaign), "export the campaign")
    warnings = file_use.lost_among(state, file_use.in_use(state))
    return render(request, "campaigns/export.html", {"campaign": campaign, "warnings": warnings})
