"""Wear and recovery: stress and health going up and down, other than by a roll."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import controlled
from rules.engine.command import Command
from rules.engine.play import Play
from rules.engine.refusals import NotAllowed, Refusal
from rules.engine.values import Line
from rules.engine.view import View
from rules.stress.sheet import MOST_STRESS, Sheet

CAUSES = (
    "a grim encounter",
    "a full-auto burst",
    "going without sleep, food or water",
    "finishing someone off",
    "a failed analysis",
    "an attack by a crewmate",
    "an unmasked android",
)


class GainStress(Command):
    """Raise a character's stress by one."""

    type: Literal["gain_stress"] = "gain_stress"
    character: str
    cause: Line = ""

    def check(self, view: View) -> None:
        require_nerves(controlled(view, Sheet, self.character))

    def run(self, play: Play) -> None:
        sheet = shift_stress(play, play.get(Sheet, self.character), +1)
        cause = f", from {self.cause}" if self.cause else ""
        play.tell(f"{sheet.name}'s stress rises to {sheet.stress}{cause}.", tone="stress")


class RelieveStress(Command):
    """Lower a character's stress by one."""

    type: Literal["relieve_stress"] = "relieve_stress"
    character: str

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        require_nerves(sheet)
        if sheet.stress == 0:
            raise Refusal(f"{sheet.name} has no stress.")

    def run(self, play: Play) -> None:
        sheet = shift_stress(play, play.get(Sheet, self.character), -1)
        play.tell(f"{sheet.name}'s stress falls to {sheet.stress}.")


class TakeDamage(Command):
    """Lose health. Any damage at all also raises stress by one."""

    type: Literal["take_damage"] = "take_damage"
    character: str
    amount: Annotated[int, Field(ge=1, le=99)] = 1

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        if sheet.health == 0:
            raise Refusal(f"{sheet.name} has no health left to lose.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        sheet = play.change(sheet, health=max(0, sheet.health - self.amount))
        news = f"{sheet.name} takes {self.amount} damage: health {sheet.health}"
        if not sheet.npc:
            news += f", stress {shift_stress(play, sheet, +1).stress}"
        play.tell(f"{news}.", to=sheet.audience, tone="harm")


class Heal(Command):
    """Regain one health."""

    type: Literal["heal"] = "heal"
    character: str

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        if sheet.health == sheet.attributes.strength:
            raise Refusal(f"{sheet.name} is unhurt.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        sheet = play.change(sheet, health=sheet.health + 1)
        play.tell(f"{sheet.name} heals to {sheet.health}.", to=sheet.audience)


def shift_stress(play: Play, sheet: Sheet, by: int) -> Sheet:
    stress = play.get(Sheet, sheet.id).stress + by
    return play.change(sheet, stress=min(max(stress, 0), MOST_STRESS))


def require_nerves(sheet: Sheet) -> None:
    if sheet.npc:
        raise NotAllowed("The GM's characters have no stress, and never panic.")
