"""What an action leaves hanging over the ground: an aim, a covered zone or a fire lane."""

from abc import abstractmethod
from typing import ClassVar

from rules.boards.ground.fields import Field, arc, corridor
from rules.boards.ground.geometry import bearing
from rules.engine.entity import Entity
from rules.engine.play import Play
from rules.engine.shelves import Shelves
from rules.engine.values import Real
from rules.firefight.equipment.weapons import BANDS, FAR_EDGE, Band, Mode, Weapon
from rules.firefight.fighters.fighter import ARC
from rules.firefight.ground.pieces import Token, TokenRef, walls


class Threat(Entity):
    """A token has at most one of each kind, and none outlasts the turn."""

    noun: ClassVar[str] = "arc"

    token: TokenRef

    @abstractmethod
    def field(self, shelves: Shelves) -> Field | None:
        """The ground on which a mover draws its fire."""


class Aim(Threat):
    kind = "aim"

    target: TokenRef
    reach: int
    """How far the weapon can snap."""

    def field(self, shelves: Shelves) -> Field | None:
        origin, goal = (shelves.get(Token, id).at for id in (self.token, self.target))
        if not self.reach:
            return None
        return arc(origin, bearing(origin, goal), ARC, self.reach, walls(shelves))


class CoveredZone(Threat):
    kind = "covered_zone"

    bearing: Real
    degrees: int
    reach: int

    def field(self, shelves: Shelves) -> Field:
        origin = shelves.get(Token, self.token).at
        return arc(origin, self.bearing, self.degrees, self.reach, walls(shelves))


class Lane(Threat):
    kind = "fire_lane"
    noun = "fire lane"

    bearing: Real
    band: Band
    """That of the aim point. The lane ends at its far edge."""
    dice: int
    mode: Mode
    weapon: Weapon
    """The card as it was when the rounds left the muzzle."""

    def field(self, shelves: Shelves) -> Field:
        widest = self.weapon.cell("beaten_zone", self.band) or 1
        widths = tuple(
            (FAR_EDGE[band], self.weapon.cell("beaten_zone", band) or widest)
            for band in BANDS[: BANDS.index(self.band) + 1]
        )
        return corridor(shelves.get(Token, self.token).at, self.bearing, widths, walls(shelves))


THREATS: tuple[type[Threat], ...] = (Lane, CoveredZone, Aim)


def threats(shelves: Shelves) -> list[Threat]:
    return [threat for kind in THREATS for threat in shelves.all(kind)]


def aim_of(shelves: Shelves, token: str) -> Aim | None:
    return next((aim for aim in shelves.all(Aim) if aim.token == token), None)


def give_up(play: Play, token: Token, *kinds: type[Threat]) -> None:
    for threat in threats(play.world):
        if threat.token == token.id and isinstance(threat, kinds):
            play.remove(threat)
