"""A campaign's tables, by row id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.colonials.tables import soldiers, terrain, vehicles, weapons
from rules.colonials.tables.soldiers import ExperienceRow, SoldierRow
from rules.colonials.tables.vehicles import VehicleRow
from rules.colonials.tables.weapons import WeaponRow
from rules.common.tables.table import AnyTable, Row
from rules.engine import Entities, recalled

DEFAULTS: Mapping[type[AnyTable], Sequence[Row]] = {
    soldiers.SoldierTable: soldiers.SOLDIERS,
    soldiers.ExperienceTable: soldiers.EXPERIENCE,
    vehicles.VehicleTable: vehicles.VEHICLES,
    weapons.WeaponTable: weapons.WEAPONS,
    terrain.TerrainTable: terrain.TERRAIN,
}
TABLES = tuple(DEFAULTS)


@dataclass(frozen=True, eq=False)
class Stats:
    soldiers: Mapping[str, SoldierRow]
    experience: Mapping[str, ExperienceRow]
    vehicles: Mapping[str, VehicleRow]
    weapons: Mapping[str, WeaponRow]

    def row(self, type: str) -> SoldierRow | VehicleRow:
        return self.soldiers.get(type) or self.vehicles[type]


@recalled
def stats_of(entities: Entities) -> Stats:
    return Stats(
        soldiers={row.id: row for row in entities.the(soldiers.SoldierTable).rows},
        experience={row.id: row for row in entities.the(soldiers.ExperienceTable).rows},
        vehicles={row.id: row for row in entities.the(vehicles.VehicleTable).rows},
        weapons={row.id: row for row in entities.the(weapons.WeaponTable).rows},
    )
