"""Announcing a skill roll, with the panic that it may bring, and rolling to oppose one."""

from rules.common.wording import title_of
from rules.engine import Play, Verdict
from rules.stress.dice.cards import outcome_of, tell_open_roll
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.dice.pools import shows_panic, sixes, skill_pool
from rules.stress.dice.story_points import final_roll, keep_open
from rules.stress.nerves import panic
from rules.stress.scene.party import set_stance
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Skill

RUINED = Verdict(text="The action fails", tone="harm")
PANIC = Verdict(text="Panic", tone="harm")


def announce(play: Play, roll: OpenRoll, how: str = "", note: str = "") -> bool:
    """Tell a skill roll, and roll panic if a stress die shows a 1. True if panic ruins it."""
    sheet = set_stance(play, play.get(Sheet, roll.character), resting=False)
    if not shows_panic(roll.dice):
        tell_open_roll(play, roll, how=how, note=note)
        return False
    panic_roll = panic.roll(play, sheet.id)
    is_ruined = panic_roll.row.ruins_action
    outcome = RUINED if is_ruined else outcome_of(roll.successes, roll.dice)
    tell_open_roll(play, roll, outcome, PANIC, how=how, note=note)
    panic.spread(play, panic_roll)
    return is_ruined


def oppose(play: Play, sheet: Sheet, skill: Skill, against: OpenRoll, title: str = "") -> OpenRoll:
    """Roll for the side that does not act, and so cannot push. Returns the actor's roll."""
    pool = skill_pool(play.world, sheet, skill)
    dice = pool.follow_up(play.dice)
    stakes = {"goal": "oppose", "answers": against.id, "waits": against.goal == "attack"}
    title = title or f"{title_of(skill)}, opposing"
    roll = final_roll(play, sheet, title, pool, dice, skill=skill, spent=sixes(dice), **stakes)
    if not announce(play, roll):
        against = play.change(against, cancelled=against.cancelled + sixes(dice))
        keep_open(play, roll)
    return against
