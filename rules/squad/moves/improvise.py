"""Improvise: whatever no other move covers."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import Field

from rules.engine import Choice, Line, Play
from rules.squad.moves.gm_moves import ask_for_a_move
from rules.squad.moves.rolled_move import Attempt, RolledMove
from rules.squad.tables.playbook import Attribute, Result

Approach = Literal["technical", "endurance", "athletics"]


class ApproachRule(NamedTuple):
    label: str
    attribute: Attribute


APPROACHES: Mapping[Approach, ApproachRule] = {
    "technical": ApproachRule("With technical skill", "will"),
    "endurance": ApproachRule("By enduring", "def"),
    "athletics": ApproachRule("With athleticism", "aim"),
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
