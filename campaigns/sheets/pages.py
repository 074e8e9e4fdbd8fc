"""The same files as the API gives, at addresses that a table's page can link to."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import visitor_of
from campaigns.files.parcels import exported
from campaigns.sheets.files import table_file


@require_safe
def parcel(request: HttpRequest, campaign: str, thing: str) -> HttpResponse:
    return exported(visitor_of(request).access_to(campaign), thing)


@require_safe
def table(request: HttpRequest, campaign: str, table: str) -> HttpResponse:
    return table_file(visitor_of(request).access_to(campaign), table)
