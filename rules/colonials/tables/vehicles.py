"""The vehicles table, and the designs: what each vehicle mounts and carries."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.colonials.tables.weapons import Size
from rules.common.tables.table import Row, RuleTable

VehicleType = Literal["kettenkrad", "whippet", "rommel", "spg", "guderian", "tiger"]
Arc = Literal["all round", "ahead", "ahead and left", "ahead and right", "left", "right"]


class VehicleRow(Row):
    cost: int = Field(ge=0, le=999)
    speed: int = Field(ge=0, le=20)
    armor: int = Field(ge=0, le=20)
    toughness: int = Field(ge=0, le=20)
    size: Literal["small", "large", "supertank"]

    @property
    def summary(self) -> str:
        return (
            f"{self.cost} points. {self.size.capitalize()}. Speed {self.speed}, "
            f"armor {self.armor}, toughness {self.toughness}."
        )


class VehicleTable(RuleTable[VehicleRow]):
    kind = "vehicle_table"
    title = "Vehicles"
    fixed = True


VEHICLES = (
    VehicleRow(
        id="kettenkrad", name="Kettenkrad", cost=8, speed=6, armor=2, toughness=3, size="small"
    ),
    VehicleRow(id="whippet", name="Whippet", cost=24, speed=8, armor=3, toughness=3, size="small"),
    VehicleRow(id="rommel", name="Rommel", cost=14, speed=6, armor=3, toughness=4, size="large"),
    VehicleRow(id="spg", name="SPG", cost=22, speed=4, armor=5, toughness=4, size="large"),
    VehicleRow(
        id="guderian", name="Guderian", cost=34, speed=5, armor=5, toughness=5, size="large"
    ),
    VehicleRow(
        id="tiger", name="Tiger IV", cost=145, speed=4, armor=6, toughness=6, size="supertank"
    ),
)


@dataclass(frozen=True)
class Slot:
    name: str
    size: Size
    arc: Arc = "all round"
    twin: bool = False
    """Two identical weapons, which fire at one target."""


@dataclass(frozen=True)
class Design:
    """One way to build a vehicle. The first slot holds its main weapon."""

    name: str
    slots: tuple[Slot, ...]
    teams: int = 0
    cost: int = 0
    armor: int = 0
    toughness: int = 0
    speed: int = 0
    droppable: bool = False
    amphibious: bool = False


TURRET = Slot("Turret", "medium")
HEAVY_TURRET = Slot("Turret", "heavy")
ROOF = Slot("Roof", "light")
BOW = Slot("Bow", "light", "ahead")
GUDERIAN = (TURRET, ROOF, BOW)
TIGER = (
    HEAVY_TURRET,
    Slot("Left sponson", "medium", "left"),
    Slot("Right sponson", "medium", "right"),
    *(Slot(f"Corner {number}", "light") for number in range(1, 5)),
)

DESIGNS: Mapping[str, Mapping[str, Design]] = {
    "kettenkrad": {
        "left": Design("Left-hand sidecar", (BOW, Slot("Sidecar", "light", "ahead and left"))),
        "right": Design("Right-hand sidecar", (BOW, Slot("Sidecar", "light", "ahead and right"))),
    },
    "whippet": {"standard": Design("Standard", (TURRET,))},
    "rommel": {
        "carrier": Design("Light weapon, two teams", (ROOF,), teams=2),
        "armed": Design("Medium weapon, one team", (Slot("Roof", "medium"),), teams=1),
    },
    "spg": {"standard": Design("Standard", (Slot("Hull", "heavy", "ahead"),))},
    "guderian": {
        "1": Design("1: cheaper", GUDERIAN, cost=-1),
        "2": Design("2: more armor", GUDERIAN, armor=1),
        "3": Design("3: tougher", GUDERIAN, toughness=1),
        "4": Design("4: faster", GUDERIAN, speed=1),
        "5": Design(
            "5: twin medium weapons", (Slot("Twin turret", "medium", twin=True), ROOF, BOW)
        ),
        "6": Design("6: heavy weapon", (HEAVY_TURRET, ROOF, BOW)),
        "7": Design("7: armored carrier", (ROOF, BOW), armor=1, teams=1),
        "8": Design("8: medium weapon in the bow", (TURRET, ROOF, Slot("Bow", "medium", "ahead"))),
        "9": Design("9: air-droppable", GUDERIAN, droppable=True),
        "10": Design("10: amphibious", GUDERIAN, amphibious=True),
    },
    "tiger": {"standard": Design("Standard", TIGER, teams=1)},
}
