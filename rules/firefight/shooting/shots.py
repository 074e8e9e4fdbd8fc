"""Lining up a shot. Its check, its odds, its dice and its card all read the one `Shot`."""

from rules.common.wording import counted, spaced
from rules.dice.cup import Die
from rules.engine import Entities, Id, Preview, Reckoning, Refusal, Value
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Token
from rules.firefight.ground.sightline import Sightline, sightline
from rules.firefight.ground.threats import Lane, aim_of
from rules.firefight.shooting import odds
from rules.firefight.tables.locations import LOCATIONS, Call, Exposure
from rules.firefight.tables.protection import Armors
from rules.firefight.tables.weapons import (
    AUTOMATIC,
    MODE_NAMES,
    NEEDS_AIM,
    Band,
    Mode,
    Weapon,
    Weapons,
    span_of,
)

FIRE_LANE = "Fire lane"


class Shot(Value):
    token: Id
    target: Id
    name: str
    """Such as "Burst" or "Fire lane"."""
    weapon: Weapon
    mode: Mode
    band: Band
    dice: int
    to_hit: Reckoning
    """Empty for automatic fire, which no modifier touches."""
    exposure: Exposure
    situation: str
    rerolls: tuple[str, ...] = ()
    """The source of each location re-roll still in hand."""

    @property
    def hitting_faces(self) -> range:
        """Automatic fire hits high. All else hits strictly under its to-hit number."""
        if self.mode in AUTOMATIC:
            return range(self.weapon.cell(self.mode, self.band) or 7, 7)
        return range(1, min(self.to_hit.total, 7))

    @property
    def locations(self) -> int:
        return self.weapon.cell("locations", self.band) or 1

    @property
    def hits_on(self) -> str:
        return f"hits on {span_of(self.hitting_faces)}"

    @property
    def calling(self) -> str:
        call = self.exposure.call
        if call is None:
            return ""
        return ", going for the legs" if call == "legs" else f", calling the {spaced(call)}"

    @property
    def preview(self) -> Preview:
        chances = odds.chances(
            self.exposure, self.dice, len(self.hitting_faces), self.locations, len(self.rerolls)
        )
        rerolls = f", {counted(len(self.rerolls), 'location re-roll')}" if self.rerolls else ""
        return Preview(
            reckoning=self.to_hit, odds=chances, dice=f"{self.dice}d6, {self.hits_on}{rerolls}"
        )

    def read(self, die: Die) -> Die:
        return die.read_as("hit" if die.face in self.hitting_faces else "plain")


def weapon_of(entities: Entities, fighter: Fighter) -> Weapon:
    weapon = entities.the(Weapons).find(fighter.weapon.card)
    if weapon is None:
        raise Refusal(f"{fighter.name} has no weapon in hand.")
    return weapon


def usable_weapon(entities: Entities, fighter: Fighter) -> Weapon:
    weapon = weapon_of(entities, fighter)
    if fighter.skin.working_arms == 0:
        raise Refusal(f"{fighter.name} has no arm left to hold a weapon.")
    if fighter.skin.working_arms == 1 and weapon.two_handed:
        raise Refusal(f"{weapon.name} takes two hands, and {fighter.name} has the use of one.")
    return weapon


def loaded_weapon(entities: Entities, fighter: Fighter, mode: Mode) -> Weapon:
    weapon = usable_weapon(entities, fighter)
    if mode not in weapon.modes:
        raise Refusal(f"{weapon.name} has no {MODE_NAMES[mode]} mode.")
    rounds = fighter.weapon.rounds_in(weapon)
    if rounds == 0:
        raise Refusal(f"{weapon.name} is empty. Reload it first.")
    if rounds < weapon.dice(mode):
        raise Refusal(
            f"{MODE_NAMES[mode].capitalize()} takes {weapon.dice(mode)} rounds, "
            f"and {weapon.name} has {rounds}."
        )
    return weapon


