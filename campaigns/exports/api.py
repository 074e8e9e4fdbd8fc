from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import Access
from campaigns.api.base import CampaignRoute, documented, reply
from campaigns.api.campaigns import CreatedCampaign, created
from campaigns.exports.importing import import_campaign
from campaigns.exports.packing import export
from campaigns.exports.scenario import save_scenario
from campaigns.files.routes import GivesFile, TakesFile, attachment, gives_a_file, takes_a_file
from rules.engine.values import Name, Value


class ImportedCampaign(CreatedCampaign):
    warnings: list[str]


class NewScenario(Value):
    name: Name | None = None


class Export(GivesFile, CampaignRoute):
    @gives_a_file("export_campaign", "application/zip")
    def get(self, request: Request, campaign: str) -> HttpResponse:
        """All of it but what is private to other seats (GM; on a side, with consent)."""
        return exported(self.access)


class Import(TakesFile):
    @takes_a_file("import_campaign", ImportedCampaign)
    def post(self, request: Request) -> Response:
        """Make a campaign from an export (host). Each guest's seat then needs a return link."""
        campaign, warnings = import_campaign(self.visitor.require_host(), self.upload())
        return reply(ImportedCampaign(**dict(created(request, campaign)), warnings=warnings), 201)


class Scenario(CampaignRoute):
    @documented("save_scenario", CreatedCampaign, takes=NewScenario, status=201)
    def post(self, request: Request, campaign: str) -> Response:
        """Copy the campaign as it stands, without its players and its log (host)."""
        copy = save_scenario(self.visitor.require_host(), self.access, self.body(NewScenario).name)
        return reply(created(request, copy), 201)


def exported(access: Access) -> HttpResponse:
    name, contents = export(access)
    return attachment(f"{name}.bulkhead.zip", "application/zip", contents)
