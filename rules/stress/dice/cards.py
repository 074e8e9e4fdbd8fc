"""Telling a roll in the log, with its verdict."""

from collections.abc import Sequence

from rules.common import telling
from rules.common.wording import counted
from rules.dice.cup import Die
from rules.engine import ALL_SEEING, Play, Reckoning, Roll, Verdict
from rules.stress.dice.open_roll import Goal, OpenRoll
from rules.stress.dice.pools import sixes, skill_pool
from rules.stress.scene.party import bring_into_play
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Skill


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
    sound: str | None = None,
    spreads: bool = False,
) -> None:
    """Unless told otherwise, the total is the sixes and the verdict is what they come to."""
    total = sixes(dice) if total is None else total
    if not secret:
        bring_into_play(play, sheet)
    verdicts = verdicts or (outcome_of(total, dice),)
    roll = Roll(
        title=title,
        dice=dice,
        total=total,
        reckoning=reckoning,
        verdicts=verdicts,
        note=note,
        spreads=spreads,
    )
    telling.tell_roll(play, sheet, roll, slot=slot, to=ALL_SEEING if secret else None, sound=sound)


def tell_open_roll(
    play: Play, roll: OpenRoll, *verdicts: Verdict, how: str = "", note: str = ""
) -> None:
    """Tell a roll on the card that offers whatever can still be done about it."""
    verdicts = verdicts or (outcome_of(roll.successes, roll.dice, roll.goal),)
    if _threatens_the_party(play, roll):
        verdicts = tuple(
            each.but(tone="harm") if each.tone == "good" else each for each in verdicts
        )
    tell_roll(
        play,
        play.get(Sheet, roll.character),
        f"{roll.title}, {how}" if how else roll.title,
        roll.dice,
        roll.reckoning,
        *verdicts,
        total=roll.successes,
        note=note,
        slot=roll.card,
        sound="shot" if roll.blow and roll.blow.gun and not how else None,
    )


def _threatens_the_party(play: Play, roll: OpenRoll) -> bool:
    target = play.world.find(Sheet, roll.target) if roll.goal == "attack" else None
    return target is not None and not target.npc and play.get(Sheet, roll.character).npc


def roll_in_secret(play: Play, sheet: Sheet, skill: Skill, title: str) -> int:
    """Roll a skill for the GM alone to see. Returns the sixes."""
    pool = skill_pool(play.world, sheet, skill)
    dice = pool.follow_up(play.dice)
    tell_roll(play, sheet, title, dice, pool.reckoning, secret=True)
    return sixes(dice)


def outcome_of(successes: int, dice: Sequence[Die], goal: Goal | None = None) -> Verdict:
    if goal == "soak":
        return Verdict(text=f"Stops {successes} damage", tone="good" if successes else "plain")
    if goal == "survive" and successes:
        return Verdict(text="Holds on", tone="good")
    if goal == "survive":
        return Verdict(text="Fails", tone="harm")
    if successes == 0:
        failure = "Beaten" if sixes(dice) else "No sixes"
        return Verdict(text=failure if dice else "No dice, so it fails")
    stunts = f", {counted(successes - 1, 'stunt')}" if successes > 1 else ""
    return Verdict(text=f"Success{stunts}", tone="good")
