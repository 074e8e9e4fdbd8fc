"""The REST routes of a host's library."""

from datetime import datetime
from typing import Self

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, ConfigDict, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.import_export.incoming.importing import importing_view
from campaigns.library import dropping, items, removing, saving
from campaigns.library.models import Item
from campaigns.play.routes import CampaignRoute
from campaigns.web.file_routes import GivesFile, gives_a_file
from campaigns.web.routes import Route, documented, list_of, listing, reply
from rules.engine import Id, Line, Name, Value

WORDS = OpenApiParameter("q", str, description="Words of its name, sort, campaign or contents.")
REMOVED = OpenApiParameter("removed", bool, description="List the deleted and replaced instead.")
ERASE = OpenApiParameter("erase", bool, description="Erase a removed item for good.")


class Search(BaseModel):
    q: Line = ""
    removed: bool = False


class Erasing(BaseModel):
    erase: bool = False


class LibraryItem(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    name: str
    holds: str = Field(description="What sort of thing it is, as its file says.")
    game: str
    summary: str
    origin: str = Field(description="The name of the campaign that it was saved from.")
    size: int = Field(description="In bytes, with its pictures.")
    saved: datetime
    removed: datetime | None
    replaced: bool = Field(description="Whether a later save removed it.")

    @classmethod
    def of(cls, item: Item) -> Self:
        return cls.model_validate(item)


class LibraryChoice(LibraryItem):
    refusal: str = Field(description="Why it cannot be dropped here, or empty if it can.")
    replaces: bool = Field(description="Whether it takes the place of the campaign's own.")


class LibraryName(Value):
    name: Name


class ThingToSave(Value):
    thing: Id = Field(description="The id of a character, creature, map, page, table or list.")
    if_taken: saving.IfTaken = Field(
        default="refuse", description="If a different thing of its sort is saved under its name."
    )


class SavedToLibrary(LibraryItem):
    unchanged: bool = Field(description="The library had exactly this already.")
    earlier: str | None = Field(description="The item that it replaced, which can be recovered.")
    warnings: list[str]


class DroppedFromLibrary(BaseModel):
    id: str
    kind: str = Field(description="What was made, such as `map`.")
    seq: int | None = Field(description="The entry to undo, or null if nothing has changed.")
    warnings: list[str] = Field(description="What to check, and what was not carried over.")


class LibraryRoute(Route):
    def item(self, id: str) -> Item:
        return items.item_of(items.owner(self.visitor), id)


class Library(LibraryRoute):
    @documented("list_library", list_of(LibraryItem), parameters=[WORDS, REMOVED])
    def get(self, request: Request) -> Response:
        """The items of the host's library, newest first."""
        host, search = items.owner(self.visitor), self.query(Search)
        found = items.items_of(host, removed=search.removed, query=search.q)
        return listing(map(LibraryItem.of, found))


class OneItem(LibraryRoute):
    @documented("get_library_item", LibraryItem)
    def get(self, request: Request, item: str) -> Response:
        """One item of the host's library."""
        return reply(LibraryItem.of(self.item(item)))

    @documented("rename_library_item", LibraryItem, takes=LibraryName)
    def patch(self, request: Request, item: str) -> Response:
        """Rename an item. What it holds keeps its own name."""
        found = self.item(item)
        items.rename(found, self.body(LibraryName).name)
        return reply(LibraryItem.of(found))

    @documented("delete_library_item", None, parameters=[ERASE])
    def delete(self, request: Request, item: str) -> Response:
        """Delete an item. It can be recovered for 30 days."""
        found = self.item(item)
        if self.query(Erasing).erase:
            removing.erase(found)
        else:
            removing.delete(found)
        return Response(status=204)


class Recover(LibraryRoute):
    @documented("recover_library_item", LibraryItem)
    def post(self, request: Request, item: str) -> Response:
        """Bring back a deleted or replaced item."""
        found = self.item(item)
        removing.recover(found)
        return reply(LibraryItem.of(found))


class Export(GivesFile, LibraryRoute):
    @gives_a_file("export_library_item", "application/json")
    def get(self, request: Request, item: str) -> HttpResponse:
        """An item as a file, which any server imports."""
        return items.download(self.item(item))


class AtCampaign(CampaignRoute):
    @documented("list_library_for_campaign", list_of(LibraryChoice), parameters=[WORDS])
    def get(self, request: Request, campaign: str) -> Response:
        """The caller's library, with whether each item can be dropped here (host)."""
        host, view = items.owner(self.visitor), importing_view(self.access)
        return listing(
            LibraryChoice(**dict(LibraryItem.of(item)), **vars(dropping.fit_of(item, view)))
            for item in items.items_of(host, query=self.query(Search).q)
        )

    @documented("save_to_library", SavedToLibrary, takes=ThingToSave, status=201)
    def post(self, request: Request, campaign: str) -> Response:
        """Save one thing to the caller's library, as far as their seat sees it (host)."""
        host, wanted = items.owner(self.visitor), self.body(ThingToSave)
        saved = saving.save(host, self.access, wanted.thing, wanted.if_taken)
        answer = SavedToLibrary(
            **dict(LibraryItem.of(saved.item)),
            unchanged=saved.unchanged,
            earlier=saved.replaced.id if saved.replaced else None,
            warnings=saved.warnings,
        )
        return reply(answer, 201)


class Drop(LibraryRoute, CampaignRoute):
    @documented("drop_from_library", DroppedFromLibrary, status=201)
    def post(self, request: Request, campaign: str, item: str) -> Response:
        """Put a copy of an item into the campaign, as one entry (host)."""
        found = self.item(item)
        dropped = dropping.drop(found, self.access)
        answer = DroppedFromLibrary(
            id=dropped.id, kind=found.kind, seq=dropped.seq, warnings=dropped.warnings
        )
        return reply(answer, 201)
