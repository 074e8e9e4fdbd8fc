"""An army list is a row of elements: fire teams, single soldiers and vehicles."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.colonials.tables.soldiers import TEAM_SIZE, Experience, HeroType, SoldierType, TeamType
from rules.colonials.tables.stats import Stats
from rules.colonials.tables.vehicles import DESIGNS, Design, VehicleType
from rules.colonials.tables.weapons import OF_SIZE, SIZE_OF, WeaponId
from rules.engine import Entity, Name, NotFound, Seat, SeatRef, Value, World

UnitType = Literal[SoldierType, VehicleType]
Post = Literal["squad-1", "squad-2", "squad-3", "platoon", "unattached"]

POSTS: Mapping[Post, str] = {
    "squad-1": "First squad",
    "squad-2": "Second squad",
    "squad-3": "Third squad",
    "platoon": "Platoon",
    "unattached": "Unattached",
}
SQUADS: tuple[Post, ...] = ("squad-1", "squad-2", "squad-3")
TEAM_TYPES = get_args(TeamType)
HEROES = get_args(HeroType)
MOST_ELEMENTS = 80


class Kit(Value):
    """What one soldier carries."""

    weapon: WeaponId | None = None
    second: WeaponId | None = Field(default=None, title="Second hand weapon")
    grenade: bool = False

    @property
    def weapons(self) -> tuple[WeaponId, ...]:
        grenade: WeaponId | None = "hand-grenade" if self.grenade else None
        return tuple(each for each in (self.weapon, self.second, grenade) if each)

    @property
    def fits_a_slot(self) -> bool:
        return self.weapons == (self.weapon,) and self.weapon != "hand-grenade"


class Element(Value):
    """One line of a list. It must be well formed, but it may break the army rules."""

    number: int = Field(ge=1)
    post: Post = Field(title="Serves in")
    type: UnitType
    experience: Experience = "regular"
    design: str = ""
    """Which of its type's designs a vehicle is built to."""
    kits: tuple[Kit, ...] = ()
    """There is one kit for each soldier, or for each of a vehicle's weapon slots."""

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        designs = DESIGNS.get(self.type, {"": None})
        if self.design not in designs:
            raise ValueError(f"{self.type} cannot have the design “{self.design[:20]}”")
        if len(self.kits) != (size := len(usual_kits(self.type, self.design))):
            raise ValueError(f"{self.type} takes {size} sets of weapons, not {len(self.kits)}")
        if self.type in HEROES and self.experience != "veteran":
            raise ValueError("hero is always a veteran")
        if self.is_vehicle and self.experience != "regular":
            raise ValueError("vehicle has no experience level")
        if self.is_vehicle and not all(kit.fits_a_slot for kit in self.kits):
            raise ValueError("vehicle takes exactly one weapon in each slot, and no grenade")
        return self

    @property
    def is_vehicle(self) -> bool:
        return self.type in DESIGNS

    @property
    def is_team(self) -> bool:
        return self.type in TEAM_TYPES

    @property
    def built(self) -> Design:
        return DESIGNS[self.type][self.design]

    def title(self, stats: Stats) -> str:
        return stats.row(self.type).name + (" team" if self.is_team else "")

    def cost(self, stats: Stats) -> int:
        if not self.is_vehicle:
            return sum(self.cost_of_man(stats, kit) for kit in self.kits)
        weapons = (
            stats.weapons[weapon].cost * (2 if slot.twin else 1)
            for slot, kit in zip(self.built.slots, self.kits, strict=True)
            for weapon in kit.weapons
        )
        return max(0, stats.vehicles[self.type].cost + self.built.cost) + sum(weapons)

    def cost_of_man(self, stats: Stats, kit: Kit) -> int:
        man = stats.soldiers[self.type].cost + stats.experience[self.experience].cost
        return max(0, man) + sum(stats.weapons[weapon].cost for weapon in kit.weapons)

    def rebuilt(self, design: str) -> "Element":
        """Rebuild a vehicle to another design, keeping each weapon that still fits a slot."""
        fresh = usual_element(self.number, self.post, self.type, design)
        spare = list(self.kits)
        kits = []
        for slot, usual in zip(fresh.built.slots, fresh.kits, strict=True):
            kit = next((kit for kit in spare if SIZE_OF[kit.weapons[0]] == slot.size), usual)
            spare = [each for each in spare if each is not kit]
            kits.append(kit)
        return fresh.but(kits=kits)


Elements = Annotated[tuple[Element, ...], Field(max_length=MOST_ELEMENTS)]


class Army(Entity):
    """An army list, legal or not. It is its author's secret, since it names the paratroops."""

    kind = "army"

    name: Name
    seat: SeatRef = None
    elements: Elements = ()

    def element(self, number: int) -> Element:
        for element in self.elements:
            if element.number == number:
                return element
        raise NotFound("There is no such line in this list.")


def own_armies(world: World, seat: Seat) -> Iterator[Army]:
    for army in world.all(Army):
        if seat.sees_all or army.seat == seat.id or (army.seat is None and seat.may("look")):
            yield army


def points_of(stats: Stats, elements: Elements) -> int:
    return sum(element.cost(stats) for element in elements)


USUAL_WEAPONS: Mapping[str, WeaponId | None] = {
    "gunner": "missile-launcher",
    "seal": "laser-rifle",
    "paratroop": "gauss-smg",
    "medic": None,
    "mechanic": "gauss-pistol",
    "marcinko": "autogun",
    "edson": "over-under",
    "ridgway": "gauss-smg",
}


def usual_kits(type: str, design: str = "") -> tuple[Kit, ...]:
    if type in DESIGNS:
        slots = DESIGNS[type][design].slots if design in DESIGNS[type] else ()
        return tuple(Kit(weapon=OF_SIZE[slot.size][0]) for slot in slots)
    kit = Kit(weapon=USUAL_WEAPONS.get(type, "gauss-rifle"))
    if type == "seal":
        return (kit, kit, kit, Kit(weapon="rpg"))
    return (kit,) * (TEAM_SIZE if type in TEAM_TYPES else 1)


def usual_element(number: int, post: str, type: str, design: str = "") -> Element:
    design = design or next(iter(DESIGNS.get(type, ())), "")
    return Element.model_validate(
        {
            "number": number,
            "post": post,
            "type": type,
            "design": design,
            "experience": "veteran" if type in HEROES else "regular",
            "kits": usual_kits(type, design),
        }
    )
