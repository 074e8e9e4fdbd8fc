"""The query string with which a page, a poll or a socket says what it is looking at."""

from typing import Annotated, Literal

from django.http import QueryDict
from pydantic import BaseModel, Field

from rules.engine.panels import Focus
from rules.engine.refusals import plain_errors

Seq = Annotated[int, Field(ge=0, le=2**62)]


class Watching(BaseModel):
    focus: Focus
    viewing_as: str = Field(default="", alias="as")
    after: Seq | None = None
    before: Seq | None = None
    format: Literal["html", "json"] = "html"

    @classmethod
    def of(cls, query: QueryDict) -> "Watching":
        given = {name: value for name, value in query.dict().items() if value}
        focus = {name: value for name, value in given.items() if name in Focus.model_fields}
        with plain_errors():
            return cls.model_validate({**given, "focus": focus})
