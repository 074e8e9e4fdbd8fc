"""An attack that has been rolled: the block, the armor, the damage and the stunts."""

import math
from typing import Annotated, ClassVar, Literal

from rules.common.characters.character import controlled
from rules.common.prompts import CharacterPrompt
from rules.common.telling import tell_of
from rules.common.wording import counted
from rules.dice.cup import Die
from rules.engine import (
    Choice,
    Command,
    Id,
    NotAllowed,
    Play,
    Prompt,
    Reckoning,
    Ref,
    Refusal,
    View,
    World,
    open_prompts,
)
from rules.stress.dice.cards import tell_open_roll
from rules.stress.dice.open_roll import Blow, OpenRoll
from rules.stress.dice.pools import Pool, sixes
from rules.stress.dice.story_points import ask_for_point, final_roll, keep_open
from rules.stress.harm import wounds
from rules.stress.nerves import panic
from rules.stress.nerves.stress_level import gain_stress
from rules.stress.outcomes.announcing import oppose
from rules.stress.outcomes.effects import recording_effects
from rules.stress.scene import budget
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.party import set_stance
from rules.stress.sheet import Sheet
from rules.stress.tables.injuries import InjuryTable

Stunt = Literal["damage", "pin", "disarm", "knock_down", "swap_cards"]

BLOCKING = "A block is a fast action, and each six on Close Combat cancels one."


class BlockPrompt(CharacterPrompt):
    topic = "block"
    shown: ClassVar[tuple[str, ...]] = (*Prompt.shown, "character")

    attacker: Annotated[Id, Ref("character")]
    roll: Annotated[Id | None, Ref("roll")] = None
    blow: Blow
    successes: int

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        defender = play.get(Sheet, self.character)
        roll = play.change(self._attack(play), blow=self.blow.but(stage="unblocked"))
        if answer == ("block",):
            budget.spend(play, defender, "fast")
            roll = oppose(play, defender, "close_combat", roll, "Block")
            if not roll.successes:
                tell_of(play, defender, "turns the blow aside.", tone="good")
        land(play, roll)

    def dismiss(self, play: Play) -> None:
        self.resume(play, ())

    def is_needed(self, world: World) -> bool:
        roll = world.find(OpenRoll, self.roll)
        hits = roll.successes if roll else self.successes
        return hits > 0 and _can_block(world, world.get(Sheet, self.character))

    def withdraw(self, play: Play) -> None:
        land(play, self._attack(play))

    def _attack(self, play: Play) -> OpenRoll:
        """The attack's roll, made afresh if an older campaign stored the question without it."""
        roll = play.world.find(OpenRoll, self.roll)
        return roll or _sure_hit(play, self.attacker, self.character, self.blow, self.successes)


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
        if self.on == "pin" and roll.skill != "ranged_combat":
            raise NotAllowed("Only a ranged attack can pin.")
        if self.on == "swap_cards" and not Combatant.of(view, roll.character):
            raise Refusal("No cards have been drawn.")

    def run(self, play: Play) -> None:
        spend_stunts(play, play.get(OpenRoll, self.roll), self.on, 1)


def land(play: Play, roll: OpenRoll) -> None:
    """Take an attack as far as it can go: to the block, to the armor, and then to damage."""
    target = play.world.find(Sheet, roll.target)
    if not is_contested(play.world, roll) and target and not target.dead and roll.successes:
        _advance(play, roll, target)
    roll = play.get(OpenRoll, roll.id)
    if is_contested(play.world, roll):
        _update_questions(play, roll)
    elif roll.stands:
        close(play, roll)


def close(play: Play, roll: OpenRoll) -> None:
    """The stunts that are left go to damage, as soon as the target's defence is settled."""
    if is_contested(play.world, roll):
        play.change(roll, stands=True)
        return
    if roll.blow and roll.blow.damage:
        spend_stunts(play, roll, "damage", roll.unspent_stunts)
    play.remove(roll)


def strike(play: Play, attacker: Sheet, target: Sheet, blow: Blow) -> None:
    """An attack that takes no roll, and that cannot be blocked."""
    land(play, _sure_hit(play, attacker.id, target.id, blow.but(stage="unblocked"), 1))


def is_contested(world: World, roll: OpenRoll) -> bool:
    """Whether its target has yet to decide on a block, or on a story point."""
    return bool(_defences(world, roll) or open_prompts(world, BlockPrompt, roll=roll.id))


def go_unblocked(play: Play, **which: object) -> None:
    """Let blows land whose targets have not said whether they block."""
    for block in open_prompts(play.world, BlockPrompt, **which):
        if play.world.find(Prompt, block.id):  # An earlier blow may have withdrawn it.
            play.remove(block)
            block.dismiss(play)


def _defences(world: World, roll: OpenRoll) -> list[OpenRoll]:
    return [each for each in world.all(OpenRoll) if each.answers == roll.id and each.waits]


def _sure_hit(play: Play, attacker: str, target: str, blow: Blow, successes: int) -> OpenRoll:
    return play.create(
        OpenRoll,
        character=attacker,
        title="Attack",
        dice=(Die(6, 6),) * successes,
        reckoning=Reckoning(),
        card=play.outside.new_id(),
        goal="attack",
        target=target,
        blow=blow,
        stands=True,
    )


