"""Skill rolls: base dice and stress dice, for a skill alone or for something at stake."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.common.wording import title_of
from rules.dice.cup import Die
from rules.engine import Play, Preview, RollingCommand, View
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.dice.pools import Pool, preview_of, shows_panic, skill_pool
from rules.stress.gear.carrying import gear_for
from rules.stress.gear.supplies import draw_power
from rules.stress.outcomes import stakes
from rules.stress.outcomes.announcing import announce, oppose
from rules.stress.scene.contacts import sheet_behind
from rules.stress.scene.party import able_to_act, set_stance
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Gear
from rules.stress.stats.skills import Modifier, Skill


@dataclass(frozen=True)
class Attempt:
    """A skill roll that is about to be made."""

    sheet: Sheet
    skill: Skill
    pool: Pool
    title: str = ""
    gear: Sequence[Gear] = ()
    stakes: dict[str, object] = field(default_factory=dict)
    """Extra fields of the `OpenRoll` that say what it decides, such as its `goal`."""
    opponent: tuple[str, Skill] | None = None
    """The contact who opposes it, and with which skill."""
    target: str | None = None
    """The contact that it is aimed at."""

    def make(self, play: Play, dice: tuple[Die, ...]) -> str:
        """Returns the id of the roll, which may have closed already."""
        stakes.close_rolls_of(play, self.sheet)
        sheet = set_stance(play, self.sheet, resting=False, aiming=False)
        roll = play.create(
            OpenRoll,
            character=sheet.id,
            skill=self.skill,
            title=self.title or title_of(self.skill),
            dice=dice,
            reckoning=self.pool.reckoning,
            card=play.outside.new_id(),
            target=sheet_behind(play.world, self.target).id if self.target else None,
            **self.stakes,
        )
        if self.opponent:
            roll = oppose(play, sheet_behind(play.world, self.opponent[0]), self.opponent[1], roll)
        resolve_roll(play, roll, gear=self.gear)
        if sheet.npc and roll.goal is None and not play.holders_of(roll):
            play.remove(roll)
        return roll.id


class SkillCommand(RollingCommand):
    """Any command whose own roll is one character's skill roll."""

    character: str
    modifier: Modifier = 0
    help: Annotated[int, Field(ge=0, le=3)] = 0

    @abstractmethod
    def attempt(self, view: View, sheet: Sheet) -> Attempt:
        """The roll, or a refusal. The check, the preview and the roll itself all ask this."""

    def check(self, view: View) -> None:
        self.attempt(view, able_to_act(view, self.character))

    def preview(self, view: View) -> Preview:
        return preview_of(self.attempt(view, view.get(Sheet, self.character)).pool)

    def run(self, play: Play) -> None:
        view = play.view(play.seat)
        attempt = self.attempt(view, view.get(Sheet, self.character))
        attempt.make(play, attempt.pool.roll(play.dice))

    def with_gear_in_hand(
        self, view: View, sheet: Sheet, skill: Skill, title: str = "", **stakes: object
    ) -> Attempt:
        gear = gear_for(view, sheet, skill)
        pool = skill_pool(view, sheet, skill, gear, self.modifier, self.help)
        return Attempt(sheet, skill, pool, title, gear, stakes)


def resolve_roll(
    play: Play, roll: OpenRoll, how: str = "", note: str = "", gear: Sequence[Gear] = ()
) -> None:
    sheet = play.get(Sheet, roll.character)
    if roll.cancelled > 0:
        note = f"{note} The other side cancels {roll.cancelled}.".strip()
    if announce(play, roll, how, note):
        play.change(roll, spoiled=True)
    if roll.blow and roll.blow.gun and shows_panic(roll.dice):
        _empty_magazine(play, sheet, roll.blow.gun)
    for item in gear:
        draw_power(play, sheet, item)
    stakes.take_effect(play, roll.id)


def _empty_magazine(play: Play, sheet: Sheet, gun: str) -> None:
    sheet = play.get(Sheet, sheet.id)
    for item in sheet.gear:
        if item.id == gun:
            play.put(sheet.with_item(item.but(empty=True)))
            play.tell(f"{sheet.name}'s {item.name} is empty.", to=sheet.audience, tone="harm")
