"""Skill rolls, and what can still be done about one: a push or a story point."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.common.cards import tell_roll
from rules.common.characters.character import controlled
from rules.common.wording import counted, title_of
from rules.dice.cup import Die
from rules.engine.command import Command, RollingCommand
from rules.engine.entity import Entity, Ref
from rules.engine.events import Verdict
from rules.engine.play import Play
from rules.engine.reckoning import Preview, Reckoning
from rules.engine.refusals import Refusal
from rules.engine.values import Id
from rules.engine.view import View
from rules.stress import odds, panic
from rules.stress.cards import outcome_of, tell_pool
from rules.stress.gear import gear_for
from rules.stress.pools import (
    BASE,
    STRESS,
    in_words,
    preview_of,
    read,
    shows_panic,
    sixes,
    skill_pool,
)
from rules.stress.sheet import Sheet, Skill
from rules.stress.strain import shift_stress
from rules.stress.supplies import draw_power

Modifier = Annotated[int, Field(ge=-20, le=20)]


class OpenRoll(Entity):
    """A skill roll that may yet be improved. It closes when its character rolls again."""

    kind = "roll"

    character: Annotated[Id, Ref("character")]
    skill: Skill
    dice: tuple[Die, ...]
    reckoning: Reckoning
    card: Id
    """The slot on the latest card that shows this roll."""
    pushed: bool = False
    spoiled: bool = False
    """Failed by panic, whatever its sixes."""

    def to_reroll(self, label: str) -> int:
        return sum(die.label == label and die.face != 6 for die in self.dice)


class RollSkill(RollingCommand):
    """Roll attribute + skill + gear as base dice, and the stress level as stress dice."""

    type: Literal["roll_skill"] = "roll_skill"
    character: str
    skill: Skill
    modifier: Modifier = 0
    help: Annotated[int, Field(ge=0, le=3)] = 0
    gear: tuple[str, ...] | None = Field(
        default=None, description="The gear to use. By default, what is in hand for this skill."
    )

    def check(self, view: View) -> None:
        gear_for(view, able(view, self.character), self.skill, self.gear)

    def preview(self, view: View) -> Preview:
        sheet = view.get(Sheet, self.character)
        gear = gear_for(view, sheet, self.skill, self.gear)
        return preview_of(skill_pool(sheet, self.skill, gear, self.modifier, self.help))

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        gear = gear_for(play.world, sheet, self.skill, self.gear)
        pool = skill_pool(sheet, self.skill, gear, self.modifier, self.help)
        dice = pool.roll(play.dice)
        close_rolls_of(play, sheet)
        if sheet.npc:
            tell_pool(play, sheet, title_of(self.skill), dice, pool)
        else:
            roll = play.create(
                OpenRoll,
                character=sheet.id,
                skill=self.skill,
                dice=dice,
                reckoning=pool.reckoning,
                card=play.outside.new_id(),
            )
            _settle(play, roll)
        for item in gear:
            draw_power(play, sheet, item)


class PushRoll(RollingCommand):
    """Re-roll everything but the sixes, at the price of one stress, whose die joins the re-roll."""

    type: Literal["push_roll"] = "push_roll"
    roll: str

    def check(self, view: View) -> None:
        roll = view.get(OpenRoll, self.roll)
        able(view, roll.character)
        if roll.pushed:
            raise Refusal("A roll can be pushed only once.")
        if shows_panic(roll.dice):
            raise Refusal("A stress die shows a 1, so this roll cannot be pushed.")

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
            pushed=True,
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
        dice = [replace(die, kept=True) for die in (*roll.dice, Die(6, 6, "story", "hit"))]
        roll = play.change(roll, dice=dice, card=play.outside.new_id())
        note = f"{counted(sheet.story_points, 'story point')} left."
        _tell(play, roll, ", with a story point", [outcome_of(roll.dice)], note)


class CloseRoll(Command):
    """Let a roll stand, so that it can no longer be pushed or improved."""

    type: Literal["close_roll"] = "close_roll"
    roll: str

    def check(self, view: View) -> None:
        controlled(view, Sheet, view.get(OpenRoll, self.roll).character)

    def run(self, play: Play) -> None:
        roll = play.get(OpenRoll, self.roll)
        play.remove(roll)
        play.tell(f"{play.get(Sheet, roll.character).name}'s {title_of(roll.skill)} roll stands.")


def _settle(play: Play, roll: OpenRoll, suffix: str = "", note: str = "") -> None:
    """Tell a roll, and make at once the one panic roll that its stress dice may call for."""
    if not shows_panic(roll.dice):
        _tell(play, roll, suffix, [outcome_of(roll.dice)], note)
        return
    fright = panic.roll(play, roll.character)
    outcome = outcome_of(roll.dice)
    if fright.row.ruins_action:
        roll = play.change(roll, spoiled=True)
        outcome = Verdict(text="The action fails", tone="harm")
    _tell(play, roll, suffix, [outcome, Verdict(text="Panic", tone="harm")], note)
    panic.spread(play, fright)


def _tell(play: Play, roll: OpenRoll, suffix: str, verdicts: list[Verdict], note: str) -> None:
    tell_roll(
        play,
        play.get(Sheet, roll.character),
        title_of(roll.skill) + suffix,
        roll.dice,
        total=sixes(roll.dice),
        verdicts=verdicts,
        reckoning=roll.reckoning,
        note=note,
        slot=roll.card,
    )


def able(view: View, character: str) -> Sheet:
    sheet = controlled(view, Sheet, character)
    if sheet.panic and sheet.panic.helpless:
        raise Refusal(f"{sheet.name} is helpless until the panic is stopped.")
    return sheet


def close_rolls_of(play: Play, sheet: Sheet) -> None:
    for roll in play.world.all(OpenRoll):
        if roll.character == sheet.id:
            play.remove(roll)
