"""The hit location chart, and how cover and armor affect one hit."""

from collections.abc import Mapping
from typing import Literal, get_args

from rules.boards.ground.geometry import Quadrant
from rules.engine import Value

Location = Literal["head", "chest", "right_arm", "left_arm", "right_leg", "left_leg"]
"""A part of the body that wears armor and takes wounds. Right and left are the target's own."""
Spot = Literal[
    "right_leg", "left_leg", "right_arm", "left_arm", "lower_chest", "chest", "upper_chest", "head"
]
"""A part that cover can hide. The lower chest is on the right, the upper chest on the left."""
Call = Literal["legs", Location]
"""A called location, or going for the legs."""
Hand = Literal["right", "left"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
CALLS: tuple[Call, ...] = get_args(Call)

EITHER_ARM = 4
CHART: Mapping[int, Spot] = {
    1: "right_leg",
    2: "left_leg",
    3: "right_arm",
    5: "left_arm",
    6: "lower_chest",
    7: "chest",
    8: "chest",
    9: "upper_chest",
    10: "head",
}
FLANK: Mapping[Hand, tuple[Spot, ...]] = {
    "right": ("right_leg", "right_arm", "lower_chest"),
    "left": ("left_leg", "left_arm", "upper_chest"),
}
ARM: Mapping[Hand, Spot] = {"right": "right_arm", "left": "left_arm"}
OTHER: Mapping[Hand, Hand] = {"right": "left", "left": "right"}
LEG_BELOW: Mapping[Spot, Spot] = {"right_arm": "right_leg", "left_arm": "left_leg"}
MIRROR: Mapping[Spot, Spot] = {
    spot: opposite
    for hand, flank in FLANK.items()
    for spot, opposite in zip(flank, FLANK[OTHER[hand]], strict=True)
}


class Cover(Value):
    """A piece of cover as it stands between one shooter and one target."""

    name: str
    hides: tuple[Spot, ...]
    resistance: int


class Hit(Value):
    """One location die, followed through the call, the aspect, the cover and the armor."""

    spot: Spot
    miss: str = ""
    """Why it is a miss after all."""
    behind_cover: bool = False
    stopped: bool = False
    """Whether the cover held."""
    penetration: int = 0
    """What is left of the weapon's, after any cover."""
    armor: int = 0
    damage: int = 0

    @property
    def location(self) -> Location:
        return location_of(self.spot)

    @property
    def lands(self) -> bool:
        return not self.miss and not self.stopped


class Exposure(Value):
    """Everything that decides what one attack's hits do to a target."""

    penetration: int
    damage: int
    aspect: Quadrant = "front"
    cover: Cover | None = None
    call: Call | None = None
    armor: tuple[int, ...] = (0,) * len(LOCATIONS)
    """Each location's resistance to this type of damage, in the order of `LOCATIONS`."""

    def spots(self, face: int) -> tuple[Spot, ...]:
        """The spot that a die shows, or the right and left arms if a toss must decide."""
        if face != EITHER_ARM:
            return (CHART[face],)
        if self.aspect in ("right", "left"):
            return (ARM[self.aspect],)
        if self.call in ("right_arm", "left_arm"):
            return (self.call,)
        return tuple(ARM.values())

    def hit(self, spot: Spot) -> Hit:
        if self.call == "legs":
            spot = LEG_BELOW.get(spot, spot)
        if miss := self._miss(spot):
            return Hit(spot=spot, miss=miss)
        penetration, behind_cover = self.penetration, False
        if self.cover and spot in self.cover.hides:
            if penetration <= self.cover.resistance:
                return Hit(spot=spot, behind_cover=True, stopped=True)
            penetration, behind_cover = penetration - self.cover.resistance, True
        armor = self.armor[LOCATIONS.index(location_of(spot))]
        return Hit(
            spot=spot,
            behind_cover=behind_cover,
            penetration=penetration,
            armor=armor,
            damage=max(0, self.damage - max(0, armor - penetration)),
        )

    def is_wasted(self, face: int) -> bool:
        """Whether a die cannot reach the body, so that a re-roll has nothing to lose."""
        return not any(self.hit(spot).lands for spot in self.spots(face))

    def _miss(self, spot: Spot) -> str:
        if self.call == "legs":
            if spot not in LEG_BELOW.values():
                return "not a leg"
        elif self.call and location_of(spot) != self.call:
            return "not the called location"
        if self.aspect in ("right", "left") and spot in FLANK[OTHER[self.aspect]]:
            return "on the far side"
        return ""


def location_of(spot: Spot) -> Location:
    return "chest" if spot in ("lower_chest", "upper_chest") else spot
