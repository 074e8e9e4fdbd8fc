"""What stands on the ground: walls, cover, tokens, and the GM's rulings about them."""

import math
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.boards.ground.geometry import Point, Quadrant, Segment, is_clear, to_the_centimetre
from rules.boards.map import Map
from rules.common.tokens import BaseToken
from rules.engine import (
    ONE_ZERO,
    Entities,
    Entity,
    Id,
    Mark,
    Real,
    Ref,
    Refusal,
    adds_field,
    recalled,
)
from rules.firefight.fight import Pace, SideKey
from rules.firefight.fighter import Fighter, Suit
from rules.firefight.tables.weapons import Band

EARSHOT = 25

LARGEST = 4_000

Coordinate = Annotated[float, Field(ge=-LARGEST, le=LARGEST), ONE_ZERO]
Place = Annotated[
    tuple[Coordinate, Coordinate],
    AfterValidator(to_the_centimetre),
    Field(description="Metres east and south of the ground's north-west corner."),
]
TokenRef = Annotated[Id, Ref("token")]


class Ground(Map):
    width: int = Field(default=60, ge=4, le=LARGEST, title="Width, in metres")
    depth: int = Field(default=60, ge=4, le=LARGEST, title="Depth, in metres")

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth

    def require_on(self, point: Point) -> None:
        if not self.holds(point):
            raise Refusal(f"That is off the ground, which is {self.width} by {self.depth} m.")


class Barrier(Entity):
    """A solid wall, which stops sight, fire and movement, or a piece of cover, which does not."""

    kind = "barrier"

    ends: tuple[Place, Place]
    cover: Id | None = None
    """A row of the cover presets. With none, it is a solid wall."""


class Token(BaseToken):
    upgrades = (adds_field("actions", 0),)

    at: Place
    facing: Real = 0
    pace: Pace | None = None
    """How it moved, if its latest action was a move."""
    actions: int = 0
    """How many times it has acted or been placed. An open question lapses when this changes."""

    side: Mark[SideKey] = "blue"
    down: Mark[bool] = False
    armor: Mark[Suit] = Suit()
    weapon: Mark[str | None] = None

    @property
    def is_stationary(self) -> bool:
        return self.pace in (None, "crawl")


class Ruling(Entity):
    """The GM's ruling on one token's fire at another, which overrides the geometry."""

    kind = "ruling"

    token: TokenRef
    target: TokenRef
    places: tuple[Place, Place]
    """Where the two stood. The ruling lapses when either moves."""
    sight: Literal["clear", "blocked"] | None = None
    band: Band | None = None
    aspect: Quadrant | None = None
    cover: Id | None = None
    """A row of the cover presets, or "none"."""
    modifier: int = 0


NO_COVER = "none"


@recalled
def walls(entities: Entities) -> tuple[Segment, ...]:
    return tuple(barrier.ends for barrier in entities.all(Barrier) if barrier.cover is None)


def fighter_of(entities: Entities, token: str) -> Fighter:
    return entities.get(Fighter, entities.get(Token, token).character)


def ruling_on(entities: Entities, token: Token, target: Token) -> Ruling | None:
    wanted = (token.id, target.id, (token.at, target.at))
    rulings = entities.all(Ruling)
    return next(
        (each for each in rulings if (each.token, each.target, each.places) == wanted), None
    )


def sees(entities: Entities, token: Token, target: Token) -> bool:
    """Sight runs all round, at any range, and only solid walls stop it."""
    ruling = ruling_on(entities, token, target)
    if ruling and ruling.sight:
        return ruling.sight == "clear"
    return not target.hidden and entities.recall(_is_clear, token.at, target.at)


def within_earshot(entities: Entities, character: str) -> list[str]:
    own = Token.of(entities, character)
    near = (each for each in entities.all(Token) if own and math.dist(own.at, each.at) <= EARSHOT)
    return [
        each.character
        for each in near
        if each == own or not fighter_of(entities, each.id).skin.is_down
    ]


def metres_between(one: Point, other: Point) -> float:
    """Rounded to a tenth of a metre, so that the band agrees with the figure that is shown."""
    return round(math.dist(one, other), 1)


def _is_clear(entities: Entities, one: Point, other: Point) -> bool:
    return is_clear(one, other, walls(entities))
