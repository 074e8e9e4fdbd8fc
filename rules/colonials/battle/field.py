"""The battlefield at one moment, as the world or one seat's view has it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.boards.hexes.grid import Hex
from rules.colonials.battle.state import Battle, enemy_of
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Ground, ground_of
from rules.colonials.tables.stats import Stats, stats_of
from rules.colonials.tables.terrain import WATERS, TerrainRow
from rules.engine import Entities, recalled


@dataclass(frozen=True, eq=False)
class Battlefield:
    battle: Battle
    ground: Ground
    stats: Stats
    units: Mapping[str, Unit]
    """Sorted by tag, so that no result depends on their random ids."""

    def at(self, hex: Hex | None) -> tuple[Unit, ...]:
        return self._by_hex.get(hex, ())

    def of(self, side: str) -> list[Unit]:
        """A side's units that are still in the battle, wherever they are."""
        return [unit for unit in self.units.values() if unit.side == side and not unit.lost]

    def enemies_of(self, side: str) -> list[Unit]:
        """The enemy's units that are on the board."""
        return [unit for unit in self.of(enemy_of(side)) if unit.hex]

    def active_enemies_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.of(enemy_of(side)) if unit.is_active]

    def teammates(self, unit: Unit) -> list[Unit]:
        peers = self.of(unit.side) if unit.team else []
        return [each for each in peers if each.team == unit.team and each.id != unit.id]

    def passengers(self, vehicle: Unit) -> list[Unit]:
        return [unit for unit in self.of(vehicle.side) if unit.carrier == vehicle.id]

    def position(self, unit: Unit) -> Hex | None:
        """A passenger is where his vehicle is."""
        return self.units[unit.carrier].hex if unit.carrier else unit.hex

    @cached_property
    def _by_hex(self) -> Mapping[Hex | None, tuple[Unit, ...]]:
        found: dict[Hex | None, tuple[Unit, ...]] = {}
        for unit in self.units.values():
            if unit.hex:
                found[unit.hex] = (*found.get(unit.hex, ()), unit)
        return found


def can_enter(unit: Unit, terrain: TerrainRow) -> bool:
    if not unit.is_vehicle:
        return terrain.soldiers
    fords = unit.type == "tiger" and terrain.id == "river"
    return terrain.vehicles or fords or (unit.built.amphibious and terrain.id in WATERS)


def has_room(field: Battlefield, unit: Unit, hex: Hex) -> bool:
    """One unit to a hex, though Medics and Mechanics may share with friends."""
    return all(
        other.id == unit.id
        or (other.side == unit.side and (other.is_specialist or unit.is_specialist))
        for other in field.at(hex)
    )


@recalled
def field_of(entities: Entities) -> Battlefield:
    units = sorted(entities.all(Unit), key=lambda unit: (unit.side, not unit.team, unit.tag))
    return Battlefield(
        entities.the(Battle),
        ground_of(entities),
        stats_of(entities),
        {unit.id: unit for unit in units},
    )
