"""The terrain table."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rules.common.tables.table import Row, RuleTable

Terrain = Literal[
    "clear", "road", "bridge", "trees", "swamp", "building", "river", "rapids", "shallow", "deep"
]
Cover = Literal["none", "light", "thick"]

LETTERS: Mapping[Terrain, str] = {
    "clear": ".",
    "road": "=",
    "bridge": "H",
    "trees": "T",
    "swamp": "s",
    "building": "B",
    "river": "r",
    "rapids": "R",
    "shallow": "w",
    "deep": "W",
}
ROADS = ("road", "bridge")
WATERS = ("river", "rapids", "shallow", "deep")
COVER_PENALTY: Mapping[Cover, int] = {"none": 0, "light": 1, "thick": 2}


class TerrainRow(Row):
    cost: int = Field(default=1, ge=1, le=9, title="Movement points")
    soldiers: bool = Field(default=True, title="Soldiers can enter")
    vehicles: bool = Field(default=True, title="Vehicles can enter")
    cover: Cover = "none"
    blocks_sight: bool = False

    @property
    def summary(self) -> str:
        only = "" if self.soldiers == self.vehicles else "soldiers" if self.soldiers else "vehicles"
        notes = (
            f"Costs {self.cost}" if self.soldiers or self.vehicles else "Impassable",
            only and f"{only} only",
            "" if self.cover == "none" else f"{self.cover} cover",
            "blocks sight" if self.blocks_sight else "",
        )
        return ", ".join(filter(None, notes)) + "."


class TerrainTable(RuleTable[TerrainRow]):
    kind = "terrain_table"
    title = "Terrain"
    fixed = True


TERRAIN = (
    TerrainRow(id="clear", name="Clear"),
    TerrainRow(id="road", name="Road"),
    TerrainRow(id="bridge", name="Bridge"),
    TerrainRow(id="trees", name="Trees", cost=2, cover="light", blocks_sight=True),
    TerrainRow(id="swamp", name="Swamp", cost=2),
    TerrainRow(
        id="building", name="Building", cost=2, vehicles=False, cover="thick", blocks_sight=True
    ),
    TerrainRow(id="river", name="River", cost=2, vehicles=False),
    TerrainRow(id="rapids", name="Rapids", cost=2, soldiers=False, vehicles=False),
    TerrainRow(id="shallow", name="Shallow water", cost=2, vehicles=False),
    TerrainRow(id="deep", name="Deep water", cost=2, soldiers=False, vehicles=False),
)
