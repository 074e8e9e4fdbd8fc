"""Asking the GM for a move: after a miss, a danger, a counterattack or a bargain."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from rules.engine import Blank, Choice, Id, Play, Ref, World
from rules.squad.fight.attacks import attack
from rules.squad.fight.falling import is_choosing_a_fate
from rules.squad.rolls.prompts import ALOUD, SoldierPrompt, ask
from rules.squad.sheet import Sheet

STRIKE = "strike"
WHAT_HAPPENS = Blank(label="Or tell everyone what happens", example="Things get worse.")


def ask_for_a_move(
    play: Play,
    soldier: Sheet,
    question: str,
    enemy: Sheet | None = None,
    *,
    choices: Sequence[Choice] = (ALOUD,),
    mid_exchange: bool = False,
) -> None:
    if enemy:
        label = f"{enemy.name} attacks: {enemy.damage} damage"
        choices = (Choice(value=STRIKE, label=label), *choices)
    ask(
        play,
        GmMove,
        soldier,
        question,
        choices=choices,
        blank=WHAT_HAPPENS,
        enemy=enemy.id if enemy else None,
        mid_exchange=mid_exchange,
    )


class GmMove(SoldierPrompt):
    topic = "gm_move"

    enemy: Annotated[Id | None, Ref("character")] = None

    def obstacles(self, world: World) -> Mapping[str, str]:
        """A dead enemy can attack only as its half of an exchange of blows."""
        soldier, enemy = self.soldier(world), world.find(Sheet, self.enemy)
        if all(choice.value != STRIKE for choice in self.choices):
            return {}
        if enemy is None or (enemy.is_dead and not self.mid_exchange):
            return {STRIKE: "That enemy can no longer attack."}
        if is_choosing_a_fate(world, soldier):
            return {STRIKE: f"{soldier.name} has yet to choose the price of cheating death."}
        return {}

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        soldier, enemy = self.soldier(play.world), play.world.find(Sheet, self.enemy)
        if answer == (STRIKE,) and enemy:
            attack(play, enemy, soldier)
        elif answer == (ALOUD.value,):
            play.tell(f"The GM makes a move against {soldier.name}.")
        else:
            play.tell(f"The GM offers {soldier.name} {self.label_of(*answer).lower()}.")

    def hear(self, play: Play, words: str) -> None:
        play.tell(words, kind="say")
