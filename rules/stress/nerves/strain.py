"""Stress going up and down, other than by a roll."""

from typing import Literal

from rules.common.characters.character import controlled
from rules.engine import Command, Line, NotAllowed, Play, Refusal, View
from rules.stress.clock.clock import Clock
from rules.stress.contacts import tell_of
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


class UseSignatureItem(Command):
    """Once an Act, spend a moment with a signature item to lose one stress."""

    type: Literal["use_signature_item"] = "use_signature_item"
    character: str

    def check(self, view: View) -> None:
        sheet = able(view, self.character)
        if not sheet.signature_item:
            raise NotAllowed(f"{sheet.name} has no signature item.")
        require_relief(sheet)
        if sheet.signature_used:
            raise Refusal("A signature item helps only once in an Act.")

    def run(self, play: Play) -> None:
        sheet = play.change(play.get(Sheet, self.character), signature_used=True)
        lose_stress(play, sheet, cause="a moment with their signature item")


class Rest(Command):
    """Settle down somewhere that seems safe, or get up. Each full Turn of rest helps.

    A skill or panic roll, a move, a wound or a fight ends it, and that Turn no longer counts.
    """

    type: Literal["rest"] = "rest"
    character: str
    resting: bool = True

    def check(self, view: View) -> None:
        sheet = controlled(view, Sheet, self.character)
        if sheet.beast or sheet.dead:
            raise NotAllowed(f"{sheet.name} does not rest.")
        if sheet.stance.resting == self.resting:
            raise Refusal(f"{sheet.name} is {'already' if self.resting else 'not'} resting.")

    def run(self, play: Play) -> None:
        sheet = adopt(play, play.get(Sheet, self.character), resting=self.resting)
        tell_of(play, sheet, "settles down to rest." if self.resting else "stops resting.")
        if self.resting and sheet.rest_ended_in == play.world.the(Clock).turns:
            news = f"{sheet.name}'s rest was interrupted, so this Turn does not count."
            play.tell(news, to=sheet.audience)


def able(view: View, character: str) -> Sheet:
    """A character that this seat may act for, and that can act."""
    sheet = controlled(view, Sheet, character)
    if sheet.why_helpless:
        raise Refusal(f"{sheet.name} {sheet.why_helpless}.")
    return sheet


def adopt(play: Play, sheet: Sheet, **stance: object) -> Sheet:
    sheet = play.get(Sheet, sheet.id)
    changed = sheet.stance.but(**stance)
    return sheet if changed == sheet.stance else play.change(sheet, stance=changed)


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
    if not sheet.has_nerves or sheet.dead:
        raise NotAllowed("Androids and the GM's characters have no stress, and never panic.")