def _advance(play: Play, roll: OpenRoll, target: Sheet) -> None:
    attacker, blow = play.get(Sheet, roll.character), roll.blow
    if blow is None or blow.stage == "landed":
        return
    if blow.stage == "armored":
        # A creature's stunts land with the blow. Anyone else chooses what to do with theirs.
        spent = roll.successes if attacker.beast else 1
        with recording_effects(play, roll):
            landed = _hit(play, attacker, target, blow, blow.damage_at(spent))
            play.change(roll, spent=spent, blow=landed)
    elif blow.stage != "unblocked" and blow.gun is None and _can_block(play.world, target):
        play.change(roll, blow=blow.but(stage="contested"))
        play.create(
            BlockPrompt,
            question=_block_question(target, roll),
            choices=(Choice(value="block", label="Block"), Choice(value="no", label="Take it")),
            seat=target.seat,
            character=target.id,
            attacker=attacker.id,
            roll=roll.id,
            blow=blow,
            successes=roll.successes,
        )
    else:
        blow = blow.but(stage="armored")
        if not _roll_armor(play, target, play.change(roll, blow=blow), blow):
            _advance(play, play.get(OpenRoll, roll.id), target)


def _update_questions(play: Play, roll: OpenRoll) -> None:
    for prompt in open_prompts(play.world, BlockPrompt, roll=roll.id):
        question = _block_question(play.get(Sheet, prompt.character), roll)
        play.change(prompt, question=question, successes=roll.successes)
    for defence in _defences(play.world, roll):
        ask_for_point(play, defence)


def _block_question(target: Sheet, roll: OpenRoll) -> str:
    return (
        f"A blow comes at {target.name}, with {counted(roll.successes, 'six', 'sixes')}. {BLOCKING}"
    )


def _hit(play: Play, attacker: Sheet, target: Sheet, blow: Blow, damage: int) -> Blow:
    blow = _deal(play, attacker, target, blow.but(stage="landed"), damage)
    riders, target = blow.riders, play.get(Sheet, target.id)
    if target.dead:
        return blow
    if riders.grab and target.id in play.get(Sheet, attacker.id).engaged:
        tell_of(play, set_stance(play, target, grabbed=True), "is held fast.", tone="harm")
    if riders.topples:
        _knock_down(play, target)
    if riders.stress:
        gain_stress(play, target, "the attack", riders.stress)
    injury = play.world.the(InjuryTable).find(riders.injury)
    if injury and blow.wounded:
        wounds.injure(play, target, injury)
    elif riders.panic:
        panic.call_for_rolls(play, [target], "the attack")
    return blow


def spend_stunts(play: Play, roll: OpenRoll, stunt: Stunt, count: int) -> None:
    attacker, target = play.get(Sheet, roll.character), play.world.find(Sheet, roll.target)
    if not (count and target and roll.blow):
        return
    with recording_effects(play, roll):
        play.change(roll, spent=roll.spent + count)
        match stunt:
            case "damage":
                play.change(roll, blow=_deal(play, attacker, target, roll.blow, count))
            case "pin":
                _pin(play, target)
            case "disarm":
                _disarm(play, target)
            case "knock_down":
                _knock_down(play, target)
            case "swap_cards":
                budget.swap_cards(play, attacker, target)


def _deal(play: Play, attacker: Sheet, target: Sheet, blow: Blow, damage: int) -> Blow:
    through = max(0, damage - blow.soak)
    if damage and not through:
        tell_of(play, target, "'s armor holds.")
    wounds.hurt(play, target, through, again=blow.wounded)
    attacker = play.get(Sheet, attacker.id)
    if attacker.panic and attacker.panic.frenzied and play.get(Sheet, target.id).health == 0:
        panic.end(play, attacker)
    return blow.but(soak=max(0, blow.soak - damage), wounded=blow.wounded or through > 0)


def _roll_armor(play: Play, target: Sheet, attack: OpenRoll, blow: Blow) -> bool:
    """Piercing halves armor, and cover counts against guns. True if it waits for a story point."""
    armor = target.protection
    dice = Reckoning().plus(armor, "Armor")
    dice = dice.plus(math.ceil(armor / 2) - armor if blow.piercing else 0, "piercing")
    pool = Pool(dice.plus(target.stance.cover if blow.gun else 0, "cover"))
    if pool.base == 0 or not blow.damage:
        return False
    rolled = pool.follow_up(play.dice)
    play.change(attack, blow=blow.but(soak=sixes(rolled)))
    stakes = {"goal": "soak", "answers": attack.id, "waits": True}
    roll = final_roll(play, target, "Armor", pool, rolled, spent=sixes(rolled), **stakes)
    tell_open_roll(play, roll)
    return keep_open(play, roll)


def _can_block(world: World, target: Sheet) -> bool:
    if target.beast or target.why_helpless:
        return False
    return not budget.overspent(Combatant.of(world, target.id), "fast")


def _pin(play: Play, target: Sheet) -> None:
    tell_of(play, target, "is pinned down.", tone="harm")
    panic.call_for_rolls(play, [target], "being pinned down")
    if not target.has_nerves:
        budget.stall(play, target)


def _disarm(play: Play, target: Sheet) -> None:
    weapon = next((item for item in target.gear if item.in_hand and item.damage), None)
    if weapon:
        play.put(target.with_item(weapon.but(in_hand=False, dropped=True)))
    tell_of(play, target, f"drops {weapon.name}." if weapon else "holds no weapon to drop.")


def _knock_down(play: Play, target: Sheet) -> None:
    tell_of(play, set_stance(play, target, prone=True), "is knocked down.", tone="harm")
