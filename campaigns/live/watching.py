"""The query string with which a page, a poll or a socket says what it is looking at."""

from collections.abc import Mapping
from typing import Literal

from django.http import QueryDict
from pydantic import BaseModel, Field

from campaigns.core.access import Access, NotSignedIn
from campaigns.play.shapes import Seq
from campaigns.play.state import CampaignState
from rules.engine import GALLERY, Focus, NotFound, Seat, plain_errors

ON_A_DISPLAY = ("map", "after")


class Watching(BaseModel):
    focus: Focus
    viewing_as: str = Field(default="", alias="as")
    drawn_for: str = ""
    """The seat that an open page shows. Another tab may have had its browser take a new one."""
    after: Seq | None = None
    before: Seq | None = None
    format: Literal["html", "json"] = "html"

    @classmethod
    def of(cls, query: Mapping[str, object]) -> "Watching":
        given = {name: value for name, value in query.items() if value}
        focus = {name: value for name, value in given.items() if name in Focus.model_fields}
        with plain_errors():
            return cls.model_validate({**given, "focus": focus})

    @classmethod
    def by(cls, access: Access, query: QueryDict) -> "Watching":
        """A display chooses only among the maps that a spectator knows."""
        return cls.of({name: query.get(name) for name in ON_A_DISPLAY} if access.display else query)

    def seat_at(self, state: CampaignState, access: Access) -> Seat:
        seat = seat_shown(state, access, self.viewing_as)
        if self.drawn_for not in ("", seat.id):
            raise NotSignedIn("This browser has taken another seat at the table. Reload the page.")
        return seat


def seat_shown(state: CampaignState, access: Access, viewing_as: str) -> Seat:
    """The seat whose view someone gets. A display gets what all spectators share, and no more."""
    if not access.display:
        return state.watched_by(access.seat, viewing_as)
    if state.deleted:
        raise NotFound("This campaign has been deleted.")
    if access.seat != GALLERY.id:
        state.seat(access.seat)  # It closes with the seat that opened it.
    return GALLERY
