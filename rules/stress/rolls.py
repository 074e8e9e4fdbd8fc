"""Skill rolls, and what can still be done about one: a push or a story point."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import controlled
from rules.common.wording import counted, title_of
from rules.dice.cup import Die
from rules.engine.command import Command, RollingCommand
from rules.engine.events import ALL_SEEING
from rules.engine.play import Play
from rules.engine.reckoning import Preview, Reckoning
from rules.engine.refusals import Refusal
from rules.engine.view import View
from rules.stress import odds, stakes
from rules.stress.cards import outcome_of, tell_roll
from rules.stress.contacts import other
from rules.stress.gear import gear_for
from rules.stress.kit import Gear
from rules.stress.open_roll import OpenRoll, why_no_push
from rules.stress.pools import (
    BASE,
    STRESS,
    Pool,
    in_words,
    preview_of,
    read,
    shows_panic,
    sixes,
    skill_pool,
)
from rules.stress.sheet import Sheet
from rules.stress.skills import Modifier, Skill
from rules.stress.strain import able, adopt, shift_stress
from rules.stress.supplies import draw_power
from rules.stress.throws import defend, reveal


@dataclass(frozen=True)
class Attempt:
    """A skill roll that is about to be made."""

    sheet: Sheet
    skill: Skill
    pool: Pool
    title: str = ""
    gear: Sequence[Gear] = ()
    stakes: dict[str, object] = field(default_factory=dict)
    """Fields of the open roll."""
    opponent: tuple[str, Skill] | None = None

    def make(self, play: Play, dice: tuple[Die, ...]) -> str:
        """Returns the id of the roll, which may have closed already."""
        stakes.close_rolls_of(play, self.sheet)
        sheet = adopt(play, self.sheet, resting=False, aiming=False)
        defender = self.opponent and play.world.find(Sheet, self.opponent[0])
        roll = play.create(
            OpenRoll,
            character=sheet.id,
            skill=self.skill,
            title=self.title or title_of(self.skill),
            dice=dice,
            reckoning=self.pool.reckoning,
            card=play.outside.new_id(),
            cancelled=defend(play, defender, self.opponent[1]) if self.opponent and defender else 0,
            **self.stakes,
        )
        _settle(play, roll, gear=self.gear)
        if sheet.npc and roll.goal is None:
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
        self.attempt(view, able(view, self.character))

    def preview(self, view: View) -> Preview:
        return preview_of(self.attempt(view, view.get(Sheet, self.character)).pool)

    def run(self, play: Play) -> None:
        view = play.view(play.seat)
        attempt = self.attempt(view, view.get(Sheet, self.character))
        attempt.make(play, attempt.pool.roll(play.dice))

    def plain(
        self, view: View, sheet: Sheet, skill: Skill, title: str = "", **stakes: object
    ) -> Attempt:
        """A roll with whatever is in hand for it."""
        gear = gear_for(view, sheet, skill, None)
        pool = skill_pool(view, sheet, skill, gear, self.modifier, self.help)
        return Attempt(sheet, skill, pool, title, gear, stakes)


class RollSkill(SkillCommand):
    """Roll attribute + skill + gear as base dice, and the stress level as stress dice."""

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
        pool = skill_pool(view, sheet, self.skill, gear, self.modifier, self.help)
        rival = other(view, sheet, self.against) if self.against else None
        opponent = (rival.character, self.opposing or self.skill) if rival else None
        return Attempt(sheet, self.skill, pool, gear=gear, opponent=opponent)

    def run(self, play: Play) -> None:
        if not self.secret:
            super().run(play)
            return
        attempt = self.attempt(play.view(play.seat), play.get(Sheet, self.character))
        pool, title = attempt.pool, f"{title_of(self.skill)}, in secret"
        tell_roll(play, attempt.sheet, title, pool.roll(play.dice), pool.reckoning, secret=True)
        if attempt.opponent:
            rival, skill = play.get(Sheet, attempt.opponent[0]), attempt.opponent[1]
            pool, title = skill_pool(play.world, rival, skill), f"{title_of(skill)}, opposing"
            tell_roll(play, rival, title, pool.follow_up(play.dice), pool.reckoning, secret=True)


class PushRoll(RollingCommand):
    """Re-roll everything but the sixes, at the price of one stress, whose die joins the re-roll."""

    type: Literal["push_roll"] = "push_roll"
    roll: str

    def check(self, view: View) -> None:
        roll = view.get(OpenRoll, self.roll)
        able(view, roll.character)
        if reason := why_no_push(view, roll):
            raise Refusal(reason)

    def preview(self, view: View) -> Preview:
        roll = view.get(OpenRoll, self.roll)
        base, stress = roll.to_reroll(BASE), roll.to_reroll(STRESS) + 1
        return Preview(
            reckoning=Reckoning().plus(base + stress - 1, "dice without a six").plus(1, "push"),
            odds=odds.chances(base, stress, "another six" if sixes(roll.dice) else "success"),
            dice=in_words(base, stress),
        )

    def run(self, play: Play) -> None:
        roll = play.get(OpenRoll, self.roll)
        sheet = shift_stress(play, play.get(Sheet, roll.character), +1)
        dice = [
            replace(die, kept=True) if die.face == 6 else play.dice.roll(1, label=die.label)[0]
            for die in roll.dice
        ]
        dice += play.dice.roll(1, label=STRESS)
        pushed = play.change(
            roll,
            dice=read(dice),
            reckoning=roll.reckoning.plus(1, "push"),
            pushes=roll.pushes + 1,
            card=play.outside.new_id(),
        )
        _settle(play, pushed, suffix=", pushed", note=f"Stress rises to {sheet.stress}.")


class SpendStoryPoint(Command):
    """Buy one more six for a roll, failed or successful."""

    type: Literal["spend_story_point"] = "spend_story_point"
    roll: str

    def check(self, view: View) -> None:
        roll = view.get(OpenRoll, self.roll)
        sheet = controlled(view, Sheet, roll.character)
        if roll.spoiled:
            raise Refusal("Panic has ruined this action, and a story point cannot save it.")
        if sheet.story_points == 0:
            raise Refusal(f"{sheet.name} has no story points.")

    def run(self, play: Play) -> None:
        roll = play.get(OpenRoll, self.roll)
        sheet = play.get(Sheet, roll.character)
        sheet = play.change(sheet, story_points=sheet.story_points - 1)
        roll = play.change(roll, dice=(*roll.dice, Die(6, 6, "story", "hit")))
        _retell(
            play, roll, "with a story point", f"{counted(sheet.story_points, 'story point')} left."
        )


class OverruleRoll(Command):
    """Say how many successes an open roll comes to, whatever its dice show (GM)."""

    type: Literal["overrule_roll"] = "overrule_roll"
    roll: str
    successes: Annotated[int, Field(ge=0, le=20)]

    def check(self, view: View) -> None:
        view.get(OpenRoll, self.roll)
        view.require_gm("overrule a roll")

    def run(self, play: Play) -> None:
        roll = play.get(OpenRoll, self.roll)
        roll = play.change(roll, spoiled=False, cancelled=sixes(roll.dice) - self.successes)
        _retell(play, roll, "as the GM rules it", "")


class CloseRoll(Command):
    """Let a roll stand. A failure takes effect, and an attack's unspent stunts go to damage."""

    type: Literal["close_roll"] = "close_roll"
    roll: str

    def check(self, view: View) -> None:
        controlled(view, Sheet, view.get(OpenRoll, self.roll).character)

    def run(self, play: Play) -> None:
        roll = play.get(OpenRoll, self.roll)
        sheet = play.get(Sheet, roll.character)
        news = f"{sheet.name}'s {roll.title} roll stands."
        play.tell(news, to=ALL_SEEING if sheet.npc else sheet.audience)
        stakes.close(play, roll)


