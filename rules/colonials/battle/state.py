"""The terms of a battle, and its turn, phase and score."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rules.boards.hexes.grid import Hex
from rules.engine import Entities, Entity, Json, Refusal, Value, merged

SideKey = Literal["olive", "rust"]
Phase = Literal["muster", "deployment", "movement", "combat", "support", "over"]

SIDE_NAMES: Mapping[str, str] = {"olive": "Olive", "rust": "Rust"}
BOTH: tuple[SideKey, SideKey] = ("olive", "rust")
FIGHTING: tuple[Phase, ...] = ("movement", "combat", "support")


def enemy_of(side: str) -> SideKey:
    return "rust" if side == "olive" else "olive"


class Terms(Value):
    """What the two sides agree before they fight."""

    points: int = Field(default=150, ge=1, le=99_999, title="Points for each side")
    turns: int = Field(default=8, ge=1, le=99)
    home_world: SideKey | None = Field(default=None, title="Defending its home world")
    firing_exposes: bool = Field(
        default=False, title="House option: a Seal who fires from cover can be shot at"
    )
    standing_camouflage: bool = Field(
        default=False, title="House option: a Seal who stands and fires must be hit twice"
    )
    mixed_guderians: bool = Field(
        default=False, title="House option: each Guderian has its own variation"
    )


class Holding(Value):
    hex: Hex
    side: SideKey


def _without_standing_camouflage(battle: Json) -> Json:
    return merged(battle, {"terms": {"standing_camouflage": False}})


class Battle(Entity):
    kind = "battle"
    upgrades = (_without_standing_camouflage,)

    briefing: str = ""
    terms: Terms = Terms()
    phase: Phase = "muster"
    ready: tuple[SideKey, ...] = ()
    """The sides that have finished mustering, or deploying."""
    turn: int = 0
    first: SideKey = "olive"
    side: SideKey = "olive"
    """Whose turn it is."""
    waiting: bool = False
    """Whether a drop has stopped for the other side to decide on a landing attack."""
    drop_hexes: tuple[Hex, ...] = ()
    """The starting hexes of this turn's drops."""
    held: tuple[Holding, ...] = ()
    winner: SideKey | None = None
    verdict: str = ""

    def holder_of(self, hex: Hex) -> SideKey | None:
        return next((each.side for each in self.held if each.hex == hex), None)

    def objectives_of(self, side: str) -> int:
        return sum(each.side == side for each in self.held)

    def require_phase(self, side: str, *phases: Phase) -> None:
        if self.phase == "over":
            raise Refusal("The battle is over.")
        if self.phase in FIGHTING and self.side != side:
            raise Refusal(f"It is {SIDE_NAMES[self.side]}'s turn.")
        if self.waiting:
            raise Refusal("The drop is waiting for the other side to decide on a landing attack.")
        if self.phase not in phases:
            raise Refusal(f"That belongs to the {phases[0]} phase, and this is {self.phase}.")


def under_way(entities: Entities) -> bool:
    return any(battle.phase not in ("muster", "over") for battle in entities.all(Battle))
