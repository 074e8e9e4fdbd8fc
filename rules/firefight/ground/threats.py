"""The threats that an action leaves in place: an aim, a covered zone or a fire lane."""

from abc import abstractmethod
from typing import ClassVar

from rules.boards.ground.fields import Field, arc, corridor
from rules.boards.ground.geometry import Point, bearing
from rules.engine import Entities, Entity, Id, Play, Real, adds_field
from rules.firefight.fighter import ARC
from rules.firefight.ground.pieces import Place, Token, TokenRef, fighter_of, sees, walls
from rules.firefight.tables.weapons import BANDS, FAR_EDGE, Band, Mode, Weapon


class Threat(Entity):
    """Something that fires on a mover. It lasts until the end of the turn at most."""

    noun: ClassVar[str] = "arc"

    token: TokenRef

    @abstractmethod
    def field(self, entities: Entities) -> Field | None:
        """The ground on which a mover draws its fire."""

    def still_holds(self, entities: Entities) -> bool:
        return not fighter_of(entities, self.token).skin.is_down


class Arc(Threat):
    """A weapon held ready, from where its owner stands. A token has one at most."""

    upgrades = (adds_field("card", None),)

    reach: int
    """How far the weapon can snap."""
    card: Id | None = None
    """The weapon's card. Taking another in hand ends the arc, unless it was stored without one."""

    def still_holds(self, entities: Entities) -> bool:
        in_hand = fighter_of(entities, self.token).weapon.card
        return super().still_holds(entities) and self.card in (None, in_hand)


class Aim(Arc):
    kind = "aim"

    target: TokenRef

    def field(self, entities: Entities) -> Field | None:
        origin, goal = (entities.get(Token, id).at for id in (self.token, self.target))
        if not self.reach:
            return None
        return arc(origin, bearing(origin, goal), ARC, self.reach, walls(entities))

    def still_holds(self, entities: Entities) -> bool:
        owner, tracked = (fighter_of(entities, id) for id in (self.token, self.target))
        is_a_target = tracked.side != owner.side and not tracked.skin.is_down
        in_sight = sees(entities, entities.get(Token, self.token), entities.get(Token, self.target))
        return super().still_holds(entities) and is_a_target and in_sight

    def outlasts_fire(self, entities: Entities, mode: Mode, target: Token) -> bool:
        """An aim survives fire at its own target, and a snap at another target in its arc."""
        field = self.field(entities)
        is_near = field is not None and field.holds(target.at)
        return target.id == self.target or (mode == "snap" and is_near)


class CoveredZone(Arc):
    kind = "covered_zone"

    bearing: Real
    degrees: int

    def field(self, entities: Entities) -> Field:
        origin = entities.get(Token, self.token).at
        return arc(origin, self.bearing, self.degrees, self.reach, walls(entities))


class Lane(Threat):
    kind = "fire_lane"
    noun = "fire lane"
    upgrades = (adds_field("fired_from", None),)

    bearing: Real
    band: Band
    """The range band of the aim point. The lane ends at the far edge of that band."""
    dice: int
    mode: Mode
    weapon: Weapon
    """The weapon card as it was when the lane was fired."""
    fired_from: Place | None = None
    """Where the shooter stood, once they have left."""

    def muzzle(self, entities: Entities) -> Point:
        return self.fired_from or entities.get(Token, self.token).at

    def band_for(self, movers: Band | None) -> Band:
        """The mover's own band, unless the card has a blank there."""
        return movers if movers and self.weapon.cell(self.mode, movers) else self.band

    def field(self, entities: Entities) -> Field:
        widest = self.weapon.cell("beaten_zone", self.band) or 1
        widths = tuple(
            (FAR_EDGE[band], self.weapon.cell("beaten_zone", band) or widest)
            for band in BANDS[: BANDS.index(self.band) + 1]
        )
        return corridor(self.muzzle(entities), self.bearing, widths, walls(entities))


THREATS: tuple[type[Threat], ...] = (Lane, CoveredZone, Aim)


def threats(entities: Entities) -> list[Threat]:
    return [threat for kind in THREATS for threat in entities.all(kind)]


def aim_of(entities: Entities, token: str) -> Aim | None:
    return next((aim for aim in entities.all(Aim) if aim.token == token), None)


def give_up(play: Play, token: Token, kind: type[Arc]) -> None:
    for threat in threats(play.world):
        if threat.token == token.id and isinstance(threat, kind):
            play.remove(threat)


def leave_position(play: Play, token: Token) -> None:
    """Whoever moves, or is moved, loses their arc. Their lanes stay where they were laid."""
    give_up(play, token, Arc)
    for lane in play.world.all(Lane):
        if lane.token == token.id:
            play.change(lane, fired_from=lane.muzzle(play.world))
