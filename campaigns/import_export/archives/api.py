from django.contrib import messages
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Access
from campaigns.import_export.archives.exporting import export
from campaigns.import_export.archives.importing import import_campaign
from campaigns.import_export.archives.scenario import save_scenario
from campaigns.play.routes import CampaignRoute
from campaigns.play.shapes import CreatedCampaign, created
from campaigns.web.downloads import Download
from campaigns.web.file_routes import (
    GivesFile,
    TakesFile,
    gives_a_file,
    takes_a_file,
    with_warnings,
)
from campaigns.web.routes import documented, reply
from rules.engine import Name, Value

MOST_SHOWN = 5
"""They travel in a cookie."""


class ImportedCampaign(CreatedCampaign):
    warnings: list[str]


class NewScenario(Value):
    name: Name | None = None


class Export(GivesFile, CampaignRoute):
    @gives_a_file("export_campaign", "application/zip")
    def get(self, request: Request, campaign: str) -> Download:
        """All of it but what is private to other seats (GM; on a side, with consent)."""
        return exported(self.access)


class Import(TakesFile):
    takes_campaigns = True

    @takes_a_file("import_campaign", ImportedCampaign)
    def post(self, request: Request) -> Response:
        """Make a campaign from an export (host). Each guest's seat then needs a return link."""
        campaign, warnings = import_campaign(self.visitor.require_host(), self.upload())
        if "Authorization" not in request.headers:
            show_warnings(request._request, warnings)
        return reply(ImportedCampaign(**dict(created(request, campaign)), warnings=warnings), 201)


class Scenario(CampaignRoute):
    @documented("save_scenario", ImportedCampaign, takes=NewScenario, status=201)
    def post(self, request: Request, campaign: str) -> Response:
        """Copy the campaign as it stands, without its players and its log (host)."""
        host, name = self.visitor.require_host(), self.body(NewScenario).name
        copy, warnings = save_scenario(host, self.access, name)
        return reply(ImportedCampaign(**dict(created(request, copy)), warnings=warnings), 201)


def show_warnings(request: HttpRequest, warnings: list[str]) -> None:
    """On the next page that this browser opens."""
    for warning in warnings[:MOST_SHOWN]:
        messages.warning(request, warning)
    if len(warnings) > MOST_SHOWN:
        messages.warning(request, f"There are {len(warnings) - MOST_SHOWN:,} more such warnings.")


def exported(access: Access) -> Download:
    made = export(access)
    name = f"{made.name.replace('/', '-')}.bulkhead.zip"
    response = Download(
        made.file, as_attachment=True, filename=name, content_type="application/zip"
    )
    return with_warnings(response, made.warnings)
