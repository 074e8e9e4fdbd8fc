"""Which commands are actions, and what each costs. Going over is warned of, and never refused."""

from typing import NamedTuple

from rules.boards.zones.plan import Border, Zone
from rules.common.wording import counted
from rules.common.zones.doors import Peek, SetDoor
from rules.common.zones.moves import MoveToken
from rules.common.zones.token import Token
from rules.engine import Command, View
from rules.stress.fight import actions, attacks
from rules.stress.gear.carrying import GiveGear, UseDrug
from rules.stress.hunt.creatures import CreatureStrike
from rules.stress.hunt.tracker import Trail, UseTracker
from rules.stress.nerves.stress_level import UseSignatureItem
from rules.stress.scene.clock import Clock
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.spending import Pace, overspent
from rules.stress.sheet import Sheet

SLOW = (
    *(attacks.Attack, attacks.FinishOff, CreatureStrike),
    *(actions.Reload, actions.Tend, actions.Try, UseSignatureItem),
)
FAST = (actions.Manoeuvre, actions.Engage, GiveGear, UseDrug, UseTracker)
ZONES_A_TURN = 2


class Cost(NamedTuple):
    sheet: Sheet
    pace: Pace
    amount: int = 1


def cost_of(view: View, command: Command) -> Cost | None:
    if isinstance(command, SLOW + FAST):
        sheet = view.get(Sheet, vars(command)["character"])
        return Cost(sheet, "slow" if isinstance(command, SLOW) else "fast")
    if isinstance(command, MoveToken):
        return _cost_of_moving(view, command)
    if isinstance(command, Peek):
        return Cost(view.get(Sheet, view.get(Token, command.token).character), "fast")
    if isinstance(command, SetDoor) and not view.seat.is_gm:
        own = next(
            token for token in view.all(Token) if token.mine and _is_at(view, token, command)
        )
        return Cost(view.get(Sheet, own.character), "fast")
    return None


def caution(view: View, command: Command) -> str:
    cost = cost_of(view, command) if view.recall(_is_counting) else None
    if cost is None:
        return ""
    sheet = cost.sheet
    if fighter := Combatant.of(view, sheet.id):
        reason = overspent(fighter, cost.pace, cost.amount)
        return reason and f"{sheet.name} {reason}."
    trail, clock = view.find(Trail, Trail.id_for(sheet.id)), view.the(Clock)
    if isinstance(command, MoveToken) and clock.stealth:
        allowed = ZONES_A_TURN * (sheet.beast.speed if sheet.beast else 1)
        if cost.amount + (trail.steps_in(clock.turns) if trail else 0) > allowed:
            return f"{sheet.name} can move only {counted(allowed, 'zone')} in a Turn."
    return ""


def _is_counting(view: View) -> bool:
    return bool(view.all(Combatant)) or view.the(Clock).stealth


def _cost_of_moving(view: View, move: MoveToken) -> Cost | None:
    token = view.get(Token, move.token)
    sheet = view.get(Sheet, token.character)
    if view.seat.is_gm and sheet.seat is not None:
        return None
    zone = view.get(Zone, token.zone)
    crawls = zone.cramped or sheet.stance.prone or sheet.is_broken
    return Cost(sheet, "slow" if crawls else "fast", len(move.path(view) or ()) or 1)


def _is_at(view: View, token: Token, command: SetDoor) -> bool:
    return token.zone in view.get(Border, command.border).zones
