"""Where the battle stands, and what a seat should do about it, in a line each."""

from rules.colonials.battle.field import field_of
from rules.colonials.battle.state import BOTH, FIGHTING, SIDE_NAMES, Battle, enemy_of
from rules.colonials.battle.unit import Unit
from rules.colonials.muster.fielding import muster_of
from rules.colonials.turn.phases import yet_to_act
from rules.common.sides.side import in_command, side_of
from rules.engine import Seat, View

HOW_TO = {
    "deployment": "Tap a unit, then a hex in its zone.",
    "movement": "Tap a unit, then a lit hex.",
    "combat": "Tap a unit, then its target.",
    "support": "Tap a Medic or a Mechanic.",
}
NOTHING_LEFT = {
    "movement": "Nobody is left to move.",
    "combat": "Nobody has a shot.",
    "support": "Nobody has work to do.",
}


def headline(battle: Battle) -> str:
    if battle.phase not in FIGHTING:
        return "Battle over" if battle.phase == "over" else battle.phase.capitalize()
    return f"Turn {battle.turn} of {battle.terms.turns} · {SIDE_NAMES[battle.side]} {battle.phase}"


def waiting_units(view: View) -> tuple[Unit, ...]:
    """This seat's units that are yet to act."""
    field = field_of(view)
    return tuple(yet_to_act(field)) if in_command(view.seat, field.battle.side) else ()


def column_advice(view: View) -> str:
    """Advice for the left column, on taking a side, mustering and deploying."""
    battle, side = view.the(Battle), view.seat.side
    if view.seat.is_spectator or battle.phase == "over":
        return ""
    if side is None:
        umpire = "Until you take a side you see everything, and can move both."
        return umpire if view.seat.is_gm else "Take a free side to play."
    if battle.phase == "deployment" and side not in battle.ready:
        return "Rearrange your zone on the map, and say there that you are ready."
    if battle.phase != "muster":
        return ""
    if side in battle.ready:
        return _waiting_for(enemy_of(side))
    if muster_of(view, side):
        return "Say that you are ready, or field another list."
    return "Field a ready-made list, or write your own below."


def board_hint(view: View) -> str:
    """Advice for the board, shown while nothing on it is picked."""
    battle, side = view.the(Battle), view.seat.side
    if battle.phase in ("muster", "over"):
        return battle.verdict
    if battle.waiting:
        return "A paratroop has landed on an enemy, who may attack at once."
    if battle.phase == "deployment":
        if side and side in battle.ready:
            return _waiting_for(enemy_of(side))
        return HOW_TO["deployment"] if side or view.seat.sees_all else ""
    if not in_command(view.seat, battle.side):
        return _waiting_for(battle.side)
    return (HOW_TO if view.recall(waiting_units) else NOTHING_LEFT)[battle.phase]


def computers_turn(view: View) -> str:
    """The computer's side, if the battle is waiting for it and this seat could tell it to go on."""
    for side in () if view.seat.is_spectator else _awaited(view):
        holder = view.find(Seat, side_of(view, side).seat)
        if holder and holder.computer:
            return side
    return ""


def _awaited(view: View) -> list[str]:
    battle = view.the(Battle)
    if battle.phase in FIGHTING:
        return [enemy_of(battle.side) if battle.waiting else battle.side]
    if battle.ready:
        return [enemy_of(battle.ready[0])]
    return [side for side in BOTH if battle.phase == "muster" and not muster_of(view, side)]


def _waiting_for(side: str) -> str:
    return f"Waiting for {side.capitalize()}."
