"""A blow that has hit someone lands before they next act."""

from rules.common.telling import tell_of
from rules.dice.cup import Cup
from rules.engine import Action, Entities, Play, Refusal, View, World, check_command, open_prompts
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.outcomes import stakes
from rules.stress.outcomes.blows import BlockPrompt, go_unblocked, is_contested
from rules.stress.sheet import Sheet


def land_first(play: Play, action: Action) -> bool:
    """Land the pending blows on whoever is about to act. True if that prevents the action."""
    target = action.character
    if not _pending(play.world, target):
        return False
    dice, play.dice = play.dice, Cup(play.outside.dice)  # Entered faces are for the action.
    go_unblocked(play, character=target)
    while defences := _defences_of(play.world, target):
        stakes.close_each(play, defences)
    stakes.close_each(play, _pending(play.world, target))
    try:
        check_command(play.view(play.seat), action.command)
    except Refusal:
        tell_of(play, play.get(Sheet, target), "'s action comes to nothing.")
        return True
    play.dice = dice
    return False


def undecided(view: View) -> frozenset[str]:
    """Who has yet to decide on a block, or on a story point for a block or for armor."""
    rollers = {roll.character for roll in view.all(OpenRoll) if _defences_of(view, roll.character)}
    return frozenset(rollers.union(each.character for each in open_prompts(view, BlockPrompt)))


def _pending(world: World, target: str) -> list[OpenRoll]:
    rolls = (roll for roll in world.all(OpenRoll) if roll.target == target)
    return [roll for roll in rolls if roll.unspent_stunts or is_contested(world, roll)]


def _defences_of(entities: Entities, character: str) -> list[OpenRoll]:
    own = (roll for roll in entities.all(OpenRoll) if roll.character == character)
    return [roll for roll in own if roll.waits and roll.goal in ("oppose", "soak")]