def _settle(
    play: Play, roll: OpenRoll, suffix: str = "", note: str = "", gear: Sequence[Gear] = ()
) -> None:
    sheet = play.get(Sheet, roll.character)
    if roll.cancelled > 0:
        note = f"{note} The other side cancels {roll.cancelled}.".strip()
    title, cancelled = roll.title + suffix, roll.cancelled
    if reveal(
        play,
        sheet,
        title,
        roll.dice,
        roll.reckoning,
        cancelled=cancelled,
        note=note,
        slot=roll.card,
    ):
        play.change(roll, spoiled=True)
    if roll.blow and roll.blow.gun and shows_panic(roll.dice):
        _empty_magazine(play, sheet, roll.blow.gun)
    for item in gear:
        draw_power(play, sheet, item)
    stakes.land(play, roll.id)


def _retell(play: Play, roll: OpenRoll, how: str, note: str) -> None:
    dice = tuple(replace(die, kept=True) for die in roll.dice)
    roll = play.change(roll, dice=dice, card=play.outside.new_id())
    tell_roll(
        play,
        play.get(Sheet, roll.character),
        f"{roll.title}, {how}",
        dice,
        roll.reckoning,
        outcome_of(roll.successes, dice),
        total=roll.successes,
        note=note,
        slot=roll.card,
    )
    stakes.land(play, roll.id)


def _empty_magazine(play: Play, sheet: Sheet, gun: str) -> None:
    sheet = play.get(Sheet, sheet.id)
    for item in sheet.gear:
        if item.id == gun:
            play.put(sheet.with_item(item.but(empty=True)))
            play.tell(f"{sheet.name}'s {item.name} is empty.", to=sheet.audience, tone="harm")
