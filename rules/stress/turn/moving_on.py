"""What has to be settled, or kept in mind, before somebody acts."""

from rules.common.prompts import open_prompts
from rules.common.telling import tell_of
from rules.common.zones.doors import SetDoor
from rules.common.zones.moves import MoveToken
from rules.dice.cup import Cup
from rules.engine import Command, Entities, Play, Refusal, View, World, check_command
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.fight.actions import Manoeuvre
from rules.stress.outcomes import stakes
from rules.stress.outcomes.blows import BlockPrompt, go_unblocked, is_contested
from rules.stress.scene.combatant import Combatant
from rules.stress.turn.budget import cost_of


def land_blows_first(play: Play, command: Command) -> bool:
    """Nobody acts ahead of a blow that has hit them. True if it stops the action."""
    cost = cost_of(play.view(play.seat), command) if _blows_in_the_air(play.world) else None
    if not (cost and _blows_in_the_air(play.world, cost.sheet.id)):
        return False
    dice, play.dice = play.dice, Cup(play.outside.dice)  # Entered faces are for the action.
    target = cost.sheet.id
    go_unblocked(play, character=target)
    while defences := _defences_of(play.world, target):
        stakes.close_each(play, defences)
    stakes.close_each(play, _blows_in_the_air(play.world, target))
    try:
        check_command(play.view(play.seat), command)
    except Refusal:
        tell_of(play, cost.sheet, "'s action comes to nothing.")
        return True
    play.dice = dice
    return False


def defend_first(view: View, command: Command) -> str:
    undecided = view.recall(_undecided)
    cost = cost_of(view, command) if undecided else None
    if cost and cost.sheet.id in undecided:
        return f"{cost.sheet.name} has yet to answer a blow. If they act first, it lands as it is."
    return ""


def seek_cover_first(view: View, command: Command) -> str:
    gets_safe = isinstance(command, MoveToken | SetDoor) or (
        isinstance(command, Manoeuvre) and command.move in ("take_cover", "stand", "disengage")
    )
    cost = cost_of(view, command) if view.recall(_is_cover_due) and not gets_safe else None
    fighter = Combatant.of(view, cost.sheet.id) if cost and cost.sheet.panic else None
    if fighter and fighter.cover_due:
        return f"{fighter.name} must first move away or take cover."
    return ""


def _is_cover_due(view: View) -> bool:
    return any(each.shows("cover_due") and each.cover_due for each in view.all(Combatant))


def _blows_in_the_air(world: World, target: str | None = None) -> list[OpenRoll]:
    rolls = (roll for roll in world.all(OpenRoll) if target in (None, roll.target))
    return [roll for roll in rolls if roll.unspent_stunts or is_contested(world, roll)]


def _defences_of(entities: Entities, character: str) -> list[OpenRoll]:
    own = (roll for roll in entities.all(OpenRoll) if roll.character == character)
    return [roll for roll in own if roll.waits and roll.goal in ("oppose", "soak")]


def _undecided(view: View) -> frozenset[str]:
    """Who has yet to decide on a block, or on a story point for a block or for armor."""
    rollers = {roll.character for roll in view.all(OpenRoll) if _defences_of(view, roll.character)}
    return frozenset(rollers.union(each.character for each in open_prompts(view, BlockPrompt)))
