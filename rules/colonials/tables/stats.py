"""A campaign's tables, by row id."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.colonials.tables import soldiers, terrain, vehicles, weapons
from rules.colonials.tables.soldiers import ExperienceRow, SoldierRow
from rules.colonials.tables.vehicles import VehicleRow
from rules.colonials.tables.weapons import WeaponRow
from rules.engine import Entities, Play

TABLES = (
    soldiers.SoldierTable,
    soldiers.ExperienceTable,
    vehicles.VehicleTable,
    weapons.WeaponTable,
    terrain.TerrainTable,
)


@dataclass(frozen=True, eq=False)
class Stats:
    soldiers: Mapping[str, SoldierRow]
    experience: Mapping[str, ExperienceRow]
    vehicles: Mapping[str, VehicleRow]
    weapons: Mapping[str, WeaponRow]

    def row(self, type: str) -> SoldierRow | VehicleRow:
        return self.soldiers.get(type) or self.vehicles[type]


def stats_of(entities: Entities) -> Stats:
    return entities.recall(_read)


def create_tables(play: Play) -> None:
    play.create(soldiers.SoldierTable, rows=soldiers.SOLDIERS)
    play.create(soldiers.ExperienceTable, rows=soldiers.EXPERIENCE)
    play.create(vehicles.VehicleTable, rows=vehicles.VEHICLES)
    play.create(weapons.WeaponTable, rows=weapons.WEAPONS)
    play.create(terrain.TerrainTable, rows=terrain.TERRAIN)


def _read(entities: Entities) -> Stats:
    return Stats(
        soldiers={row.id: row for row in entities.the(soldiers.SoldierTable).rows},
        experience={row.id: row for row in entities.the(soldiers.ExperienceTable).rows},
        vehicles={row.id: row for row in entities.the(vehicles.VehicleTable).rows},
        weapons={row.id: row for row in entities.the(weapons.WeaponTable).rows},
    )
