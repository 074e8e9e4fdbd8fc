"""The dialogs of importing and exporting, and the API's files at addresses for a page's links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import visitor_of
from campaigns.import_export.api import table_file
from campaigns.import_export.archives.exporting import state_for_export
from campaigns.import_export.importers.reading import MOST_NAMED
from campaigns.import_export.incoming.previews import FilePreview, preview_of
from campaigns.import_export.incoming.readers import LONE_PICTURE
from campaigns.import_export.parcels import export_parcel
from campaigns.import_export.routes import ImportRoute
from campaigns.import_export.vault_export import export_vault
from campaigns.media import file_use
from campaigns.web.downloads import Download
from rules.common.wording import listed


@require_safe
def parcel(request: HttpRequest, campaign: str, thing: str) -> HttpResponse:
    return export_parcel(visitor_of(request).access_to(campaign), thing)


@require_safe
def table(request: HttpRequest, campaign: str, table: str) -> HttpResponse:
    return table_file(visitor_of(request).access_to(campaign), table)


@require_safe
def binder(request: HttpRequest, campaign: str) -> Download:
    return export_vault(visitor_of(request).access_to(campaign))


@never_cache
@require_safe
def dialog(request: HttpRequest, campaign: str) -> HttpResponse:
    state = state_for_export(visitor_of(request).access_to(campaign), "export the campaign")
    warnings = file_use.lost_among(state, file_use.in_use(state))
    return render(request, "campaigns/export.html", {"campaign": campaign, "warnings": warnings})


@extend_schema(exclude=True)
class ImportDialog(ImportRoute):
    """The preview of an import, drawn. It is a REST route since only those take large uploads."""

    takes_several = True
    keeps_receipts = False

    def post(self, request: Request, campaign: str) -> Response:
        with self.rehearsing() as batch:
            previews = list(enumerate(preview_of(batch).files))
        files = [(place, _drawn(each)) for place, each in previews if not each.is_a_picture]
        pictures = {place: each for place, each in previews if each.is_a_picture}
        used = {place: each.name for place, each in pictures.items() if not each.error}
        context = {
            "files": files,
            "is_alone": len(files) == 1,
            "can_import": any(not each.error for _, each in previews),
            "pictures": list(used),
            "picture_names": listed([*used.values()], 3),
            "unused": [line for each in pictures.values() for line in each.left_out],
            "strays": listed([each.name for each in pictures.values() if each.error], MOST_NAMED),
            "no_use": f"No other file here names such a picture. {LONE_PICTURE}",
        }
        return Response({"html": render_to_string("play/import_preview.html", context)})


def _drawn(file: FilePreview) -> dict[str, object]:
    namesakes = [f"“{name}”" for made in file.becomes for name in made.already_there]
    return {**vars(file), "namesakes": listed([*dict.fromkeys(namesakes)], 3)}
