"""The computer opponent. It reads its seat's view, and picks from the offers that a person gets.

It has no memory and no luck of its own, so the same view always gives the same command.
"""

from rules.colonials.army.lists import points_of
from rules.colonials.army.ready_made import READY_MADE
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.state import FIGHTING
from rules.colonials.computer.choosing import first_command, open_offers
from rules.colonials.computer.manoeuvres import next_manoeuvre
from rules.colonials.computer.shooting import best_attack
from rules.colonials.movement.paradrops import LandingPrompt
from rules.colonials.muster.fielding import DeclareReady, FieldArmy, muster_of
from rules.colonials.turn.phases import EndPhase, yet_to_act
from rules.colonials.turn.support import HealSoldier, RepairVehicle
from rules.common.sides.side import opponent_of
from rules.engine import AnswerPrompt, Command, View, open_prompts


def next_command(view: View) -> Command | None:
    field, side = field_of(view), view.seat.side
    if side is None:
        return None
    if landings := open_prompts(view, LandingPrompt):
        return first_command(open_offers(view, landings[0]), AnswerPrompt)
    if field.battle.phase in FIGHTING:
        is_its_turn = field.battle.side == side and not field.battle.waiting
        return _fight(view, field) if is_its_turn else None
    if field.battle.phase == "muster" and muster_of(view, side) is None:
        return _field_an_army(view, field)
    # Wait for a person to be ready first, since each edit to the board resets readiness.
    opponent = opponent_of(view, side)
    if field.battle.ready or (opponent and opponent.computer):
        return first_command(open_offers(view), DeclareReady)
    return None


def _fight(view: View, field: Battlefield) -> Command | None:
    """Pick the next order, or end the phase if none is worth giving."""
    command: Command | None = None
    if field.battle.phase == "movement":
        command = next_manoeuvre(view, field)
    elif unit := next(yet_to_act(field), None):
        if field.battle.phase == "combat":
            command = best_attack(view, field, unit)
        else:
            offered = open_offers(view, unit)
            command = first_command(offered, HealSoldier) or first_command(offered, RepairVehicle)
    return command or first_command(open_offers(view), EndPhase)


def _field_an_army(view: View, field: Battlefield) -> Command | None:
    costs = {key: points_of(field.stats, each.elements) for key, each in READY_MADE.items()}
    affordable = [key for key in costs if costs[key] <= field.battle.terms.points]
    choice = max(affordable, key=costs.__getitem__, default=min(costs, key=costs.__getitem__))
    command = first_command(open_offers(view), FieldArmy)
    return command and command.but(army=choice)
