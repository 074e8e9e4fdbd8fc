"""The state of the fight, and the house numbers that it is fought by."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.engine import Entity, Id, Mark

SideKey = Literal["blue", "red"]
Pace = Literal["crawl", "walk", "trot", "sprint"]

SIDE_NAMES: Mapping[SideKey, str] = {"blue": "Blue", "red": "Red"}
ENEMY: Mapping[SideKey, SideKey] = {"blue": "red", "red": "blue"}
PACES: tuple[Pace, ...] = get_args(Pace)

Stride = Annotated[int, Field(ge=1, le=100)]


class HouseRules(Entity):
    kind = "house_rules"

    phases: int = Field(default=3, ge=1, le=10, title="Phases in a turn")
    crawl: Stride = Field(default=2, title="Crawl, in metres")
    walk: Stride = Field(default=4, title="Walk, in metres")
    trot: Stride = Field(default=8, title="Trot or assault, in metres")
    sprint: Stride = Field(default=14, title="Sprint, in metres")
    cool_test: bool = Field(default=False, title="Entering a fire lane takes a cool test")

    def metres(self, pace: Pace) -> int:
        metres: int = getattr(self, pace)
        return metres


class Fight(Entity):
    kind = "fight"

    on: bool = False
    turn: int = 0
    phase: int = 0
    result: str = ""
    """How the last fight ended."""
    queue: tuple[Id, ...] = ()
    """The tokens yet to act in this phase. Any that has since fallen or gone is passed over."""
    last: Id | None = None
    """The token that acted last."""

    up: Mark[str | None] = None
    """Whose action it is, if the seat can see them."""
    halted: Mark[bool] = False
    """Whether an action is waiting for an answer."""
