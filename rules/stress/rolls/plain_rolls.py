"""Rolls that take no stress dice, cannot be pushed and never cause panic."""

from typing import Literal

from rules.common.characters.character import controlled
from rules.common.wording import title_of
from rules.dice.cup import Die
from rules.engine import Play, Preview, Reckoning, RollingCommand, View
from rules.stress.dice.cards import outcome_of, tell_roll
from rules.stress.dice.open_roll import Goal
from rules.stress.dice.pools import Pool, attribute_pool, preview_of, sixes
from rules.stress.dice.story_points import keep_open
from rules.stress.outcomes.stakes import close_rolls_of
from rules.stress.scene.party import able, adopt
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Attribute, Modifier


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
        _tell(play, sheet, title_of(self.attribute), dice, pool)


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
        close_rolls_of(play, sheet, goal="soak")
        _tell(play, sheet, "Armor", dice, pool, "soak")

    def _pool(self, sheet: Sheet) -> Pool:
        return Pool(Reckoning().plus(sheet.protection, "Armor").plus(self.modifier, "modifier"))


def _tell(
    play: Play,
    sheet: Sheet,
    title: str,
    dice: tuple[Die, ...],
    pool: Pool,
    goal: Goal | None = None,
) -> None:
    card, verdict = play.outside.new_id(), outcome_of(sixes(dice), dice, goal)
    tell_roll(play, sheet, title, dice, pool.reckoning, verdict, slot=card)
    keep_open(play, sheet, title=title, dice=dice, reckoning=pool.reckoning, card=card, goal=goal)
