"""What follows from a change to a sheet, whether a blow, the clock or an edit made it."""

from rules.common.moments import caption
from rules.common.telling import tell_of
from rules.engine import Play, consequence
from rules.stress.nerves import panic
from rules.stress.nerves.stress_level import gain_stress
from rules.stress.scene.clock import Clock
from rules.stress.scene.party import set_stance, update
from rules.stress.sheet import Sheet
from rules.stress.stats.states import Stance

EXERTIONS = ("aiming", "overwatch", "cover", "prone", "grabbed")


@consequence
def follow(play: Play) -> None:
    """Apply the consequences of each change once.

    This is a step of upkeep. A rule calls it sooner if its next step depends on the result.
    """
    while changes := play.take_changes(Sheet):
        for was, sheet in changes:
            if was:
                sheet.require_human_limits(was)
            for step in (_death, _wounds, _androids, _rest):
                step(play, was or sheet, play.get(Sheet, sheet.id))


def _death(play: Play, was: Sheet, sheet: Sheet) -> None:
    if sheet.beast and sheet.health == 0 and not sheet.dead:
        update(play, sheet, dead=True)  # The next pass of `follow` announces the death.
    elif sheet.dead:
        update(play, sheet, health=0, panic=None, conditions=(), stance=Stance())
        if not was.dead:
            tell_of(play, sheet, "dies.", tone="harm", moment=caption("Death"))


def _wounds(play: Play, was: Sheet, sheet: Sheet) -> None:
    if sheet.damage > was.damage:
        set_stance(play, sheet, resting=False, asleep=False, aiming=False, overwatch=False)
    if sheet.is_broken and not was.is_broken:
        update(play, sheet, panic=None)
        tell_of(play, sheet, "is Broken.", tone="harm")
    if sheet.why_helpless:
        set_stance(play, sheet, aiming=False, overwatch=False)
    if sheet.health:
        update(
            play, sheet, conditions=tuple(each.but(collapsed=False) for each in sheet.conditions)
        )


def _androids(play: Play, was: Sheet, sheet: Sheet) -> None:
    if not sheet.has_nerves:
        update(play, sheet, panic=None)
    if sheet.android and not was.android:
        update(play, set_stance(play, sheet, asleep=False), conditions=())
    if sheet.android and was.secret_android and not was.android:
        tell_of(play, sheet, "is an android.", tone="harm")
        for friend in panic.onlookers(play.world, sheet):
            gain_stress(play, friend, "an unmasked android")


def _rest(play: Play, was: Sheet, sheet: Sheet) -> None:
    """Falling asleep starts a rest, and the end of a rest wakes the sleeper."""
    if sheet.stance.asleep and not was.stance.asleep:
        set_stance(play, sheet, resting=True)
    elif was.stance.resting and (not sheet.stance.resting or _is_disturbed(was, sheet)):
        # As time passes, the rolls that it calls for belong to the Turn that is ending.
        turn = play.before.the(Clock).turns
        update(play, set_stance(play, sheet, resting=False, asleep=False), rest_ended_in=turn)


def _is_disturbed(was: Sheet, sheet: Sheet) -> bool:
    exerted = any(getattr(sheet.stance, name) > getattr(was.stance, name) for name in EXERTIONS)
    injured = len(sheet.injuries) > len(was.injuries)
    return exerted or injured or len(sheet.engaged) > len(was.engaged)
