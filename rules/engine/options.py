"""A campaign's options that hold in every game."""

from typing import Literal

from rules.engine.command import Command
from rules.engine.entity import Entity
from rules.engine.play import Play
from rules.engine.view import View


class Options(Entity):
    kind = "options"

    hand_dice: bool = False


class SetOptions(Command):
    """Allow or forbid hand-entered dice (GM)."""

    type: Literal["set_options"] = "set_options"
    hand_dice: bool

    def check(self, view: View) -> None:
        view.require_gm("change the table's options")

    def run(self, play: Play) -> None:
        play.change(play.world.the(Options), hand_dice=self.hand_dice)
        play.tell(f"Hand-entered dice are {'allowed' if self.hand_dice else 'not allowed'}.")
