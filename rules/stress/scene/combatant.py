"""One character's place in a fight."""

from typing import Annotated

from pydantic import Field

from rules.common.characters.character import PerCharacter
from rules.engine import Mark, adds_field
from rules.stress.stats.skills import Band

Card = Annotated[int, Field(ge=1, le=10)]


class Combatant(PerCharacter):
    """Someone in the fight: their cards, and what they have done this Round."""

    kind = "combatant"
    upgrades = (adds_field("cover_due", 0),)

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
