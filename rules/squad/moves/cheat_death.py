"""Cheat Death, for a wound that no damage roll measured."""

from typing import Literal

from pydantic import Field

from rules.common.characters.character import require_alive
from rules.engine import Line, Play, Preview, Refusal, RollingCommand, View
from rules.squad.characters.training import version_of
from rules.squad.fight.falling import fall, require_fate_chosen
from rules.squad.rolls.odds import preview_of
from rules.squad.sheet import Sheet, own_soldier


class CheatDeath(RollingCommand):
    """Fall to a wound that no damage roll measured, and Cheat Death. Damage does this by itself."""

    type: Literal["cheat_death"] = "cheat_death"
    character: str
    cause: Line = Field(default="", description="What brings the soldier down.")

    def check(self, view: View) -> None:
        soldier = own_soldier(view, self.character)
        require_alive(soldier)
        if soldier.condition == "last_stand":
            raise Refusal(f"{soldier.name} is making a last stand, and cannot Cheat Death again.")
        if soldier.condition == "dying":
            raise Refusal(f"{soldier.name} is past saving.")
        require_fate_chosen(view, soldier)
        if not soldier.is_up:
            raise Refusal(f"{soldier.name} is already down. Only new damage forces another roll.")

    def preview(self, view: View) -> Preview:
        soldier = view.get(Sheet, self.character)
        return preview_of(version_of(view, soldier, "cheat_death").modifiers(soldier.stats))

    def run(self, play: Play) -> None:
        soldier = play.get(Sheet, self.character)
        if self.cause:
            play.tell(
                f"{soldier.name} is struck down: {self.cause}",
                tone="harm",
                concerns=soldier.players,
            )
        fall(play, soldier, play.dice.roll(2))
