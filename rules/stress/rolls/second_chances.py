"""What can still be done about an open roll: a push, a story point, or the GM's ruling."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import controlled
from rules.common.wording import counted
from rules.dice.cup import Die
from rules.engine import (
    Command,
    Play,
    Preview,
    Reckoning,
    Refusal,
    RollingCommand,
    View,
)
from rules.stress.dice import odds
from rules.stress.dice.open_roll import OpenRoll, why_no_push
from rules.stress.dice.pools import BASE, STRESS, highlighted, in_words, sixes
from rules.stress.nerves.stress_level import shift_stress
from rules.stress.outcomes import stakes
from rules.stress.outcomes.effects import take_back
from rules.stress.rolls.skill_rolls import resolve_roll
from rules.stress.scene.party import able_to_act
from rules.stress.sheet import Sheet


class PushRoll(RollingCommand):
    """Re-roll everything but the sixes, at the price of one stress, whose die joins the re-roll."""

    type: Literal["push_roll"] = "push_roll"
    roll: str

    def check(self, view: View) -> None:
        roll = view.get(OpenRoll, self.roll)
        able_to_act(view, roll.character)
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
            dice=highlighted(dice),
            reckoning=roll.reckoning.plus(1, "push"),
            pushes=roll.pushes + 1,
            card=play.outside.new_id(),
        )
        resolve_roll(play, pushed, how="pushed", note=f"Stress rises to {sheet.stress}.")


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
        left = f"{counted(sheet.story_points, 'story point')} left."
        stakes.retell(play, roll, "with a story point", left)
        stakes.take_effect(play, roll.id)


class OverruleRoll(Command):
    """Say how many successes an open roll comes to, whatever its dice show (GM).

    What the successes that it loses have already done is taken back.
    """

    type: Literal["overrule_roll"] = "overrule_roll"
    roll: str
    successes: Annotated[int, Field(ge=0, le=20)]

    def check(self, view: View) -> None:
        view.get(OpenRoll, self.roll)
        view.require_gm("overrule a roll")

    def run(self, play: Play) -> None:
        roll = play.get(OpenRoll, self.roll)
        roll = play.change(roll, spoiled=False, cancelled=sixes(roll.dice) - self.successes)
        stakes.retell(play, roll, "as the GM rules it")
        if roll.goal not in ("oppose", "soak"):
            take_back(play, play.get(OpenRoll, roll.id))
        stakes.take_effect(play, roll.id)


class CloseRoll(Command):
    """Let a roll stand. A failure takes effect, and an attack's unspent stunts go to damage."""

    type: Literal["close_roll"] = "close_roll"
    roll: str

    def check(self, view: View) -> None:
        controlled(view, Sheet, view.get(OpenRoll, self.roll).character)

    def run(self, play: Play) -> None:
        roll = play.get(OpenRoll, self.roll)
        sheet = play.get(Sheet, roll.character)
        news = f"{sheet.name}'s {roll.title.removesuffix(' roll')} roll stands."
        play.tell(news, to=sheet.audience)
        stakes.close(play, roll)
