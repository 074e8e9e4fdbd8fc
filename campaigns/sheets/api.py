"""Sheets as a REST resource. Every write is a command, so it is logged and can be undone."""

from pydantic import BaseModel, ConfigDict, JsonValue, RootModel
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.play.perform import perform
from campaigns.play.routes import CampaignRoute
from campaigns.web.routes import KEY, documented, list_of, listing
from rules.common.characters.character import Character, by_name
from rules.engine import Entry, Json


class SheetInfo(BaseModel):
    """A character, with the fields of its game's sheet that the caller may see."""

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str
    name: str
    mine: bool


class SheetFields(RootModel[dict[str, JsonValue]]):
    """Fields of the game's sheet. Nested ones, such as skills, are merged."""


class SheetRoute(CampaignRoute):
    keeps_receipts = False  # Each write is a command.

    def give(self, command: Json) -> Entry:
        return perform(self.access, command, self.request.headers.get(KEY.name, ""))

    def sheet(self, id: str, status: int = 200) -> Response:
        return Response(self.seat_view().get(Character, id).as_json(), status=status)


class Characters(SheetRoute):
    @documented("list_characters", list_of(SheetInfo))
    def get(self, request: Request, campaign: str) -> Response:
        """Every sheet that the caller may see."""
        return listing(character.as_json() for character in by_name(self.seat_view()))

    @documented("create_character", SheetInfo, takes=SheetFields, status=201, parameters=[KEY])
    def post(self, request: Request, campaign: str) -> Response:
        """Create a character from a `name` and any other fields. The GM may add `npc`."""
        fields = dict(self.body(SheetFields).root)
        head: Json = {name: fields.pop(name) for name in ("name", "npc") if name in fields}
        entry = self.give({"type": "create_character", **head, "sheet": fields})
        return self.sheet(next(event.about for event in entry.events if event.about), 201)


class OneCharacter(SheetRoute):
    @documented("get_character", SheetInfo)
    def get(self, request: Request, campaign: str, character: str) -> Response:
        """One sheet."""
        return self.sheet(character)

    @documented("edit_character", SheetInfo, takes=SheetFields, parameters=[KEY])
    def patch(self, request: Request, campaign: str, character: str) -> Response:
        """Change some fields: all of them or, if one is refused, none."""
        changes = self.body(SheetFields).root
        self.give({"type": "edit_character", "character": character, "changes": changes})
        return self.sheet(character)

    @documented("delete_character", None, parameters=[KEY])
    def delete(self, request: Request, campaign: str, character: str) -> Response:
        """Delete a character, with its token."""
        self.give({"type": "delete_character", "character": character})
        return Response(status=204)
