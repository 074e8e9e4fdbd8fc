"""Telling a character's roll to those who may know of it."""

from collections.abc import Sequence

from rules.common.characters.character import Character
from rules.common.zones.aliases import known_as
from rules.common.zones.witness import witnesses
from rules.dice.cup import Die
from rules.engine import Audience, Play, Reckoning, Roll, Verdict


def tell_roll(
    play: Play,
    character: Character,
    title: str,
    dice: tuple[Die, ...],
    *,
    total: int,
    verdicts: Sequence[Verdict],
    reckoning: Reckoning,
    note: str = "",
    slot: str | None = None,
    to: Audience | None = None,
) -> None:
    """The party rolls in the open. One of the GM's characters rolls for those who see it."""
    roll = Roll(
        title=title,
        roller=known_as(play.world, character),
        colour=character.colour,
        dice=dice,
        total=total,
        reckoning=reckoning,
        verdicts=tuple(verdicts),
        note=note,
    )
    outcome = " ".join(f"{verdict.text}." for verdict in verdicts)
    sentence = f"{roll.roller} rolls {title}. {outcome} {note}".strip()
    play.tell(sentence, to=to or witnesses(play, character), roll=roll, slot=slot)
