"""What happens around an action. `ACTION_RULES`, at the foot, lists the steps in order."""

from rules.common.wording import counted
from rules.engine import Action, ActionRules, Command, View
from rules.stress.fight import overwatch, pending_blows
from rules.stress.hunt.tracker import trail_of
from rules.stress.scene import budget
from rules.stress.scene.clock import Clock
from rules.stress.scene.combatant import Combatant
from rules.stress.sheet import Sheet

ZONES_A_TURN = 2
GETTING_SAFE = ("move", "door", "evade")


def _warn(view: View, command: Command) -> str:
    if not view.recall(_may_warn):
        return ""
    actions = [action for single in command.singly(view) if (action := single.as_action(view))]
    checks = (_over_the_budget, _cover_is_due, _blow_is_unanswered)
    return " ".join(filter(None, (check(view, action) for check in checks for action in actions)))


def _may_warn(view: View) -> bool:
    """Most of the time nothing is counted, and then no offer needs its cost worked out."""
    return bool(view.all(Combatant) or view.the(Clock).stealth or pending_blows.undecided(view))


def _over_the_budget(view: View, action: Action) -> str:
    sheet = view.get(Sheet, action.character)
    if fighter := Combatant.of(view, sheet.id):
        reason = budget.overspent(fighter, budget.pace_of(view, action), action.times)
        return reason and f"{sheet.name} {reason}."
    clock = view.the(Clock)
    if action.cost == "move" and clock.stealth:
        allowed = ZONES_A_TURN * sheet.speed
        if action.times + trail_of(view, sheet.id).steps_in(clock.turns) > allowed:
            return f"{sheet.name} can move only {counted(allowed, 'zone')} in a Turn."
    return ""


def _cover_is_due(view: View, action: Action) -> str:
    sheet, fighter = view.get(Sheet, action.character), Combatant.of(view, action.character)
    if sheet.panic and fighter and fighter.cover_due and action.cost not in GETTING_SAFE:
        return f"{fighter.name} must first move away or take cover."
    return ""


def _blow_is_unanswered(view: View, action: Action) -> str:
    if action.character not in view.recall(pending_blows.undecided):
        return ""
    name = view.get(Sheet, action.character).name
    return f"{name} has yet to answer a blow. If they act first, it lands as it is."


ACTION_RULES = ActionRules(
    warn=_warn,
    prevent=pending_blows.land_first,
    pay=budget.pay,
    interrupt=overwatch.interrupt,
    follow=overwatch.shoot_after,
)
