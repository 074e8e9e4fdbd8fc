"""Rolls that take no stress dice, cannot be pushed and never cause panic."""

from typing import Literal

from rules.common.characters.character import controlled
from rules.common.wording import title_of
from rules.engine import Play, Preview, Reckoning, RollingCommand, View
from rules.stress.dice.cards import tell_open_roll
from rules.stress.dice.pools import Pool, attribute_pool, preview_of
from rules.stress.dice.story_points import final_roll, keep_open
from rules.stress.outcomes.stakes import close_rolls_of
from rules.stress.scene.party import able_to_act, set_stance
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Attribute, Modifier


class RollAttribute(RollingCommand):
    """Roll a bare attribute: no stress dice, no push and no panic."""

    type: Literal["roll_attribute"] = "roll_attribute"
    character: str
    attribute: Attribute
    modifier: Modifier = 0

    def check(self, view: View) -> None:
        able_to_act(view, self.character)

    def preview(self, view: View) -> Preview:
        sheet = view.get(Sheet, self.character)
        return preview_of(attribute_pool(sheet, self.attribute, self.modifier))

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        pool = attribute_pool(sheet, self.attribute, self.modifier)
        roll = final_roll(play, sheet, title_of(self.attribute), pool, pool.roll(play.dice))
        close_rolls_of(play, sheet)
        set_stance(play, sheet, resting=False)
        tell_open_roll(play, roll)
        keep_open(play, roll)


class RollArmor(RollingCommand):
    """Roll a character's armor, each six stopping one damage: no push and no panic."""

    type: Literal["roll_armor"] = "roll_armor"
    character: str
    modifier: Modifier = 0

    def check(self, view: View) -> None:
        controlled(view, Sheet, self.character)

    def preview(self, view: View) -> Preview:
        return preview_of(self._pool(view.get(Sheet, self.character)), "stops some")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        pool = self._pool(sheet)
        roll = final_roll(play, sheet, "Armor", pool, pool.roll(play.dice), goal="soak")
        close_rolls_of(play, sheet, goal="soak")
        tell_open_roll(play, roll)
        keep_open(play, roll)

    def _pool(self, sheet: Sheet) -> Pool:
        return Pool(Reckoning().plus(sheet.protection, "Armor").plus(self.modifier, "modifier"))
