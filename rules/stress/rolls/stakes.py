"""What comes of a roll. Successes take effect as they are won, and a failure when it stands."""

from rules.boards.zones.paths import range_between
from rules.common.zones.token import token_of
from rules.engine.events import ALL_SEEING
from rules.engine.play import Play
from rules.stress.clock.conditions import give_in
from rules.stress.contacts import tell_of
from rules.stress.fight import blows, harm
from rules.stress.nerves import panic
from rules.stress.nerves.strain import adopt, gain_stress
from rules.stress.rolls.cards import tell_roll
from rules.stress.rolls.open_roll import OpenRoll, why_no_push
from rules.stress.rolls.pools import sixes, skill_pool
from rules.stress.sheet import Sheet


def land(play: Play, id: str) -> None:
    """Let a roll's new successes take effect, and close it if nothing is left to decide."""
    roll = play.get(OpenRoll, id)
    if roll.goal is None:
        return
    if roll.goal == "attack":
        blows.land(play, roll)
    elif roll.successes > roll.spent:
        _succeed(play, play.change(roll, spent=roll.successes), roll.successes - roll.spent)
    if (still := play.world.find(OpenRoll, id)) and not _is_worth_keeping(play, still):
        close(play, still)


def close(play: Play, roll: OpenRoll) -> None:
    if roll.goal == "attack":
        blows.spend_stunts(play, roll, "damage", roll.unspent_stunts)
    elif roll.goal and roll.spent == 0:
        _fail(play, roll)
    if play.world.find(OpenRoll, roll.id):
        play.remove(roll)


def close_rolls_of(play: Play, sheet: Sheet) -> None:
    for roll in play.world.all(OpenRoll):
        if roll.character == sheet.id:
            close(play, roll)


def _is_worth_keeping(play: Play, roll: OpenRoll) -> bool:
    sheet = play.get(Sheet, roll.character)
    if roll.unspent_stunts or (roll.blow and roll.blow.stage == "contested"):
        return not sheet.beast
    can_improve = not why_no_push(play.world, roll) or (sheet.story_points and not roll.spoiled)
    more_helps = roll.spent == 0 or roll.goal in ("attack", "first_aid")
    return bool(can_improve and more_helps)


def _succeed(play: Play, roll: OpenRoll, gained: int) -> None:
    sheet, target = play.get(Sheet, roll.character), play.world.find(Sheet, roll.target)
    match roll.goal:
        case "first_aid" if target:
            harm.heal(play, target, gained)
        case "save_life" if target and not target.dead:
            play.change(target, injuries=[each.but(limit=None) for each in target.injuries])
            tell_of(play, target, "will live.", tone="good")
        case "calm" if target and target.panic:
            panic.end(play, target)
        case "break_free":
            tell_of(play, adopt(play, sheet, grabbed=False), "breaks free.", tone="good")
        case "analyse":
            tell_of(play, sheet, "may ask the GM one question for each six.", tone="good")
        case "sneak":
            _listen_for(play, sheet, roll.successes)


def _fail(play: Play, roll: OpenRoll) -> None:
    sheet = play.get(Sheet, roll.character)
    match roll.goal:
        case "endure" if roll.hardship:
            give_in(play, sheet, roll.hardship)
        case "keep_footing":
            tell_of(play, adopt(play, sheet, prone=True), "trips and falls.", tone="harm")
        case "analyse":
            for friend in panic.friends_near(play.world, sheet):
                gain_stress(play, friend, "a failed analysis")
        case "sneak":
            _listen_for(play, sheet, 0)


def _listen_for(play: Play, sneak: Sheet, successes: int) -> None:
    """Whatever is near opposes with Observation. Only the GM learns of it, or of the result."""
    own = token_of(play.world, sneak.id)
    for other in play.world.all(Sheet):
        token = token_of(play.world, other.id)
        is_listening = other.npc != sneak.npc and not (other.why_helpless or other.in_reserve)
        if not (is_listening and own and token):
            continue
        if range_between(play.world, own.zone, token.zone) in (0, 1):
            pool = skill_pool(play.world, other, "observation")
            dice = pool.follow_up(play.dice)
            tell_roll(play, other, "Observation", dice, pool.reckoning, secret=True)
            notices = "does not notice" if successes > sixes(dice) else "notices"
            play.tell(f"{other.name} {notices} {sneak.name}.", to=ALL_SEEING)
