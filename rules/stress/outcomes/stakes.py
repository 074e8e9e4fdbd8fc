"""What comes of a roll. Successes apply at once, and a failure only when the roll closes."""

from collections.abc import Iterable
from dataclasses import replace

from rules.boards.zones.paths import range_between
from rules.common.telling import tell_of
from rules.common.zones.token import Token
from rules.engine import ALL_SEEING, Play
from rules.stress.dice.cards import roll_in_secret, tell_open_roll
from rules.stress.dice.open_roll import Goal, OpenRoll, has_story_point, why_no_push
from rules.stress.dice.story_points import ask_for_point, is_in_danger
from rules.stress.harm import wounds
from rules.stress.harm.conditions import fail_to_endure
from rules.stress.nerves import panic
from rules.stress.nerves.stress_level import gain_stress
from rules.stress.outcomes import blows
from rules.stress.outcomes.effects import recording_effects
from rules.stress.outcomes.one_chance import record_try
from rules.stress.scene.party import in_play, set_stance
from rules.stress.sheet import Sheet

EACH_SIX_COUNTS = ("attack", "first_aid", "analyse", "oppose", "soak")


def take_effect(play: Play, id: str) -> None:
    """Let a roll's new successes take effect, and close it if nothing is left to decide."""
    roll = play.get(OpenRoll, id)
    if roll.goal is None:
        return
    record_try(play, roll)
    if roll.goal == "attack":
        blows.land(play, roll)
    elif roll.goal in ("oppose", "soak"):
        _counter(play, play.change(roll, spent=roll.successes), roll.successes - roll.spent)
    elif roll.successes > roll.spent:
        with recording_effects(play, roll):
            _succeed(play, play.change(roll, spent=roll.successes), roll.successes - roll.spent)
    if still := play.world.find(OpenRoll, id):
        stays = ask_for_point(play, still) if still.waits else _is_still_open(play, still)
        if not stays:
            close(play, still)


def close(play: Play, roll: OpenRoll) -> None:
    if roll.goal == "attack":
        blows.close(play, roll)
        return
    play.remove(roll)
    if roll.spent == 0 and not play.get(Sheet, roll.character).dead:
        _fail(play, roll)
    if roll.waits and roll.answers:
        take_effect(play, roll.answers)


def close_each(play: Play, rolls: Iterable[OpenRoll]) -> None:
    """Close rolls one by one. Each is looked up again, since closing one may change the next."""
    for id in [roll.id for roll in rolls]:
        if roll := play.world.find(OpenRoll, id):
            close(play, roll)


def close_rolls(play: Play) -> None:
    """Close every roll but those whose players are being asked for a story point."""
    close_each(play, (roll for roll in play.world.all(OpenRoll) if not roll.waits))


def close_rolls_of(play: Play, sheet: Sheet, goal: Goal | None = None) -> None:
    own = (roll for roll in play.world.all(OpenRoll) if roll.character == sheet.id)
    close_each(play, (roll for roll in own if not roll.waits and goal in (None, roll.goal)))


def retell(play: Play, roll: OpenRoll, how: str, note: str = "") -> None:
    dice = tuple(replace(die, kept=True) for die in roll.dice)
    roll = play.change(roll, dice=dice, card=play.outside.new_id())
    tell_open_roll(play, roll, how=how, note=note)


def _is_still_open(play: Play, roll: OpenRoll) -> bool:
    sheet = play.get(Sheet, roll.character)
    if blows.is_contested(play.world, roll):
        return True
    if roll.unspent_stunts:
        return not sheet.beast
    has_point = has_story_point(sheet) and not roll.spoiled
    can_improve = has_point or not why_no_push(play.world, roll)
    return can_improve and (roll.spent == 0 or roll.goal in EACH_SIX_COUNTS)


def _counter(play: Play, roll: OpenRoll, gained: int) -> None:
    """Each six cancels one of the other roll's, or on armor, stops one damage."""
    other = play.world.find(OpenRoll, roll.answers)
    if other is None or not gained:
        return
    if other.blow and roll.goal == "soak":
        play.change(other, blow=other.blow.but(soak=other.blow.soak + gained))
        return
    other = play.change(other, cancelled=other.cancelled + gained)
    if other.goal != "attack":
        retell(play, other, "opposed", f"The other side cancels {other.cancelled}.")
    elif not other.successes:
        tell_of(play, play.get(Sheet, roll.character), "turns the blow aside.", tone="good")


def _succeed(play: Play, roll: OpenRoll, gained: int) -> None:
    sheet, target = play.get(Sheet, roll.character), play.world.find(Sheet, roll.target)
    match roll.goal:
        case "first_aid" if target:
            wounds.heal(play, target, gained)
        case "save_life" if target and not target.dead:
            play.change(target, injuries=[each.but(limit=None) for each in target.injuries])
            tell_of(play, target, "will live.", tone="good")
        case "calm" if target and target.panic:
            panic.end(play, target)
        case "break_free":
            tell_of(play, set_stance(play, sheet, grabbed=False), "breaks free.", tone="good")
        case "analyse":
            tell_of(play, sheet, "may ask the GM one question for each six.", tone="good")
        case "sneak":
            _roll_to_notice(play, sheet, roll.successes)


def _fail(play: Play, roll: OpenRoll) -> None:
    sheet = play.get(Sheet, roll.character)
    match roll.goal:
        case "endure" if roll.hardship:
            fail_to_endure(play, sheet, roll.hardship)
        case "keep_footing":
            tell_of(play, set_stance(play, sheet, prone=True), "trips and falls.", tone="harm")
        case "survive" if is_in_danger(sheet, roll):
            wounds.die(play, sheet)
        case "survive":
            tell_of(play, sheet, "is out of danger just in time.", tone="good")
        case "analyse" if not sheet.npc:
            for each in in_play(play.world):
                gain_stress(play, each, "a failed analysis")
        case "sneak":
            _roll_to_notice(play, sheet, 0)


def _roll_to_notice(play: Play, sneak: Sheet, successes: int) -> None:
    """Whatever is near opposes with Observation. Only the GM learns of it, or of the result."""
    own = Token.of(play.world, sneak.id)
    for other in play.world.all(Sheet):
        token = Token.of(play.world, other.id)
        is_listening = other.npc != sneak.npc and not (other.why_helpless or other.in_reserve)
        if not (is_listening and own and token):
            continue
        if range_between(play.world, own.zone, token.zone) in (0, 1):
            heard = roll_in_secret(play, other, "observation", "Observation")
            notices = "does not notice" if successes > heard else "notices"
            play.tell(f"{other.name} {notices} {sneak.name}.", to=ALL_SEEING)
