"""Throwing a skill pool, with the panic that its stress dice may bring."""

from rules.common.wording import title_of
from rules.dice.cup import Die
from rules.engine import Play, Reckoning, Verdict
from rules.stress.dice.cards import outcome_of, tell_roll
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.dice.pools import shows_panic, sixes, skill_pool
from rules.stress.dice.story_points import keep_open
from rules.stress.nerves import panic
from rules.stress.scene.party import adopt
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Skill


def reveal(
    play: Play,
    sheet: Sheet,
    title: str,
    dice: tuple[Die, ...],
    reckoning: Reckoning,
    *,
    cancelled: int = 0,
    note: str = "",
    slot: str | None = None,
) -> bool:
    """Tell a roll, and make at once the one panic roll it may call for. True if that ruins it."""
    adopt(play, sheet, resting=False)
    total = max(0, sixes(dice) - cancelled)
    verdicts = [outcome_of(total, dice)]
    fright = panic.roll(play, sheet.id) if shows_panic(dice) else None
    ruined = fright is not None and fright.row.ruins_action
    if fright:
        failure = [Verdict(text="The action fails", tone="harm")]
        verdicts = [*(failure if ruined else verdicts), Verdict(text="Panic", tone="harm")]
    tell_roll(play, sheet, title, dice, reckoning, *verdicts, total=total, note=note, slot=slot)
    if fright:
        panic.spread(play, fright)
    return ruined


def defend(play: Play, sheet: Sheet, skill: Skill, against: OpenRoll, title: str = "") -> OpenRoll:
    """Roll for the side that does not act, and so cannot push. Returns the actor's roll."""
    pool = skill_pool(play.world, sheet, skill)
    dice, card = pool.follow_up(play.dice), play.outside.new_id()
    title = title or f"{title_of(skill)}, opposing"
    if reveal(play, sheet, title, dice, pool.reckoning, slot=card):
        return against
    against = play.change(against, cancelled=against.cancelled + sixes(dice))
    keep_open(
        play,
        sheet,
        skill=skill,
        title=title,
        dice=dice,
        reckoning=pool.reckoning,
        card=card,
        goal="oppose",
        answers=against.id,
        spent=sixes(dice),
        waits=against.goal == "attack",
    )
    return against
