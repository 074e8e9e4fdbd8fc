"""Improvise, and the moves that a table writes for itself."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import Field

from rules.engine.offers import Choice
from rules.engine.play import Play
from rules.engine.values import Line
from rules.squad.forward import give_forward
from rules.squad.gm_moves import ask_for_a_move
from rules.squad.moves import Attempt, RolledMove
from rules.squad.odds import Result
from rules.squad.questions import PlayerQuestion, ask
from rules.squad.sheet import Attribute

Approach = Literal["technical", "endurance", "athletics"]


class Way(NamedTuple):
    label: str
    attribute: Attribute


APPROACHES: Mapping[Approach, Way] = {
    "technical": Way("With technical skill", "will"),
    "endurance": Way("By enduring", "def"),
    "athletics": Way("With athleticism", "aim"),
}
CATCHES = (
    Choice(value="worse_outcome", label="A worse outcome"),
    Choice(value="hard_bargain", label="A hard bargain"),
    Choice(value="ugly_choice", label="An ugly choice"),
)


class Improvise(RolledMove):
    """Try what no other move covers. The approach decides the attribute."""

    rule = "improvise"

    type: Literal["improvise"] = "improvise"
    approach: Approach
    plan: Line = Field(default="", description="How, unless that is said aloud.")

    @property
    def usual_attribute(self) -> Attribute:
        return APPROACHES[self.approach].attribute

    def declare(self, play: Play, attempt: Attempt) -> None:
        deed = f"{attempt.soldier.name} improvises {APPROACHES[self.approach].label.lower()}"
        play.tell(f"{deed}: {self.plan}" if self.plan else f"{deed}.")

    def succeed(self, play: Play, attempt: Attempt, result: Result) -> None:
        if result == "partial":
            question = f"{attempt.soldier.name} falters. What do you offer?"
            ask_for_a_move(play, attempt.soldier, question, choices=CATCHES)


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


class Picks(PlayerQuestion):
    topic = "picks"

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        for value in answer:
            play.tell(f"{self.soldier(play.world).name} picks: {self.label_of(value)}")
