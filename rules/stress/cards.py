"""Reading a pool's sixes out."""

from rules.common.cards import tell_roll
from rules.common.wording import counted
from rules.dice.cup import Die
from rules.engine.events import Verdict
from rules.engine.play import Play
from rules.stress.pools import Pool, sixes
from rules.stress.sheet import Sheet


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
