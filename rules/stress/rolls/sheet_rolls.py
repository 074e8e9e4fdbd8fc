"""Skill and supply rolls made from the sheet. Such a roll also answers a request for it."""

from typing import Literal

from pydantic import Field

from rules.common.characters.character import controlled
from rules.common.wording import title_of
from rules.engine import (
    Entities,
    Malformed,
    NotAllowed,
    Play,
    Preview,
    Refusal,
    RollingCommand,
    View,
    open_prompts,
)
from rules.stress.dice.cards import roll_in_secret, tell_roll
from rules.stress.dice.pools import skill_pool
from rules.stress.gear.carrying import gear_for
from rules.stress.gear.supplies import Stock, stock_of
from rules.stress.rolls.asked import AskedRoll, roll_supply
from rules.stress.rolls.skill_rolls import Attempt, SkillCommand
from rules.stress.scene.contacts import other_contact, sheet_behind
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Supply
from rules.stress.stats.skills import Skill


class RollSkill(SkillCommand):
    """Roll attribute + skill + gear as base dice, and the stress level as stress dice.

    If the character has been asked for this skill, it is that roll, with its modifier and stakes.
    """

    type: Literal["roll_skill"] = "roll_skill"
    skill: Skill
    gear: tuple[str, ...] | None = Field(
        default=None, description="The gear to use. By default, what is in hand for this skill."
    )
    against: str | None = Field(default=None, description="Whose sixes cancel this roll's.")
    opposing: Skill | None = Field(default=None, description="Their skill. By default, the same.")
    secret: bool | None = Field(
        default=None, description="Only the GM sees it, and nothing follows from it (GM)."
    )

    def attempt(self, view: View, sheet: Sheet) -> Attempt:
        if self.secret:
            view.require_gm("roll in secret")
        gear = gear_for(view, sheet, self.skill, self.gear)
        asked = self._asked(view)
        modifier = self.modifier + (asked.call.modifier if asked else 0)
        pool = skill_pool(view, sheet, self.skill, gear, modifier, self.help)
        if asked:
            return Attempt(sheet, self.skill, pool, asked.call.title, gear, asked.call.stakes)
        rival = other_contact(view, sheet, self.against) if self.against else None
        opponent = (rival.id, self.opposing or self.skill) if rival else None
        return Attempt(sheet, self.skill, pool, gear=gear, opponent=opponent)

    def run(self, play: Play) -> None:
        if not self.secret:
            asked = self._asked(play.view(play.seat))
            super().run(play)
            if asked:
                play.remove(play.get(AskedRoll, asked.id))
            return
        attempt = self.attempt(play.view(play.seat), play.get(Sheet, self.character))
        pool, title = attempt.pool, f"{title_of(self.skill)}, in secret"
        tell_roll(play, attempt.sheet, title, pool.roll(play.dice), pool.reckoning, secret=True)
        if attempt.opponent:
            rival, skill = sheet_behind(play.world, attempt.opponent[0]), attempt.opponent[1]
            roll_in_secret(play, rival, skill, f"{title_of(skill)}, opposing")

    def _asked(self, view: View) -> AskedRoll | None:
        own = () if self.secret or self.against else view.recall(_asked_of, self.character)
        return next((each for each in own if each.call.skill == self.skill), None)


class RollSupply(RollingCommand):
    """Roll as many stress dice as the rating, six at most. Each 1 lowers the rating by one."""

    type: Literal["roll_supply"] = "roll_supply"
    character: str
    supply: Supply
    item: str | None = Field(default=None, description="The gear in use, on a power roll.")

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        if self.supply != "power" and not sheet.has_needs:
            raise NotAllowed(f"{sheet.name} needs no {self.supply}.")
        if self.item is not None and self.supply != "power":
            raise Malformed("Gear runs only on power.")
        stock = self._stock(view)
        if stock.rating is None:
            raise Refusal(f"{stock.name} is not being tracked.")
        if stock.rating == 0:
            raise Refusal(f"{stock.name} has run out.")

    def preview(self, view: View) -> Preview:
        return self._stock(view).preview

    def run(self, play: Play) -> None:
        roll_supply(play, play.get(Sheet, self.character), self._stock(play.world), own_dice=True)

    def _stock(self, entities: Entities) -> Stock:
        sheet = entities.get(Sheet, self.character)
        item = None if self.item is None else sheet.item(self.item)
        return stock_of(entities, sheet, self.supply, item)


def _asked_of(view: View, character: str) -> tuple[AskedRoll, ...]:
    return tuple(open_prompts(view, AskedRoll, character=character))
