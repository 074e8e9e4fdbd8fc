"""Telling a character's roll to those who may know of it."""

from collections.abc import Sequence

from rules.common.zones.token import token_of
from rules.dice.cup import Die
from rules.engine.events import ALL_SEEING, EVERYONE, Roll, Verdict
from rules.engine.play import Play
from rules.engine.reckoning import Reckoning
from rules.stress.pools import Pool, sixes
from rules.stress.sheet import Sheet


def tell_roll(
    play: Play,
    sheet: Sheet,
    title: str,
    dice: tuple[Die, ...],
    *,
    total: int,
    verdicts: Sequence[Verdict],
    reckoning: Reckoning,
    note: str = "",
    slot: str | None = None,
) -> None:
    """The party rolls in the open. One of the GM's characters rolls for those who see it."""
    audience = EVERYONE
    if sheet.npc:
        token = token_of(play.world, sheet.id)
        audience = play.those_who_see(token) if token else ALL_SEEING
    roll = Roll(
        title=title,
        roller=sheet.name,
        colour=sheet.colour,
        dice=dice,
        total=total,
        reckoning=reckoning,
        verdicts=tuple(verdicts),
        note=note,
    )
    outcome = " ".join(f"{verdict.text}." for verdict in verdicts)
    sentence = f"{sheet.name} rolls {title}. {outcome} {note}".strip()
    play.tell(sentence, to=audience, roll=roll, slot=slot)


def tell_pool(play: Play, sheet: Sheet, title: str, dice: tuple[Die, ...], pool: Pool) -> None:
    verdicts = [outcome_of(dice)]
    tell_roll(
        play, sheet, title, dice, total=sixes(dice), verdicts=verdicts, reckoning=pool.reckoning
    )


def outcome_of(dice: tuple[Die, ...]) -> Verdict:
    count = sixes(dice)
    if count == 0:
        return Verdict(text="No sixes" if dice else "No dice, so it fails")
    stunts = f", {counted(count - 1, 'stunt')}" if count > 1 else ""
    return Verdict(text=f"Success{stunts}", tone="good")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
