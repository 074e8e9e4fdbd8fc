"""A file dropped on the table's page, which is told by its structure and not by its name."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import Access
from campaigns.api.base import CampaignRoute, reply
from campaigns.files.reading import json_of
from campaigns.files.routes import TakesFile, takes_a_file
from campaigns.maps.importers import importing as maps
from rules.engine.refusals import Malformed, Refusal


class Importer(NamedTuple):
    kind: str
    files: str
    """What it reads, to follow "That file is not"."""
    admit: Callable[[Access], None]
    """Raises a refusal if the seat could not import any such file."""
    recognises: Callable[[object], bool]
    bring_in: Callable[[Access, object, str], tuple[str, list[str]]]
    """Takes the parsed file and its name. Returns an id and warnings."""


IMPORTERS = (Importer("map", maps.MAP_FILES, maps.admit, maps.is_a_map, maps.import_map),)
"""The first that recognises a file gets it."""


class Imported(BaseModel):
    id: str
    kind: str = Field(description="What was made, such as `map`.")
    warnings: list[str] = Field(description="What to check, and what was not carried over.")


class Dropped(TakesFile, CampaignRoute):
    @takes_a_file("import_file", Imported)
    def post(self, request: Request, campaign: str) -> Response:
        """Import a JSON file as whatever it turns out to be."""
        _admit_to_any(self.access)
        upload = self.upload()
        contents = json_of(upload.read())
        for importer in IMPORTERS:
            if importer.recognises(contents):
                importer.admit(self.access)
                id, warnings = importer.bring_in(self.access, contents, upload.name or "")
                return reply(Imported(id=id, kind=importer.kind, warnings=warnings), 201)
        raise Malformed(f"That file is not {', nor '.join(each.files for each in IMPORTERS)}.")


def _admit_to_any(access: Access) -> None:
    """Whoever may import nothing must not be able to make the server parse anything."""
    refusals = []
    for importer in IMPORTERS:
        try:
            return importer.admit(access)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]
