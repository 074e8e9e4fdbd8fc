"""Working an attack out before any die is rolled. The odds, the roll and the card all read this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, cycle, islice
from math import prod

from rules.boards.hexes.grid import Hex, distance, neighbours
from rules.colonials.battle.field import Battlefield
from rules.colonials.battle.orders import chance_of
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.beams import is_lit_for
from rules.colonials.combat.camouflage import concealment, must_be_hit_twice
from rules.colonials.combat.guns import Gun, require_line, require_range
from rules.colonials.tables.terrain import COVER_PENALTY
from rules.colonials.tables.weapons import SHIELD_ARMOR
from rules.engine import Chance, Preview, Reckoning, Refusal, Term

PIERCE_MARGIN = 3
PARRIES_A_SHIELD = 2
LOCKS_ON = 4
STRAYS_ON = 2
NEVER = 7


@dataclass(frozen=True)
class Aim:
    """The number that a die must reach to hit, with its reasons."""

    terms: tuple[tuple[int, str], ...]
    rolls: int = 1
    """How many dice must all hit."""

    @property
    def needed(self) -> int:
        """A natural 1 always misses."""
        return max(2, sum(amount for amount, _ in self.terms))

    @property
    def chance(self) -> float:
        return chance_of(self.needed) ** self.rolls

    @property
    def reckoning(self) -> Reckoning:
        terms = (Term(amount=amount, reason=reason) for amount, reason in self.terms if amount)
        return Reckoning(terms=tuple(terms))

    def __str__(self) -> str:
        return f"{self.needed}+ to hit" + (", twice for camouflage" if self.rolls > 1 else "")


@dataclass(frozen=True)
class Blow:
    """The numbers that the Shield, pierce and hurt dice must reach once a weapon has hit."""

    parries: int
    """How many more hits the target's Shields will meet this turn."""
    shield: int
    pierce: int
    hurt: int
    why: str

    def chance(self, *, parried: bool) -> float:
        return (
            chance_of(self.shield if parried else 0) * chance_of(self.pierce) * chance_of(self.hurt)
        )


@dataclass(frozen=True)
class Salvo:
    """All the shots of one attack, declared before any is rolled."""

    shooter: Unit
    gun: Gun
    shots: tuple[tuple[Unit, Aim], ...]
    bonus: int = 0
    crowding: int | None = None
    """How many hexes around the target are occupied, or None if no roll to lock is needed."""

    @property
    def targets(self) -> list[Unit]:
        return list({target.id: target for target, _ in self.shots}.values())

    @property
    def lock_penalty(self) -> int:
        """What a missile takes from its die when it rolls to lock."""
        return (self.crowding or 0) - self.bonus

    @property
    def lock_chance(self) -> float:
        return 1 if self.crowding is None else chance_of(LOCKS_ON + self.lock_penalty)

    def blow_to(self, field: Battlefield, target: Unit) -> Blow:
        return blow_of(field, self.gun, distance(self.shooter.at, target.at), target, self.bonus)

    def chance_to_harm(self, field: Battlefield) -> float:
        return chance_to_harm(field, [self])

    def preview(self, field: Battlefield) -> Preview:
        target, aim = self.shots[0]
        hit = "hit" if len(self.shots) == 1 else "hit a shot"
        odds = [
            Chance(of=hit, chance=self.lock_chance * aim.chance),
            Chance(of="harm", chance=self.chance_to_harm(field)),
        ]
        burst = f"{len(self.shots)} shots, each " if len(self.shots) > 1 else ""
        dice = f"{burst}{aim}. {self.blow_to(field, target).why}"
        if self.crowding is not None:
            flies_on = chance_of(STRAYS_ON + self.lock_penalty)
            odds[:0] = [
                Chance(of="lock", chance=self.lock_chance),
                Chance(of="stray", chance=flies_on - self.lock_chance),
                Chance(of="lost", chance=1 - flies_on),
            ]
            lock = f"must lock on {LOCKS_ON + self.lock_penalty}+. {dice}"
            fate = lock if self.lock_chance else "cannot lock. Illuminate the target first."
            dice = f"With {self.crowding} occupied around the target, it {fate}"
        return Preview(reckoning=aim.reckoning, odds=tuple(odds), dice=dice)


def chance_to_harm(field: Battlefield, salvos: Sequence[Salvo]) -> float:
    """The chance that these attacks, made in turn, wound or damage at least one target."""
    shots: dict[str, list[tuple[float, Blow]]] = {}
    for salvo in salvos:
        blows = {target.id: salvo.blow_to(field, target) for target in salvo.targets}
        for target, aim in salvo.shots:
            hit = salvo.lock_chance * aim.chance
            shots.setdefault(target.id, []).append((hit, blows[target.id]))
    # Rounded, so that harmless shots give exactly 0 despite floating-point error.
    return round(1 - prod(map(_unharmed, shots.values())), 12)


