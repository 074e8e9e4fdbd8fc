"""The REST routes that give or take a file: a character, a map, a rule table or a campaign."""

from django.http import HttpResponse
from django.utils.text import slugify
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Access
from campaigns.import_export.archives.exporting import export_campaign
from campaigns.import_export.archives.importing import import_campaign
from campaigns.import_export.archives.scenario import save_scenario
from campaigns.import_export.incoming.importing import Imported, ImportedFiles, importing_view
from campaigns.import_export.incoming.previews import ImportPreview, preview_of
from campaigns.import_export.parcels import export_parcel
from campaigns.import_export.routes import ImportRoute
from campaigns.import_export.spreadsheets import any_table, as_csv, editable_table, from_csv
from campaigns.import_export.vault_export import export_vault
from campaigns.maps.api import MapInfo, map_info
from campaigns.play import store
from campaigns.play.perform import perform
from campaigns.play.routes import CampaignRoute
from campaigns.play.shapes import CreatedCampaign, created
from campaigns.sheets.api import SheetInfo
from campaigns.web.downloads import Download
from campaigns.web.file_routes import (
    GivesFile,
    TakesFile,
    attachment,
    gives_a_file,
    show_warnings,
    takes_a_file,
)
from campaigns.web.parsing import text_of
from campaigns.web.routes import documented, reply
from campaigns.web.weight import HEAVIEST_PIECE, require_light, weight
from rules.boards.map import Map
from rules.common.characters.character import Character
from rules.common.tables.grid import DELIMITERS
from rules.engine import Name, Value

JSON = "application/json"


class ImportedSheet(SheetInfo):
    warnings: list[str]


class ImportCharacter(ImportRoute):
    @takes_a_file("import_character", ImportedSheet)
    def post(self, request: Request, campaign: str) -> Response:
        """Add a character from an exported file, or from a Foundry actor if the game reads one."""
        imported = self.import_files(Character.kind)
        sheet = self.seat_view().get(Character, imported.id).as_json()
        return Response({**sheet, "warnings": imported.warnings}, status=201)


class ImportTable(ImportRoute):
    @takes_a_file("import_table", Imported)
    def post(self, request: Request, campaign: str, table: str) -> Response:
        """Make a rule table or a random table match a CSV file (GM)."""
        view = importing_view(self.access)
        old = editable_table(view, table)
        with self.reading() as (sent,):
            contents = sent.file.read(HEAVIEST_PIECE + 1)
            require_light("That file", weight(contents, DELIMITERS.encode()))
            warnings: list[str] = []
            command, of_rows = from_csv(view, old, text_of(contents, warnings))
            perform(self.access, command.as_json())
        return reply(Imported(id=old.id, kind=old.kind, warnings=warnings + of_rows), 201)


class ExportCharacter(GivesFile, CampaignRoute):
    @gives_a_file("export_character", JSON)
    def get(self, request: Request, campaign: str, character: str) -> HttpResponse:
        """One character as a file, with as much of the sheet as the caller may see."""
        return export_parcel(self.access, character, Character.kind)


class ExportMap(GivesFile, CampaignRoute):
    @gives_a_file("export_map", JSON)
    def get(self, request: Request, campaign: str, map: str) -> HttpResponse:
        """One map as a file, with its picture and without its tokens (GM)."""
        return export_parcel(self.access, map, "map")


class ExportArmy(GivesFile, CampaignRoute):
    @gives_a_file("export_army", JSON)
    def get(self, request: Request, campaign: str, army: str) -> HttpResponse:
        """One army list as a file."""
        return export_parcel(self.access, army, "army")


class ExportAnything(GivesFile, CampaignRoute):
    @gives_a_file("export_parcel", JSON)
    def get(self, request: Request, campaign: str, thing: str) -> HttpResponse:
        """One thing as a file: also a page with all under it, a creature, or any table."""
        return export_parcel(self.access, thing)


class ExportBinder(GivesFile, CampaignRoute):
    @gives_a_file("export_binder", "application/zip")
    def get(self, request: Request, campaign: str) -> Download:
        """The binder as a zip of Markdown files and pictures, which Obsidian opens (GM)."""
        return export_vault(self.access)


class ExportTable(GivesFile, CampaignRoute):
    @gives_a_file("export_table", "text/csv")
    def get(self, request: Request, campaign: str, table: str) -> HttpResponse:
        """One rule table or random table as CSV."""
        return table_file(self.access, table)


class ImportAnything(ImportRoute):
    takes_several = True

    @takes_a_file("import_file", ImportedFiles, several=True)
    def post(self, request: Request, campaign: str) -> Response:
        """Import any number of files, as whatever each turns out to be: all of them, or none."""
        return reply(self.import_files(), 201)


class PreviewImport(ImportRoute):
    takes_several = True
    keeps_receipts = False

    @takes_a_file("preview_import", ImportPreview, several=True, status=200)
    def post(self, request: Request, campaign: str) -> Response:
        """What each file would become, what it would leave out, or why it cannot be read."""
        with self.rehearsing() as batch:
            return reply(preview_of(batch))


class ImportedMap(MapInfo):
    warnings: list[str] = Field(description="What to check, and what was not carried over.")


class MapImport(ImportRoute):
    @takes_a_file("import_map", ImportedMap)
    def post(self, request: Request, campaign: str) -> Response:
        """Add a map from Universal VTT, Foundry, Watabou or another campaign (GM)."""
        imported, view = self.import_files(Map.kind), self.seat_view()
        info = map_info(view, view.get(Map, imported.id))
        return reply(ImportedMap(**vars(info), warnings=imported.warnings), 201)


def table_file(access: Access, id: str) -> HttpResponse:
    view = store.current(access.campaign).view(access.seat)
    table = any_table(view, id)
    # Without the byte-order mark, Excel reads UTF-8 as its own code page.
    contents = as_csv(view, table).encode("utf-8-sig")
    require_light("That table", weight(contents, DELIMITERS.encode()))
    return attachment(f"{slugify(table.title) or 'table'}.csv", "text/csv; charset=utf-8", contents)


class ImportedCampaign(CreatedCampaign):
    warnings: list[str]


class NewScenario(Value):
    name: Name | None = None


class Export(GivesFile, CampaignRoute):
    @gives_a_file("export_campaign", "application/zip")
    def get(self, request: Request, campaign: str) -> Download:
        """All of it but what is private to other seats (GM; on a side, with consent)."""
        return export_campaign(self.access)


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
