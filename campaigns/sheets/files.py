"""The REST routes that give or take one character, map, list or rule table as a file."""

from django.http import HttpResponse
from django.utils.text import slugify
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import Access
from campaigns.api.base import CampaignRoute, reply
from campaigns.files.actors import import_actor
from campaigns.files.parcels import exported, import_ours, importer, is_ours
from campaigns.files.reading import json_of, text_of
from campaigns.files.routes import GivesFile, TakesFile, attachment, gives_a_file, takes_a_file
from campaigns.limits import COMMANDS, TooLarge
from campaigns.play import store
from campaigns.play.perform import perform
from campaigns.sheets.api import SheetInfo
from rules.common.characters.character import Character
from rules.common.tables.spreadsheet import as_csv, from_csv
from rules.common.tables.table import table_in

MEGABYTE = 1_000_000
LARGEST_TEXT = 2 * MEGABYTE
LARGEST_MAP = 50 * MEGABYTE
JSON = "application/json"


class ImportedSheet(SheetInfo):
    warnings: list[str]


class ImportedThing(BaseModel):
    id: str
    kind: str
    warnings: list[str]


class Import(TakesFile, CampaignRoute):
    def contents(self, what: str, largest: int = LARGEST_TEXT) -> bytes:
        COMMANDS.spend(self.access.seat)
        upload = self.upload()
        if (upload.size or 0) > largest:
            raise TooLarge(f"{what} can be at most {largest // MEGABYTE} MB.")
        return b"".join(upload.chunks())


class ImportCharacter(Import):
    @takes_a_file("import_character", ImportedSheet)
    def post(self, request: Request, campaign: str) -> Response:
        """Add a character from an exported file, or from a Foundry actor if the game reads one."""
        importer(self.access)
        parsed = json_of(self.contents("A character's file"))
        if is_ours(parsed):
            id, _, warnings = import_ours(self.access, parsed, Character.kind)
        else:
            id, _, warnings = import_actor(self.access, parsed)
        sheet = self.seat_view().get(Character, id).as_json()
        return Response({**sheet, "warnings": warnings}, status=201)


class ImportParcel(Import):
    @takes_a_file("import_parcel", ImportedThing)
    def post(self, request: Request, campaign: str) -> Response:
        """Bring in any exported character, map or army list."""
        largest = LARGEST_MAP if importer(self.access).seat.is_gm else LARGEST_TEXT
        imported = import_ours(self.access, json_of(self.contents("That file", largest)))
        return reply(ImportedThing(**imported._asdict()), 201)


class ImportTable(Import):
    @takes_a_file("import_table", ImportedThing)
    def post(self, request: Request, campaign: str, table: str) -> Response:
        """Make a rule table match a CSV file (GM)."""
        view = importer(self.access)
        old = table_in(view, table)
        old.require_editable(view)
        command, warnings = from_csv(view, old, text_of(self.contents("A table's file")))
        perform(self.access, command.as_json())
        return reply(ImportedThing(id=old.id, kind=old.kind, warnings=warnings), 201)


class ExportCharacter(GivesFile, CampaignRoute):
    @gives_a_file("export_character", JSON)
    def get(self, request: Request, campaign: str, character: str) -> HttpResponse:
        """One character as a file, with as much of the sheet as the caller may see."""
        return exported(self.access, character, Character.kind)


class ExportMap(GivesFile, CampaignRoute):
    @gives_a_file("export_map", JSON)
    def get(self, request: Request, campaign: str, map: str) -> HttpResponse:
        """One map as a file, with its picture and without its tokens (GM)."""
        return exported(self.access, map, "map")


class ExportArmy(GivesFile, CampaignRoute):
    @gives_a_file("export_army", JSON)
    def get(self, request: Request, campaign: str, army: str) -> HttpResponse:
        """One army list as a file."""
        return exported(self.access, army, "army")


class ExportTable(GivesFile, CampaignRoute):
    @gives_a_file("export_table", "text/csv")
    def get(self, request: Request, campaign: str, table: str) -> HttpResponse:
        """One rule table as CSV."""
        return table_file(self.access, table)


def table_file(access: Access, id: str) -> HttpResponse:
    view = store.current(access.campaign).view(access.seat)
    table = table_in(view, id)
    # Without the byte-order mark, Excel reads UTF-8 as its own code page.
    contents = as_csv(view, table).encode("utf-8-sig")
    return attachment(f"{slugify(table.title)}.csv", "text/csv; charset=utf-8", contents)
