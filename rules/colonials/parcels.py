"""Exporting an army list or the board, and importing it into another campaign."""

from typing import Literal

from rules.colonials.army.commands import tell_author
from rules.colonials.army.lists import Army
from rules.colonials.battle.state import Battle
from rules.colonials.board.ground import Board, Ground
from rules.colonials.muster.fielding import require_muster, unready
from rules.colonials.tables.terrain import TerrainTable
from rules.common.parcels.parcel import Contents, Unpack
from rules.common.sides.consent import require_right
from rules.engine import Entity, Malformed, Play, View


class UnpackArmy(Unpack):
    """Add a list of your own from an exported file. An upload sends this itself."""

    holds = "army list"
    kinds = (Army,)

    type: Literal["unpack_army"] = "unpack_army"

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        return [view.get(Army, id).but(seat=None)]

    def adapt(self, contents: Contents) -> None:
        army = contents.the(Army)
        if len({element.number for element in army.elements}) < len(army.elements):
            raise Malformed("The list gives two lines the same number.")
        contents.put(army.but(seat=contents.view.seat.id))

    def add_to_world(self, play: Play, contents: Contents) -> None:
        tell_author(play, play.put(contents.the(Army)), "imports")


class UnpackBoard(Unpack):
    """Replace the board by an exported one, while the armies muster (GM)."""

    holds = "hex board"
    kinds = (Board,)
    replaces = True

    type: Literal["unpack_board"] = "unpack_board"

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        board = view.get(Board, id)
        require_right(view, "look", "export the board")
        return [board]

    @classmethod
    def require_allowed(cls, view: View) -> None:
        view.require_gm("change the board")
        require_muster(view, "change the board")

    def adapt(self, contents: Contents) -> None:
        board = contents.the(Board)
        hexes = Ground(board, contents.view.the(TerrainTable)).hexes
        for hex in board.objectives:
            if hex not in hexes:
                raise Malformed(f"The objective at {hex} is off the board.")
        if len(set(board.objectives)) < len(board.objectives):
            raise Malformed("The board has two objectives in one hex.")

    def add_to_world(self, play: Play, contents: Contents) -> None:
        board = play.put(contents.the(Board).but(id=play.world.the(Board).id))
        play.change(play.world.the(Battle), briefing="")
        unready(play)
        play.tell_edit(
            "the map", play.actor, f" replaces the board with {board.name}.", about=board.id
        )