def require_range(weapon: Weapon, mode: Mode, band: Band | None, metres: float) -> Band:
    if band is None or weapon.cell(mode, band) is None:
        where = f"in the {band} band" if band else "beyond 2000 m"
        raise Refusal(
            f"Out of range at {metres:g} m: {weapon.name} has no {MODE_NAMES[mode]} fire {where}."
        )
    return band


def require_target(entities: Entities, shooter: Token, target: Token) -> Sightline:
    if target.side == shooter.side:
        raise Refusal(f"{target.name} is on {shooter.name}'s own side.")
    if target.down:
        raise Refusal(f"{target.name} is already down.")
    line = sightline(entities, shooter, target)
    if not line.clear:
        raise Refusal(f"{shooter.name} has no line of sight to {target.name}.")
    return line


def line_up(
    entities: Entities,
    shooter: Token,
    target: Token,
    mode: Mode,
    call: Call | None = None,
    *,
    assault: bool = False,
) -> Shot:
    """The shot as it would be fired, or a refusal that says why it cannot be."""
    fighter = entities.get(Fighter, shooter.character)
    weapon = loaded_weapon(entities, fighter, mode)
    line = require_target(entities, shooter, target)
    band = require_range(weapon, mode, line.band, line.metres)
    aim = aim_of(entities, shooter.id)
    aimed = aim is not None and aim.target == target.id and not assault
    if mode in NEEDS_AIM and not aimed:
        raise Refusal(f"{shooter.name} must aim at {target.name} first.")
    called = call not in (None, "legs")
    if called and mode in AUTOMATIC:
        raise Refusal(f"{MODE_NAMES[mode].capitalize()} cannot call a location.")
    if assault and fighter.skin.strength < weapon.weight:
        raise Refusal(
            f"{weapon.name} takes strength {weapon.weight} to fire on the move, "
            f"and {fighter.name} has {fighter.skin.strength}."
        )

    to_hit = Reckoning()
    if mode not in AUTOMATIC:
        to_hit = (
            to_hit.plus(weapon.cell(mode, band) or 0, f"{mode.capitalize()} at {band}:")
            .plus(fighter.level(weapon.skill), spaced(weapon.skill))
            .plus(-(target.pace == "sprint"), "target sprinting")
            .plus(-assault, "assault")
            .plus(-fighter.skin.has_wounded_arm, "wounded arm")
            .plus(line.modifier, "GM's ruling")
        )
    rerolls = {
        "aim": aimed and target.is_stationary,
        "scope": called and weapon.scoped,
        "sniper": called and fighter.level("sniper") > 0,
    }
    return Shot(
        token=shooter.id,
        target=target.id,
        name="Assault" if assault else MODE_NAMES[mode].capitalize(),
        weapon=weapon,
        mode=mode,
        band=band,
        dice=weapon.dice(mode),
        to_hit=to_hit,
        exposure=_exposure(entities, weapon, target, line, call),
        situation=str(line),
        rerolls=() if fighter.rerolls == "never" else tuple(filter(rerolls.get, rerolls)),
    )


def lane_shot(entities: Entities, lane: Lane, mover: Token) -> Shot:
    """A lane's shot at a mover, measured from where the lane was fired."""
    shooter = entities.get(Token, lane.token).showing_all(at=lane.muzzle(entities))
    line = sightline(entities, shooter, mover)
    return Shot(
        token=lane.token,
        target=mover.id,
        name=FIRE_LANE,
        weapon=lane.weapon,
        mode=lane.mode,
        band=lane.band_for(line.band),
        dice=lane.dice,
        to_hit=Reckoning(),
        exposure=_exposure(entities, lane.weapon, mover, line, None),
        situation=str(line),
    )


def _exposure(
    entities: Entities, weapon: Weapon, target: Token, line: Sightline, call: Call | None
) -> Exposure:
    worn = (entities.the(Armors).find(target.armor.on(location)) for location in LOCATIONS)
    return Exposure(
        penetration=weapon.penetration,
        damage=weapon.damage,
        aspect=line.aspect,
        cover=line.cover,
        call=call,
        armor=tuple(armor.against(weapon.damage_type) if armor else 0 for armor in worn),
    )
