"""Drawing the ground: its size, its walls and its cover."""

import math
from typing import Literal

from pydantic import Field, JsonValue

from rules.common.sides.consent import require_right
from rules.engine import Command, Entities, Malformed, Play, Refusal, View
from rules.firefight.ground.pieces import Barrier, Ground, Place, Token
from rules.firefight.tables.protection import CoverPresets

MOST_BARRIERS = 500
SHORTEST = 0.2


class DrawBarrier(Command):
    """Draw a solid wall, or a piece of cover from a preset (GM)."""

    type: Literal["draw_barrier"] = "draw_barrier"
    start: Place
    end: Place
    cover: str | None = Field(default=None, description="A cover preset. By default, a solid wall.")

    def check(self, view: View) -> None:
        require_right(view, "edit", "draw on the ground")
        if self.cover is not None:
            view.the(CoverPresets).row(self.cover)
        for point in (self.start, self.end):
            view.the(Ground).require_on(point)
        if math.dist(self.start, self.end) < SHORTEST:
            raise Refusal(f"A wall or a piece of cover is at least {SHORTEST} m long.")
        if len(view.all(Barrier)) >= MOST_BARRIERS:
            raise Refusal(f"A ground can have at most {MOST_BARRIERS} walls and pieces of cover.")

    def run(self, play: Play) -> None:
        barrier = play.create(Barrier, ends=(self.start, self.end), cover=self.cover)
        play.tell_edit(
            "the map", play.actor, f" draws: {describe(play.world, barrier)}.", about=barrier.id
        )


class RemoveBarrier(Command):
    """Rub out a wall or a piece of cover (GM)."""

    type: Literal["remove_barrier"] = "remove_barrier"
    barrier: str

    def check(self, view: View) -> None:
        view.get(Barrier, self.barrier)
        require_right(view, "edit", "draw on the ground")

    def run(self, play: Play) -> None:
        barrier = play.get(Barrier, self.barrier)
        play.remove(barrier)
        play.tell_edit("the map", play.actor, f" rubs out: {describe(play.world, barrier)}.")


class RemoveBarriers(Command):
    """Rub out every wall and piece of cover, to draw a new ground (GM)."""

    type: Literal["remove_barriers"] = "remove_barriers"

    def check(self, view: View) -> None:
        require_right(view, "edit", "draw on the ground")
        if not view.all(Barrier):
            raise Refusal("The ground is already bare.")

    def run(self, play: Play) -> None:
        play.remove(*play.world.all(Barrier))
        play.tell_edit("the map", play.actor, " rubs out all walls and cover.")


class EditGround(Command):
    """Change the ground's `name`, `width` or `depth` (GM)."""

    type: Literal["edit_ground"] = "edit_ground"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        require_right(view, "edit", "change the ground")
        if "id" in self.changes:
            raise Malformed("The id of the ground cannot be changed.")
        ground = view.the(Ground).but(**self.changes)
        for token in view.all(Token):
            if not ground.holds(token.at) and view.the(Ground).holds(token.at):
                raise Refusal(f"That would leave {token.name} off the ground.")

    def run(self, play: Play) -> None:
        ground = play.change(play.world.the(Ground), **self.changes)
        play.tell_edit(
            "the map", f"The ground is {ground.name}, {ground.width} by {ground.depth} m."
        )


def name_of(entities: Entities, barrier: Barrier) -> str:
    if barrier.cover is None:
        return "Solid wall"
    preset = entities.the(CoverPresets).find(barrier.cover)
    return preset.name if preset else "Cover with no preset"


def describe(entities: Entities, barrier: Barrier) -> str:
    return f"{name_of(entities, barrier)}, {round(math.dist(*barrier.ends), 1):g} m long"
