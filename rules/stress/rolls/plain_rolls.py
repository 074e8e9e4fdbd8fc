"""Rolls that take no stress dice, cannot be pushed and never cause panic."""

from typing import Literal

from rules.common.characters.character import controlled
from rules.common.wording import title_of
from rules.engine.command import RollingCommand
from rules.engine.events import Verdict
from rules.engine.play import Play
from rules.engine.reckoning import Preview, Reckoning
from rules.engine.view import View
from rules.stress.characters.skills import Attribute, Modifier
from rules.stress.nerves.strain import able, adopt
from rules.stress.rolls.cards import tell_roll
from rules.stress.rolls.pools import Pool, attribute_pool, preview_of, sixes
from rules.stress.rolls.stakes import close_rolls_of
from rules.stress.sheet import Sheet


class RollAttribute(RollingCommand):
    """Roll a bare attribute: no stress dice, no push and no panic."""

    type: Literal["roll_attribute"] = "roll_attribute"
    character: str
    attribute: Attribute
    modifier: Modifier = 0

    def check(self, view: View) -> None:
        able(view, self.character)

    def preview(self, view: View) -> Preview:
        sheet = view.get(Sheet, self.character)
        return preview_of(attribute_pool(sheet, self.attribute, self.modifier))

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        pool = attribute_pool(sheet, self.attribute, self.modifier)
        dice = pool.roll(play.dice)
        close_rolls_of(play, sheet)
        adopt(play, sheet, resting=False)
        tell_roll(play, sheet, title_of(self.attribute), dice, pool.reckoning)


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
        dice = pool.roll(play.dice)
        stopped = sixes(dice)
        verdict = Verdict(text=f"Stops {stopped} damage", tone="good" if stopped else "plain")
        tell_roll(play, sheet, "Armor", dice, pool.reckoning, verdict)

    def _pool(self, sheet: Sheet) -> Pool:
        return Pool(Reckoning().plus(sheet.protection, "Armor").plus(self.modifier, "modifier"))
