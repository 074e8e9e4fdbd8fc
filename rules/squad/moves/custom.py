"""Custom moves, which the GM adds to the table of moves."""

from typing import Literal

from rules.engine import Play
from rules.squad.moves.rolled_move import Attempt, RolledMove
from rules.squad.rolls.forward import give_forward
from rules.squad.rolls.prompts import PlayerPrompt, ask
from rules.squad.tables.playbook import Result


class CustomMove(RolledMove):
    """Make a move of the table's own. A hit gives its row's picks and its forward."""

    rule = "custom"

    type: Literal["custom_move"] = "custom_move"

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        soldier, move = attempt.soldier, attempt.move
        if count := min(move.count_for(result), len(move.choices)):
            question = f"{move.name}: {soldier.name} picks {count}."
            ask(play, Picks, soldier, question, choices=move.choices, many=count > 1, exactly=count)
        give_forward(play, soldier, move.forward, move.name, "next_roll")


class Picks(PlayerPrompt):
    topic = "picks"

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        for value in answer:
            play.tell(f"{self.soldier(play.world).name} picks: {self.label_of(value)}")
