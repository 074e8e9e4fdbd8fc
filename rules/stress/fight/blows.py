"""An attack that has been rolled: the block, the armor, the damage and the stunts."""

import math
from typing import Annotated, Literal

from rules.common.characters.character import controlled
from rules.engine.command import Command
from rules.engine.entity import Ref
from rules.engine.events import Verdict
from rules.engine.offers import Choice
from rules.engine.play import Play
from rules.engine.prompts import Prompt
from rules.engine.reckoning import Reckoning
from rules.engine.refusals import Refusal
from rules.engine.values import Id
from rules.engine.view import View
from rules.stress.contacts import tell_of
from rules.stress.fight import harm, spending
from rules.stress.fight.combatant import combatant_of
from rules.stress.nerves import panic
from rules.stress.nerves.strain import adopt, gain_stress
from rules.stress.rolls.cards import tell_roll
from rules.stress.rolls.open_roll import Blow, OpenRoll
from rules.stress.rolls.pools import Pool, sixes
from rules.stress.rolls.throws import defend
from rules.stress.sheet import Sheet
from rules.stress.tables.injuries import InjuryTable

Stunt = Literal["damage", "pin", "disarm", "knock_down", "swap_cards"]

BLOCKING = "A block is a fast action, and each six on Close Combat cancels one."


class BlockPrompt(Prompt):
    topic = "block"

    character: Annotated[Id, Ref("character")]
    attacker: Annotated[Id, Ref("character")]
    roll: Annotated[Id | None, Ref("roll")] = None
    blow: Blow
    successes: int

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        defender, attacker = play.get(Sheet, self.character), play.get(Sheet, self.attacker)
        blocked = 0
        if answer == ("block",):
            spending.spend(play, defender, "fast")
            blocked = defend(play, defender, "close_combat", "Block")
        roll = play.world.find(OpenRoll, self.roll)
        left = (roll.successes if roll else self.successes) - blocked
        if left <= 0:
            tell_of(play, defender, "turns the blow aside.", tone="good")
        if roll:
            unblocked = self.blow.but(stage="unblocked")
            land(play, play.change(roll, cancelled=roll.cancelled + blocked, blow=unblocked))
        elif left > 0:
            strike(play, attacker, defender, self.blow.but(damage=_with_stunts(self.blow, left)))

    def dismiss(self, play: Play) -> None:
        self.resume(play, ())


class SpendStunt(Command):
    """Spend one of an attack's extra sixes. Those that are left go to damage when it closes."""

    type: Literal["spend_stunt"] = "spend_stunt"
    roll: str
    on: Stunt = "damage"

    def check(self, view: View) -> None:
        roll = view.get(OpenRoll, self.roll)
        controlled(view, Sheet, roll.character)
        if roll.stunts == 0:
            raise Refusal("This roll has no stunt to spend.")
        if self.on == "swap_cards" and not combatant_of(view, roll.character):
            raise Refusal("No cards have been drawn.")

    def run(self, play: Play) -> None:
        spend_stunts(play, play.get(OpenRoll, self.roll), self.on, 1)


def land(play: Play, roll: OpenRoll) -> None:
    """The weapon's own damage lands as soon as an attack has a success that nobody blocks."""
    attacker, target = play.get(Sheet, roll.character), play.world.find(Sheet, roll.target)
    blow = roll.blow
    if not (target and blow and roll.successes) or blow.stage in ("contested", "landed"):
        return
    if blow.stage == "thrown" and blow.gun is None and _can_block(play, target):
        play.change(roll, blow=blow.but(stage="contested"))
        play.create(
            BlockPrompt,
            question=f"A blow comes at {target.name}, with {_sixes(roll.successes)}. {BLOCKING}",
            choices=(Choice(value="block", label="Block"), Choice(value="no", label="Take it")),
            seat=target.seat,
            character=target.id,
            attacker=attacker.id,
            roll=roll.id,
            blow=blow,
            successes=roll.successes,
        )
    elif attacker.beast:
        play.change(roll, spent=roll.successes, blow=blow.but(stage="landed"))
        strike(play, attacker, target, blow.but(damage=_with_stunts(blow, roll.successes)))
    else:
        play.change(roll, spent=1, blow=strike(play, attacker, target, blow))


