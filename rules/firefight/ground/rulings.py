"""Overruling the geometry."""

from typing import Annotated, Literal

from pydantic import Field

from rules.boards.ground.geometry import Quadrant
from rules.common.telling import tell_of
from rules.engine import Command, Malformed, NotAllowed, Play, View
from rules.firefight.ground.fog import full_token, full_view
from rules.firefight.ground.pieces import NO_COVER, Ruling, Token, ruling_on
from rules.firefight.ground.sightline import sightline
from rules.firefight.tables.protection import CoverPresets
from rules.firefight.tables.weapons import Band


class Overrule(Command):
    """Rule on one token's fire at another, until either moves (GM).

    Whatever is left out comes from the geometry, so a ruling on nothing withdraws the last one.
    """

    type: Literal["overrule"] = "overrule"
    token: str
    target: str
    sight: Literal["clear", "blocked"] | None = None
    band: Band | None = None
    aspect: Quadrant | None = None
    cover: str | None = Field(default=None, description="A cover preset, or `none`.")
    modifier: Annotated[int, Field(ge=-6, le=6)] = 0

    def check(self, view: View) -> None:
        token, target = view.get(Token, self.token), view.get(Token, self.target)
        require_referee(view, "overrule the geometry")
        if token.id == target.id:
            raise Malformed("A ruling is between two different tokens.")
        if self.cover not in (None, NO_COVER):
            view.the(CoverPresets).row(self.cover or "")

    def run(self, play: Play) -> None:
        token, target = (full_token(play.world, id) for id in (self.token, self.target))
        if old := ruling_on(play.world, token, target):
            play.remove(old)
        terms = self.arguments("token", "target")
        if any(terms.values()):
            places = (token.at, target.at)
            play.create(Ruling, token=token.id, target=target.id, places=places, **terms)
        line = sightline(full_view(play), token, target)
        tell_of(play, token, "to ", target, f": {line}.")


def require_referee(view: View, deed: str) -> None:
    if not view.seat.sees_all:
        raise NotAllowed(f"Only a GM who has taken neither side can {deed}.")
