"""Painting the board, or replacing it, while the armies muster."""

from typing import Annotated, Literal

from pydantic import Field

from rules.boards.hexes.grid import LARGEST, Hex
from rules.colonials.battle.state import Battle
from rules.colonials.board.ground import MOST_OBJECTIVES, SMALLEST, Board, ground_of
from rules.colonials.board.random_board import random_map
from rules.colonials.muster.fielding import require_muster, unready
from rules.colonials.tables.terrain import LETTERS, Terrain
from rules.engine import Command, Play, Refusal, View

Length = Annotated[int, Field(ge=SMALLEST, le=LARGEST)]


class MapEdit(Command):
    def check(self, view: View) -> None:
        view.require_gm("change the board")
        require_muster(view, "change the board")


class PaintHexes(MapEdit):
    """Paint some hexes with one terrain (GM)."""

    type: Literal["paint_hexes"] = "paint_hexes"
    hexes: Annotated[tuple[Hex, ...], Field(min_length=1, max_length=LARGEST**2)]
    terrain: Terrain

    def check(self, view: View) -> None:
        super().check(view)
        for hex in self.hexes:
            ground_of(view).require(hex)

    def run(self, play: Play) -> None:
        board = play.world.the(Board)
        play.change(board, terrain=board.painted(self.hexes, self.terrain))
        unready(play)


class MarkObjective(MapEdit):
    """Make a hex an objective, or if it is one, an ordinary hex again (GM)."""

    type: Literal["mark_objective"] = "mark_objective"
    hex: Hex

    def check(self, view: View) -> None:
        super().check(view)
        ground_of(view).require(self.hex)
        if len({*view.the(Board).objectives} ^ {self.hex}) > MOST_OBJECTIVES:
            raise Refusal(f"A board can have at most {MOST_OBJECTIVES} objectives.")

    def run(self, play: Play) -> None:
        board = play.world.the(Board)
        play.change(board, objectives=sorted({*board.objectives} ^ {self.hex}))
        unready(play)


class NewBoard(MapEdit):
    """Replace the board with a random one, or a blank one to paint (GM)."""

    type: Literal["new_board"] = "new_board"
    columns: Length
    rows: Length
    ground: Literal["random", "blank"] = "random"

    def run(self, play: Play) -> None:
        terrain, objectives = (
            random_map(self.columns, self.rows, play.outside.dice)
            if self.ground == "random"
            else ((LETTERS["clear"] * self.columns,) * self.rows, ())
        )
        name = f"Open country, {self.columns} × {self.rows}"
        play.change(play.world.the(Board), name=name, terrain=terrain, objectives=objectives)
        play.change(play.world.the(Battle), briefing="")
        unready(play)
        play.tell_edit(
            "the map",
            play.actor,
            f" lays out a {self.ground} board of {self.columns} × {self.rows}.",
        )
