"""A unit is one soldier or one vehicle."""

from collections.abc import Iterator
from typing import Literal

from rules.boards.hexes.grid import Direction, Hex
from rules.colonials.army.lists import UnitType
from rules.colonials.battle.state import Phase, SideKey
from rules.colonials.tables.soldiers import SPECIALISTS, Experience
from rules.colonials.tables.stats import Stats
from rules.colonials.tables.vehicles import DESIGNS, Design
from rules.colonials.tables.weapons import SIZE_OF, WeaponId
from rules.common.sides.side import in_command
from rules.engine import Entity, Id, Json, Name, Play, Seat, Value, World

Level = Literal[1, 2]


class Exertion(Value):
    """What a unit has done in its side's latest turn."""

    origin: Hex | None = None
    hexes: int = 0
    spent: int = 0
    """Movement, in half points."""
    fired: tuple[int, ...] = ()
    worked: bool = False
    grounded: bool = False
    """It landed in rough ground, and so can neither move nor attack."""
    passed: Phase | None = None
    """The phase in which it was told to wait, and so left the list of those yet to act."""
    deeds: tuple[str, ...] = ()
    """Its lines in the turn report."""


class Beam(Value):
    """One laser, held on its target."""

    target: Id
    slot: int


def _a_beam_for_each_laser(unit: Json) -> Json:
    rest = {name: value for name, value in unit.items() if name != "beam"}
    return {**rest, "beams": [unit["beam"]] if unit.get("beam") else []}


class Unit(Entity):
    kind = "unit"
    upgrades = (_a_beam_for_each_laser,)

    side: SideKey
    name: Name
    tag: str
    """The few letters on its counter."""
    type: UnitType
    team: str = ""
    experience: Experience = "regular"
    design: str = ""
    weapons: tuple[WeaponId, ...] = ()
    points: int = 0

    hex: Hex | None = None
    facing: Direction = 0
    aloft: bool = False
    carrier: Id | None = None
    stacked: bool = False
    """It landed on another unit, and has not moved since."""

    lost: bool = False
    wounded: bool = False
    shaken: bool = False
    rattled: bool = False
    """A teammate has fallen since his last morale check."""
    damage: tuple[Level, ...] = ()
    threw_grenade: bool = False
    beams: tuple[Beam, ...] = ()

    turn: Exertion = Exertion()
    parried: int = 0
    """How many hits his Shields have parried in the current turn, whichever side's it is."""
    met_a_landing: bool = False

    @property
    def at(self) -> Hex:
        assert self.hex is not None, f"{self.name} is not on the board"
        return self.hex

    @property
    def is_vehicle(self) -> bool:
        return self.type in DESIGNS

    @property
    def is_active(self) -> bool:
        """Whether it is on the board and able to act."""
        return self.hex is not None and not self.wounded

    @property
    def is_specialist(self) -> bool:
        return self.type in SPECIALISTS

    @property
    def built(self) -> Design:
        return DESIGNS[self.type][self.design]

    @property
    def has_moved(self) -> bool:
        return self.turn.hexes > 0

    @property
    def has_attacked(self) -> bool:
        """Whether it attacked in its side's latest turn, or has since met a landing paratroop."""
        return bool(self.turn.fired) or self.met_a_landing

    @property
    def is_burdened(self) -> bool:
        """A medium weapon slows any soldier but Marcinko, and spoils his camouflage."""
        return self.type != "marcinko" and "medium" in map(SIZE_OF.get, self.weapons)

    def speed(self, stats: Stats) -> int:
        speed = stats.row(self.type).speed
        if not self.is_vehicle:
            return max(0, speed - self.is_burdened)
        if 2 in self.damage:
            return 0
        return (speed + self.built.speed) // (2 if self.damage else 1)

    def armor(self, stats: Stats) -> int:
        return stats.row(self.type).armor + (self.built.armor if self.is_vehicle else 0)

    def toughness(self, stats: Stats) -> int:
        return stats.row(self.type).toughness + (self.built.toughness if self.is_vehicle else 0)


def shown_units(world: World, seat: Seat) -> Iterator[Unit]:
    """Paratroops are their side's secret until they drop."""
    return (unit for unit in world.all(Unit) if not unit.aloft or in_command(seat, unit.side))


def update_turn(play: Play, unit: Unit, **done: object) -> Unit:
    return play.change(unit, turn=play.get(Unit, unit.id).turn.but(**done))


def report(play: Play, unit: Unit, deed: str) -> None:
    """Add a sentence to the turn report."""
    update_turn(play, unit, deeds=(*play.get(Unit, unit.id).turn.deeds, deed))
