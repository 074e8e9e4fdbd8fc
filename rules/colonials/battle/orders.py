"""What every order to a unit has in common."""

from collections.abc import Callable, Sequence

from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.state import BOTH, Phase
from rules.colonials.battle.unit import Unit
from rules.common.sides.side import require_command
from rules.dice.cup import Die
from rules.engine import (
    Audience,
    Command,
    Entities,
    Moment,
    Play,
    Reckoning,
    Refusal,
    Roll,
    Verdict,
    View,
)

NO_RECKONING = Reckoning()


class Order(Command):
    unit: str

    def given(self, view: View, *phases: Phase) -> tuple[Battlefield, Unit]:
        """Refuse unless this seat can give this unit orders now."""
        field, unit = self.read(view)
        require_command(view, unit.side)
        field.battle.require_phase(unit.side, *phases)
        if unit.side in field.battle.ready:
            raise Refusal("Your side has finished deploying.")
        if unit.lost:
            raise Refusal(f"{unit.name} is out of the battle.")
        if unit.wounded:
            raise Refusal(f"{unit.name} is wounded, and cannot act.")
        return field, unit

    def read(self, entities: Entities) -> tuple[Battlefield, Unit]:
        return field_of(entities), entities.get(Unit, self.unit)


def objection(rule: Callable[..., object], *args: object) -> str:
    """Call a rule, and return its refusal's message, or "" if it does not refuse."""
    try:
        rule(*args)
    except Refusal as refusal:
        return str(refusal)
    return ""


def read_against(die: Die, needed: int) -> Die:
    return die.read_as("hit" if die.face >= needed else "plain")


def chance_of(needed: int) -> float:
    """The chance that one die shows `needed` or more."""
    return min(6, max(0, 7 - needed)) / 6


def tell_card(
    play: Play,
    unit: Unit,
    title: str,
    dice: Sequence[Die],
    verdict: Verdict,
    *,
    reckoning: Reckoning = NO_RECKONING,
    note: str = "",
    moment: Moment | None = None,
    sound: str | None = None,
) -> None:
    """Log a roll's card. Its total counts only the first group of dice, such as those to hit."""
    roll = Roll(
        title=title,
        roller=unit.name,
        colour=f"side-{unit.side}",
        dice=tuple(dice),
        total=sum(die.face for die in dice if die.label == dice[0].label),
        reckoning=reckoning,
        verdicts=(verdict,),
        note=note,
    )
    concerns = Audience(sides=BOTH if verdict.tone == "harm" else (unit.side,))
    play.tell(
        f"{unit.name}, {title}: {verdict.text}. {note}".strip(),
        roll=roll,
        concerns=concerns,
        moment=moment,
        sound=sound,
    )
