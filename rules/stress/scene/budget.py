"""A Round gives a slow and a fast action, or two fast. A creature has that for each card.

Going over the budget is warned of, and never refused.
"""

from typing import Literal

from rules.boards.zones.plan import Zone
from rules.common.telling import tell_of
from rules.common.zones.token import Token
from rules.engine import Action, Command, Play, View
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.party import set_stance
from rules.stress.sheet import Sheet

Pace = Literal["slow", "fast"]


class SlowAction(Command):
    character: str

    def as_action(self, view: View) -> Action:
        return Action(self, self.character, "slow")


class FastAction(Command):
    character: str

    def as_action(self, view: View) -> Action:
        return Action(self, self.character, "fast")


def pace_of(view: View, action: Action) -> Pace:
    """Whatever is not slow is fast, including a move, unless it is a crawl."""
    if action.cost == "move" and (token := Token.of(view, action.character)):
        sheet = view.get(Sheet, action.character)
        crawls = view.get(Zone, token.zone).cramped or sheet.stance.prone or sheet.is_broken
        return "slow" if crawls else "fast"
    return "slow" if action.cost == "slow" else "fast"


def pay(play: Play, action: Action) -> None:
    """Any action also ends its character's overwatch."""
    sheet = play.get(Sheet, action.character)
    spend(play, sheet, pace_of(play.view(play.seat), action), action.times)
    set_stance(play, sheet, overwatch=False)


def overspent(fighter: Combatant | None, pace: Pace, count: int = 1) -> str:
    """Why this many more actions would be over the budget, if they would."""
    if fighter is None:
        return ""
    turns = len(fighter.cards)
    if pace == "slow" and fighter.slow + count > turns:
        return "has no slow action left this Round"
    if fighter.slow + fighter.fast + count > 2 * turns:
        return "does not have enough actions left this Round"
    return ""


def spend(play: Play, sheet: Sheet, pace: Pace, count: int = 1) -> None:
    if fighter := Combatant.of(play.world, sheet.id):
        play.change(fighter, **{pace: getattr(fighter, pace) + count})


def stall(play: Play, sheet: Sheet) -> None:
    """Take away the next slow action: this Round's if there still is one, or else the next's."""
    fighter = Combatant.of(play.world, sheet.id)
    if fighter and (overspent(fighter, "slow") or fighter.played == fighter.cards):
        play.change(fighter, stalled=True)
    else:
        spend(play, sheet, "slow")


def owe_cover(play: Play, sheet: Sheet, *, owed: bool) -> None:
    """Set or lift the duty to spend the next action getting safe, in this Round or the next."""
    if fighter := Combatant.of(play.world, sheet.id):
        play.change(fighter, cover_due=2 if owed else 0)


def swap_cards(play: Play, one: Sheet, other: Sheet) -> None:
    """Their lowest cards change hands. Whoever has had their turn this Round has still had it."""
    first, second = Combatant.of(play.world, one.id), Combatant.of(play.world, other.id)
    if first is None or second is None:
        tell_of(play, other, "has no card to swap.")
        return
    for fighter, card in ((first, second.cards[0]), (second, first.cards[0])):
        cards = sorted((card, *fighter.cards[1:]))
        play.change(fighter, cards=cards, played=cards[: len(fighter.played)])
    tell_of(play, one, "swaps cards with ", other, ".")