def strike(play: Play, attacker: Sheet, target: Sheet, blow: Blow) -> Blow:
    soak = _roll_armor(play, target, blow) if blow.damage else 0
    blow = _deal(play, attacker, target, blow.but(stage="landed", soak=soak), blow.damage)
    riders, target = blow.riders, play.get(Sheet, target.id)
    if target.dead:
        return blow
    if riders.grab:
        tell_of(play, adopt(play, target, grabbed=True), "is held fast.", tone="harm")
    if riders.topples:
        _knock_down(play, target)
    if riders.stress:
        gain_stress(play, target, "the attack", riders.stress)
    injury = play.world.the(InjuryTable).find(riders.injury)
    if injury and blow.wounded and target.health:
        harm.injure(play, target, injury)
    elif riders.panic:
        panic.frighten(play, [target], "the attack")
    return blow


def spend_stunts(play: Play, roll: OpenRoll, stunt: Stunt, count: int) -> None:
    attacker, target = play.get(Sheet, roll.character), play.world.find(Sheet, roll.target)
    if not (count and target and roll.blow):
        return
    play.change(roll, spent=roll.spent + count)
    match stunt:
        case "damage":
            play.change(roll, blow=_deal(play, attacker, target, roll.blow, count))
        case "pin":
            tell_of(play, target, "is pinned down.", tone="harm")
            panic.frighten(play, [target], "being pinned down")
            if not target.has_nerves:
                spending.stall(play, target)
        case "disarm":
            _disarm(play, target)
        case "knock_down":
            _knock_down(play, target)
        case "swap_cards":
            spending.swap_cards(play, attacker, target)


def _deal(play: Play, attacker: Sheet, target: Sheet, blow: Blow, damage: int) -> Blow:
    through = max(0, damage - blow.soak)
    if damage and not through:
        tell_of(play, target, "'s armor holds.")
    harm.hurt(play, target, through, again=blow.wounded)
    attacker = play.get(Sheet, attacker.id)
    if attacker.panic and attacker.panic.frenzied and play.get(Sheet, target.id).health == 0:
        panic.end(play, attacker)
    return blow.but(soak=max(0, blow.soak - damage), wounded=blow.wounded or through > 0)


def _roll_armor(play: Play, target: Sheet, blow: Blow) -> int:
    """Each six stops one damage. Piercing halves armor, and cover counts against guns."""
    armor = target.protection
    dice = Reckoning().plus(armor, "Armor")
    dice = dice.plus(math.ceil(armor / 2) - armor if blow.piercing else 0, "piercing")
    pool = Pool(dice.plus(target.stance.cover if blow.gun else 0, "cover"))
    if pool.base == 0:
        return 0
    rolled = pool.follow_up(play.dice)
    verdict = Verdict(
        text=f"Stops {sixes(rolled)} damage", tone="good" if sixes(rolled) else "plain"
    )
    tell_roll(play, target, "Armor", rolled, pool.reckoning, verdict)
    return sixes(rolled)


def _can_block(play: Play, target: Sheet) -> bool:
    if target.beast or target.why_helpless:
        return False
    return not spending.overspent(combatant_of(play.world, target.id), "fast")


def _disarm(play: Play, target: Sheet) -> None:
    weapon = next((item for item in target.gear if item.in_hand and item.damage), None)
    if weapon:
        play.put(target.with_item(weapon.but(in_hand=False, dropped=True)))
    tell_of(play, target, f"drops {weapon.name}." if weapon else "holds no weapon to drop.")


def _knock_down(play: Play, target: Sheet) -> None:
    tell_of(play, adopt(play, target, prone=True), "is knocked down.", tone="harm")


def _with_stunts(blow: Blow, successes: int) -> int:
    """An attack that does no damage of its own gets none from stunts."""
    return blow.damage and blow.damage + successes - 1


def _sixes(count: int) -> str:
    return "1 six" if count == 1 else f"{count} sixes"
