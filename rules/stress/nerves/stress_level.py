"""Stress going up and down, other than by a roll."""

from typing import Literal

from rules.common.characters.character import controlled
from rules.engine import Command, Line, NotAllowed, Play, Refusal, View
from rules.stress.scene.budget import SlowAction
from rules.stress.scene.party import able_to_act
from rules.stress.sheet import MOST_STRESS, Sheet

CAUSES = (
    "a grim encounter",
    "going without sleep, food or water",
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
        gain_stress(play, play.get(Sheet, self.character), self.cause)


class RelieveStress(Command):
    """Lower a character's stress by one. A condition that blocks relief stops all but the GM."""

    type: Literal["relieve_stress"] = "relieve_stress"
    character: str

    def check(self, view: View) -> None:
        require_relief(controlled(view, Sheet, self.character), overruled=view.seat.is_gm)

    def run(self, play: Play) -> None:
        lose_stress(play, play.get(Sheet, self.character))


class UseSignatureItem(SlowAction):
    """Once an Act, spend a moment with a signature item to lose one stress."""

    type: Literal["use_signature_item"] = "use_signature_item"

    def check(self, view: View) -> None:
        sheet = able_to_act(view, self.character)
        if not sheet.signature_item:
            raise NotAllowed(f"{sheet.name} has no signature item.")
        require_relief(sheet)
        if sheet.signature_used:
            raise Refusal("A signature item helps only once in an Act.")

    def run(self, play: Play) -> None:
        sheet = play.change(play.get(Sheet, self.character), signature_used=True)
        lose_stress(play, sheet, cause="a moment with their signature item")


def shift_stress(play: Play, sheet: Sheet, by: int) -> Sheet:
    sheet = play.get(Sheet, sheet.id)
    if not sheet.has_nerves or sheet.dead:
        return sheet
    return play.change(sheet, stress=min(max(sheet.stress + by, 0), MOST_STRESS))


def gain_stress(play: Play, sheet: Sheet, cause: str = "", amount: int = 1) -> None:
    if sheet.has_nerves and not sheet.dead:
        stress = shift_stress(play, sheet, amount).stress
        because = f", from {cause}" if cause else ""
        play.tell(f"{sheet.name}'s stress rises to {stress}{because}.", tone="stress")


def lose_stress(play: Play, sheet: Sheet, amount: int = 1, cause: str = "") -> None:
    stress = shift_stress(play, sheet, -amount).stress
    play.tell(f"{sheet.name}'s stress falls to {stress}{cause and f', from {cause}'}.", tone="good")


def require_relief(sheet: Sheet, *, overruled: bool = False) -> None:
    require_nerves(sheet)
    if sheet.stress == 0:
        raise Refusal(f"{sheet.name} has no stress.")
    if sheet.blocks_relief and not overruled:
        raise Refusal(f"{sheet.name} is {sheet.blocks_relief}, and cannot shed stress.")


def require_nerves(sheet: Sheet) -> None:
    if sheet.dead:
        raise NotAllowed(f"{sheet.name} is dead.")
    if not sheet.has_nerves:
        raise NotAllowed("Androids and the GM's characters have no stress, and never panic.")
