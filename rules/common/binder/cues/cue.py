"""A cue: commands that the GM has prepared, to run as one."""

import json
from typing import Annotated, Literal, Self
from zlib import crc32

from pydantic import AfterValidator, BeforeValidator, Field

from rules.common.binder.markup import keeps_asides
from rules.common.binder.page import PageRef
from rules.common.ids import HOLDS_IDS
from rules.engine import Entities, Entity, Id, Json, Line, Name, Value

MOST_CUES = 1_000
MOST_STEPS = 40
LONGEST_STEPS = 100_000
"""In characters of JSON, which is five of the longest texts that can be read aloud."""


def _storable(steps: tuple[Json, ...]) -> tuple[Json, ...]:
    """Steps are stored unparsed, so they are held here to what every database keeps alike."""
    try:
        text = json.dumps(steps, allow_nan=False, ensure_ascii=False, sort_keys=True)
        text.encode()
    except ValueError:
        raise ValueError("hold a broken character, or a number that is not finite") from None
    if "\\u0000" in text.replace("\\\\", ""):
        raise ValueError("cannot hold a null character")
    if len(text) > LONGEST_STEPS:
        raise ValueError(f"can hold at most {LONGEST_STEPS:,} characters in all")
    return tuple(json.loads(text, parse_float=lambda number: float(number) or 0.0))


Steps = Annotated[
    tuple[Annotated[Json, HOLDS_IDS], ...], Field(max_length=MOST_STEPS), AfterValidator(_storable)
]
Which = Annotated[Line, BeforeValidator(lambda which: str(which) if type(which) is int else which)]


class Trigger(Value):
    """When a cue falls due."""

    on: Id = Field(description="The occasion, such as `party_enters`. Each game has its own.")
    which: Which = Field(default="", description="The zone, number or name. By default, any.")
    automatic: bool = Field(default=False, description="Run it by itself, without asking.")


class Named(Value):
    """Something that a cue names, as it was then, so that it can be spoken of once it is gone."""

    id: Id
    kind: str
    name: str


class Cue(Entity):
    kind = "cue"

    title: Name
    steps: Steps = ()
    """Commands, as they would be sent. An id in one may be a stand-in: see stand_ins.py."""
    trigger: Trigger | None = None
    page: PageRef = None
    """The page that lists it."""
    position: int = Field(default=0, ge=0, le=10**9)
    state: Literal["ready", "done", "skipped"] = "ready"
    runs: int = 0
    ticked_at: str = ""
    """The game's time when it was run or skipped, such as "Turn 5"."""
    names: tuple[Named, ...] = ()

    @property
    def due_id(self) -> str:
        """The id of the question that is open while it is due."""
        return f"due-{self.id[-60:]}"

    def can_merge(self, first: str, second: str, both: str) -> bool:
        return keeps_asides(first, second, both)

    def as_new(self) -> Self:
        """As if it had never been run or skipped."""
        return self.but(state="ready", runs=0, ticked_at="")

    def __hash__(self) -> int:
        return hash((self.id, self.title))


def in_order(entities: Entities) -> list[Cue]:
    return sorted(entities.all(Cue), key=lambda cue: cue.position)


def mark_of(step: Json) -> str:
    """A few characters by which to tell that a step is still the one that was meant."""
    return f"{crc32(json.dumps(step, sort_keys=True).encode()):08x}"
