"""Recon: questions for the GM, whose answers stay in the log."""

from typing import Literal

from rules.common.telling import tell_of
from rules.common.wording import counted
from rules.engine import Blank, Play
from rules.squad.moves.rolled_move import Attempt, RolledMove
from rules.squad.rolls.forward import give_forward
from rules.squad.rolls.prompts import ALOUD, PlayerPrompt, SoldierPrompt, ask
from rules.squad.tables.playbook import Result

ANSWER = Blank(label="The answer, for the log", example="Nothing good.")


class Recon(RolledMove):
    """Study an alien, a civilian or, with no target, the situation, with WILL."""

    rule = "recon"

    type: Literal["recon"] = "recon"

    def declare(self, play: Play, attempt: Attempt) -> None:
        if attempt.target:
            tell_of(play, attempt.soldier, "studies ", attempt.target, ".")

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        soldier, move = attempt.soldier, attempt.move
        if count := min(move.count_for(result), len(move.choices)):
            ask(
                play,
                ReconQuestions,
                soldier,
                f"{soldier.name} may ask the GM {counted(count, 'question')}.",
                choices=move.choices,
                many=count > 1,
                exactly=count,
            )
        give_forward(play, soldier, move.forward, move.name, "on_answers")


class ReconQuestions(PlayerPrompt):
    topic = "recon_questions"

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        soldier = self.soldier(play.world)
        for value in answer:
            asked = f"{soldier.name} asks: {self.label_of(value)}"
            play.tell(asked)
            ask(play, ReconAnswer, soldier, asked, choices=[ALOUD], blank=ANSWER)


class ReconAnswer(SoldierPrompt):
    topic = "recon_answer"

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        play.tell(f"{self.question} The GM answers aloud.")

    def hear(self, play: Play, words: str) -> None:
        play.tell(self.question)
        play.tell(words, kind="say")
