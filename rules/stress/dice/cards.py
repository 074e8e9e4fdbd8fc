"""Telling a roll, and reading its sixes out."""

from collections.abc import Sequence

from rules.common import telling
from rules.common.wording import counted
from rules.dice.cup import Die
from rules.engine import ALL_SEEING, Play, Reckoning, Roll, Verdict
from rules.stress.dice.open_roll import Goal
from rules.stress.dice.pools import sixes
from rules.stress.scene.party import bring_into_play
from rules.stress.sheet import Sheet


def tell_roll(
    play: Play,
    sheet: Sheet,
    title: str,
    dice: tuple[Die, ...],
    reckoning: Reckoning,
    *verdicts: Verdict,
    total: int | None = None,
    note: str = "",
    slot: str | None = None,
    secret: bool = False,
) -> None:
    """Unless told otherwise, the total is the sixes and the verdict is what they come to."""
    total = sixes(dice) if total is None else total
    if not secret:
        bring_into_play(play, sheet)
    verdicts = verdicts or (outcome_of(total, dice),)
    roll = Roll(
        title=title, dice=dice, total=total, reckoning=reckoning, verdicts=verdicts, note=note
    )
    telling.tell_roll(play, sheet, roll, slot=slot, to=ALL_SEEING if secret else None)


def outcome_of(successes: int, dice: Sequence[Die], goal: Goal | None = None) -> Verdict:
    if goal == "soak":
        return Verdict(text=f"Stops {successes} damage", tone="good" if successes else "plain")
    if goal == "survive":
        return (
            Verdict(text="Holds on", tone="good")
            if successes
            else Verdict(text="Fails", tone="harm")
        )
    if successes == 0:
        failure = "Beaten" if sixes(dice) else "No sixes"
        return Verdict(text=failure if dice else "No dice, so it fails")
    stunts = f", {counted(successes - 1, 'stunt')}" if successes > 1 else ""
    return Verdict(text=f"Success{stunts}", tone="good")
