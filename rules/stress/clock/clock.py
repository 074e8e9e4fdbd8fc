"""The clock itself, and the countdowns that run on it."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from pydantic import Field, JsonValue

from rules.common.wording import counted, listed
from rules.engine import (
    ALL_SEEING,
    EVERYONE,
    Audience,
    Command,
    Entity,
    Malformed,
    Name,
    Play,
    Seat,
    View,
    World,
)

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
    """How many have passed in all, which nobody can set back."""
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


class Countdown(Entity):
    kind = "countdown"

    name: Name
    left: Annotated[int, Field(ge=1, le=999)]
    of: Step = "turn"
    secret: bool = False

    @property
    def audience(self) -> Audience:
        return ALL_SEEING if self.secret else EVERYONE

    @property
    def reading(self) -> str:
        return counted(self.left, self.of.capitalize())


def shown_countdowns(world: World, seat: Seat) -> Iterator[Countdown]:
    return (each for each in world.all(Countdown) if seat.sees_all or not each.secret)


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
        play.tell(f"The clock is set: {clock.reading}.")


class StartCountdown(Command):
    """Start a countdown, in the open or in secret (GM)."""

    type: Literal["start_countdown"] = "start_countdown"
    name: Name
    left: Annotated[int, Field(ge=1, le=999)] = 4
    of: Step = "turn"
    secret: bool = False

    def check(self, view: View) -> None:
        view.require_gm("start a countdown")

    def run(self, play: Play) -> None:
        _announce(play, play.create(Countdown, **self.arguments()))


class EditCountdown(Command):
    """Change how much of a countdown is left, or who knows of it (GM)."""

    type: Literal["edit_countdown"] = "edit_countdown"
    countdown: str
    left: Annotated[int, Field(ge=1, le=999)]
    secret: bool = False

    def check(self, view: View) -> None:
        view.get(Countdown, self.countdown)
        view.require_gm("change a countdown")

    def run(self, play: Play) -> None:
        countdown = play.get(Countdown, self.countdown)
        _announce(play, play.change(countdown, left=self.left, secret=self.secret))


class RemoveCountdown(Command):
    """Stop a countdown (GM)."""

    type: Literal["remove_countdown"] = "remove_countdown"
    countdown: str

    def check(self, view: View) -> None:
        view.get(Countdown, self.countdown)
        view.require_gm("stop a countdown")

    def run(self, play: Play) -> None:
        countdown = play.get(Countdown, self.countdown)
        play.remove(countdown)
        play.tell(f"{countdown.name}: the countdown stops.", to=countdown.audience)


def count_down(play: Play, step: Step) -> None:
    for countdown in sorted(play.world.all(Countdown), key=lambda each: each.name):
        left = countdown.left - ROUNDS_IN[step] // ROUNDS_IN[countdown.of]
        if left <= 0:
            play.remove(countdown)
            play.tell(f"{countdown.name}: time is up.", to=countdown.audience, tone="harm")
        elif left < countdown.left:
            _announce(play, play.change(countdown, left=left))


def _announce(play: Play, countdown: Countdown) -> None:
    play.tell(f"{countdown.name}: {countdown.reading} left.", to=countdown.audience, tone="stress")
