"""One character's place in a fight."""

from typing import Annotated

from pydantic import Field

from rules.common.characters.character import PerCharacter
from rules.engine import Json, Mark
from rules.stress.stats.skills import Band

Card = Annotated[int, Field(ge=1, le=10)]


def _with_no_cover_due(data: Json) -> Json:
    return {**data, "cover_due": 0}


class Combatant(PerCharacter):
    """Someone in the fight: their cards, and what they have done this Round."""

    kind = "combatant"
    upgrades = (_with_no_cover_due,)

    cards: Annotated[tuple[Card, ...], Field(min_length=1, max_length=5)]
    played: tuple[int, ...] = ()
    slow: int = Field(default=0, ge=0, title="Slow actions used")
    fast: int = Field(default=0, ge=0, title="Fast actions used")
    stalled: bool = False
    """Whether next Round's slow action is already lost."""
    cover_due: int = Field(default=0, ge=0)
    """For how many Rounds, this one included, panic still calls for getting to safety."""
    distance: Band = Field(default="medium", title="With no map, its range from the party")
    lurking: bool = Field(default=False, title="With no map, players have yet to notice it")
    contact: Mark[str] = ""
    name: Mark[str] = ""
