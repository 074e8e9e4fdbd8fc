"""The clock: the day, Shift, Turn and Round."""

from typing import Annotated, Literal, get_args

from pydantic import Field, JsonValue

from rules.common.wording import listed
from rules.engine import Command, Entity, Malformed, Play, View

Step = Literal["round", "turn", "shift"]
Shift = Literal["morning", "day", "evening", "night"]
Count = Annotated[int, Field(ge=1, le=9_999)]

SHIFTS: tuple[Shift, ...] = get_args(Shift)
ROUNDS_IN = {"round": 1, "turn": 60, "shift": 3_600}
SETTINGS = ("rolls_for_players", "stealth", "day", "shift", "turn", "round")


class Clock(Entity):
    kind = "clock"

    day: Count = 1
    shift: Shift = "morning"
    turn: Count = 1
    round: Count = 1
    turns: int = 0
    """How many Turns have passed in all. Unlike `turn`, the GM cannot set this."""
    rolls_for_players: bool = Field(default=False, title="Roll what falls due, without asking")
    stealth: bool = Field(default=False, title="Warn of moving more than two zones a Turn")

    @property
    def reading(self) -> str:
        return f"Day {self.day}, {self.shift.capitalize()} Shift · Turn {self.turn}"

    def after(self, step: Step) -> "Clock":
        if step == "round":
            return self.but(round=self.round % 9_999 + 1)
        if step == "turn":
            return self.but(round=1, turn=self.turn % 9_999 + 1, turns=self.turns + 1)
        days, shift = divmod(SHIFTS.index(self.shift) + 1, len(SHIFTS))
        day = min(self.day + days, 9_999)
        return self.but(round=1, turn=1, turns=self.turns + 60, shift=SHIFTS[shift], day=day)


class SetClock(Command):
    """Set the day, shift, turn or round with nothing falling due, or how time is played (GM)."""

    type: Literal["set_clock"] = "set_clock"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        view.require_gm("set the clock")
        if not set(self.changes) <= set(SETTINGS):
            raise Malformed(f"Only {listed(SETTINGS)} can be set.")
        view.the(Clock).but(**self.changes)

    def run(self, play: Play) -> None:
        clock = play.change(play.world.the(Clock), **self.changes)
        play.tell_edit("the story", f"The clock is set: {clock.reading}.")