def declare(
    field: Battlefield, shooter: Unit, gun: Gun, targets: Sequence[Unit], bonus: int = 0
) -> Salvo:
    """Deal an attack's shots out over its targets in turn, or refuse the attack."""
    if gun.is_area:
        raise Refusal(f"The {gun.weapon.name} is fired at a hex, not at a unit.")
    most = 1 if gun.mount.twin else gun.weapon.shots
    if not 1 <= len(targets) <= most:
        raise Refusal(f"The {gun.name} takes at least 1 target and at most {most}.")
    for target in targets:
        require_enemy(shooter, target)
        require_range(shooter, gun, target.at)
        require_line(field, shooter, gun, target.at)
        require_exposed(field, gun, target)
    if any(distance(one.at, other.at) > 1 for one, other in combinations(targets, 2)):
        raise Refusal("The targets of one burst must all be adjacent to each other.")
    split = gun.weapon.id == "gauss-smg" and len({target.at for target in targets}) > 1
    aims = [aim_at(field, shooter, gun, target, bonus, split=split) for target in targets]
    for aim in aims:
        require_possible(aim)
    count = gun.weapon.shots * (2 if gun.mount.twin else 1)
    shots = tuple(islice(cycle(zip(targets, aims, strict=True)), count))
    return Salvo(shooter, gun, shots, bonus, _crowding(field, shooter, gun, targets[0]))


def require_enemy(shooter: Unit, target: Unit) -> None:
    if target.side == shooter.side or target.hex is None:
        raise Refusal(f"{target.name} is not an enemy on the board.")


def require_exposed(field: Battlefield, gun: Gun, target: Unit) -> None:
    if not gun.ignores_camouflage and (how := concealment(field, target)):
        raise Refusal(f"{target.name} is camouflaged, {how}. Use a frag weapon, or close in.")


def require_possible(aim: Aim) -> None:
    if aim.needed > 6:
        raise Refusal(f"That would need a {aim.needed} on one die: {aim.reckoning}.")


def aim_at(
    field: Battlefield,
    shooter: Unit,
    gun: Gun,
    target: Unit,
    bonus: int = 0,
    *,
    split: bool = False,
) -> Aim:
    cover = field.ground[target.at].cover
    terms = (
        *aim_at_hex(field, shooter, gun, target.at, [target]).terms,
        (COVER_PENALTY[cover], f"{cover} cover"),
        (split, "split burst"),
        (-bonus, "landing attack"),
    )
    twice = not gun.ignores_camouflage and must_be_hit_twice(field, target)
    return Aim(terms, rolls=2 if twice else 1)


def aim_at_hex(field: Battlefield, shooter: Unit, gun: Gun, hex: Hex, units: Sequence[Unit]) -> Aim:
    lit = gun.is_heavy and any(is_lit_for(field, shooter, gun, unit) for unit in units)
    experience = field.stats.experience[shooter.experience]
    # A vehicle's Flame-Thrower reaches one hex further, and that hex is short range too.
    short = gun.weapon.short + gun.reach - gun.weapon.reach
    return Aim(
        (
            (gun.weapon.aim, gun.weapon.name),
            (distance(shooter.at, hex) > short, "long range"),
            (-experience.aim, experience.name.lower()),
            (-lit, "illuminated"),
        )
    )


def blow_of(field: Battlefield, gun: Gun, range: int, target: Unit, bonus: int = 0) -> Blow:
    power = gun.weapon.power_at(range)
    flak = not target.is_vehicle and (range > 1 or gun.is_frag)
    armor = max(0, target.armor(field.stats) - flak)
    toughness = target.toughness(field.stats)
    parries = PARRIES_A_SHIELD * target.weapons.count("shield") - target.parried

    def to_pierce(armor: int) -> int:
        return armor + PIERCE_MARGIN - power - bonus if armor <= gun.weapon.most_armor else NEVER

    shield, pierce, hurt = to_pierce(SHIELD_ARMOR), to_pierce(armor), toughness + 1 - power - bonus
    stages = (
        f"the Shield {_needs(shield)}, " if parries else "",
        f"armor {armor}{' (flak −1)' if flak else ''} {_needs(pierce)}, ",
        f"toughness {toughness} {_needs(hurt)}",
    )
    return Blow(parries, shield, pierce, hurt, f"Power {power} beats {''.join(stages)}.")


def _needs(face: int) -> str:
    return "never" if face > 6 else "always" if face <= 1 else f"on {face}+"


def _crowding(field: Battlefield, shooter: Unit, gun: Gun, target: Unit) -> int | None:
    if gun.weapon.id != "missile-launcher" or is_lit_for(field, shooter, gun, target):
        return None
    around = [units for hex in neighbours(target.at) if (units := field.at(hex))]
    confused = any(unit.side != shooter.side for units in around for unit in units)
    return len(around) if confused else None


def _unharmed(shots: Sequence[tuple[float, Blow]]) -> float:
    """The chance that none of these shots does harm. Each hit uses up a parry, if any is left."""
    by_parries_used = {0: 1.0}
    for hit, blow in shots:
        after: defaultdict[int, float] = defaultdict(float)
        for used, chance in by_parries_used.items():
            parried = used < blow.parries
            after[used] += chance * (1 - hit)
            after[used + parried] += chance * hit * (1 - blow.chance(parried=parried))
        by_parries_used = after
    return sum(by_parries_used.values())
