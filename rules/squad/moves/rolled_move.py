"""What every rolled move does: 2d6 plus an attribute, and on a miss the GM's turn."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from rules.engine import Play, Preview, Reckoning, Refusal, RollingCommand, View, open_prompts
from rules.squad.characters.training import version_of
from rules.squad.contacts import Contact, npc_for
from rules.squad.moves.gm_moves import ask_for_a_move
from rules.squad.rolls.cards import tell_move
from rules.squad.rolls.forward import Forward, forwards_for
from rules.squad.rolls.odds import preview_of
from rules.squad.rolls.prompts import PlayerPrompt
from rules.squad.sheet import Sheet, own_soldier
from rules.squad.tables.playbook import Attribute, Move, Result, Rule

Version = Annotated[
    str | None,
    Field(description="A row of the table of moves. By default, the soldier's own version."),
]


@dataclass(frozen=True)
class Attempt:
    soldier: Sheet
    move: Move
    target: Sheet | None


def ready_soldier(view: View, character: str) -> Sheet:
    soldier = own_soldier(view, character)
    if reason := hindrance(view, soldier):
        raise Refusal(reason)
    return soldier


def hindrance(view: View, soldier: Sheet) -> str:
    """Why a soldier cannot make any move now, or "" if they can."""
    if not soldier.is_up:
        return f"{soldier.name} {soldier.why_immobile}."
    prompts = open_prompts(view, PlayerPrompt, character=soldier.id)
    if not all(each.answered_by_a_move for each in prompts):
        return f"{soldier.name} has a choice to make first."
    return ""


class RolledMove(RollingCommand):
    rule: ClassVar[Rule]

    character: str
    move: Version = None
    target: str | None = Field(default=None, description="The contact that it is aimed at, if any.")
    modifier: Annotated[int, Field(ge=-20, le=20)] = 0

    @property
    def usual_attribute(self) -> Attribute | None:
        return None

    def declare(self, play: Play, attempt: Attempt) -> None:
        """Log what is being tried, before the dice are rolled."""

    @abstractmethod
    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        """Apply a 10+ or a 7–9."""

    def check(self, view: View) -> None:
        soldier = ready_soldier(view, self.character)
        version_of(view, soldier, self.rule, self.move)
        if self.target is not None:
            contact = view.get(Contact, self.target)
            if soldier.id not in contact.in_sight_of:
                raise Refusal(f"{soldier.name} cannot see {contact.name}.")

    def preview(self, view: View) -> Preview:
        return preview_of(self._modifiers(view))

    def run(self, play: Play) -> None:
        view, soldier = play.view(play.seat), play.get(Sheet, self.character)
        move = version_of(view, soldier, self.rule, self.move)
        attempt = Attempt(soldier, move, npc_for(play.world, self.target))
        self.declare(play, attempt)
        result = tell_move(play, soldier, move, play.dice.roll(2), self._modifiers(view))
        answered = open_prompts(view, PlayerPrompt, character=soldier.id)
        play.remove(*self._forwards(view), *answered)
        if result == "miss":
            question = f"{soldier.name} misses {move.name}. Make a move."
            ask_for_a_move(play, soldier, question, threat_of(play, attempt.target))
        else:
            self.succeed(play, attempt, result)

    def _forwards(self, view: View) -> list[Forward]:
        return forwards_for(view, self.character, self.rule, self.target)

    def _modifiers(self, view: View) -> Reckoning:
        soldier = view.get(Sheet, self.character)
        move = version_of(view, soldier, self.rule, self.move)
        modifiers = move.modifiers(soldier.stats, self.usual_attribute)
        for forward in self._forwards(view):
            modifiers = modifiers.plus(forward.amount, f"forward ({forward.source})")
        return modifiers.plus(self.modifier, "modifier")


def threat_of(play: Play, target: Sheet | None) -> Sheet | None:
    """The target as it now stands, if it is an alien that could still attack."""
    enemy = target and play.world.find(Sheet, target.id)
    return enemy if enemy and enemy.is_alien and not enemy.is_dead else None
