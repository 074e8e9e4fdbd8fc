"""What has to be settled, or kept in mind, before somebody acts."""

from rules.common.zones.doors import SetDoor
from rules.common.zones.moves import MoveToken
from rules.dice.cup import Cup
from rules.engine import referee
from rules.engine.command import Command
from rules.engine.play import Play
from rules.engine.refusals import Refusal
from rules.engine.view import View
from rules.stress.contacts import tell_of
from rules.stress.fight.actions import Manoeuvre
from rules.stress.fight.budget import cost_of
from rules.stress.fight.combatant import Combatant, combatant_of
from rules.stress.rolls import stakes
from rules.stress.rolls.open_roll import OpenRoll


def land_stunts_first(play: Play, command: Command) -> bool:
    """Nobody acts ahead of a blow that has hit them. True if its stunts stop the action."""
    hits = [roll for roll in play.world.all(OpenRoll) if roll.unspent_stunts]
    cost = cost_of(play.view(play.seat), command) if hits else None
    hits = [roll for roll in hits if cost and roll.target == cost.sheet.id]
    if not (cost and hits):
        return False
    dice, play.dice = play.dice, Cup(play.outside.dice)  # Entered faces are for the action.
    stakes.close_each(play, hits)
    try:
        referee.admit(play.view(play.seat), command)
    except Refusal:
        tell_of(play, cost.sheet, "'s action comes to nothing.")
        return True
    play.dice = dice
    return False


def seek_cover_first(view: View, command: Command) -> str:
    gets_safe = isinstance(command, MoveToken | SetDoor) or (
        isinstance(command, Manoeuvre) and command.move in ("take_cover", "stand", "disengage")
    )
    cost = cost_of(view, command) if view.recall(_is_cover_due) and not gets_safe else None
    fighter = combatant_of(view, cost.sheet.id) if cost and cost.sheet.panic else None
    if fighter and fighter.cover_due:
        return f"{fighter.name} must first move away or take cover."
    return ""


def _is_cover_due(view: View) -> bool:
    return any(each.shows("cover_due") and each.cover_due for each in view.all(Combatant))
