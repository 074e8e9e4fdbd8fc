"""The query string with which a page, a poll or a socket says what it is looking at."""

from typing import Literal

from django.http import QueryDict
from pydantic import BaseModel, Field

from campaigns.core.access import Access, NotSignedIn
from campaigns.play.shapes import Seq
from campaigns.play.state import CampaignState
from rules.engine import Focus, Seat, plain_errors


class Watching(BaseModel):
    focus: Focus
    viewing_as: str = Field(default="", alias="as")
    drawn_for: str = ""
    """The seat that an open page shows. Another tab may have had its browser take a new one."""
    after: Seq | None = None
    before: Seq | None = None
    format: Literal["html", "json"] = "html"

    @classmethod
    def of(cls, query: QueryDict) -> "Watching":
        given = {name: value for name, value in query.items() if value}
        focus = {name: value for name, value in given.items() if name in Focus.model_fields}
        with plain_errors():
            return cls.model_validate({**given, "focus": focus})

    def seat_at(self, state: CampaignState, access: Access) -> Seat:
        seat = state.watched_by(access.seat, self.viewing_as)
        if self.drawn_for not in ("", seat.id):
            raise NotSignedIn("This browser has taken another seat at the table. Reload the page.")
        return seat
