"""Countdowns, which run as time passes."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.wording import counted
from rules.engine import (
    ALL_SEEING,
    EVERYONE,
    Audience,
    Command,
    Entity,
    Name,
    Play,
    Seat,
    View,
    World,
)
from rules.stress.scene.clock import ROUNDS_IN, Step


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
            news = f"{countdown.name}: time is up."
            play.tell(news, to=countdown.audience, tone="harm", sound="alarm")
            play.note("countdown_ends", news, countdown.name, is_open=not countdown.secret)
        elif left < countdown.left:
            _announce(play, play.change(countdown, left=left))


def _announce(play: Play, countdown: Countdown) -> None:
    play.tell(f"{countdown.name}: {countdown.reading} left.", to=countdown.audience, tone="stress")
