"""The form in which a random table is pasted."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.live.visits import Visit, campaign_page
from rules.common.binder.page import Page
from rules.common.binder.random_table import RandomTable
from rules.common.binder.tables.editing import PasteRandomTable
from rules.engine import Offer


@campaign_page
def paste_form(request: HttpRequest, visit: Visit) -> HttpResponse:
    """For a new table, at the front or on a `page`, or for more rows of a `table`."""
    view = visit.view
    view.require_gm("make a random table")
    page = view.find(Page, request.GET.get("page"))
    table = view.find(RandomTable, request.GET.get("table"))
    command = PasteRandomTable(text="", page=page and page.id, table=table and table.id)
    offer = Offer(f"More rows for {table.title}" if table else "New random table", command)
    return render(request, "random_tables/paste.html", {"offer": offer, "table": command.table})
