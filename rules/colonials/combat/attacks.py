"""Attacks on units: by one weapon, or by a whole fire team."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.boards.hexes.grid import distance
from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.orders import Order
from rules.colonials.battle.unit import Unit
from rules.colonials.combat.aiming import Salvo, chance_to_harm, declare, require_enemy
from rules.colonials.combat.firing import fire, use_gun
from rules.colonials.combat.guns import Gun, gun_of, ready_guns, require_ready
from rules.common.wording import listed
from rules.engine import Chance, Entities, Play, Preview, Refusal, Remedy, RollingCommand, View


class GunOrder(Order):
    gun: str = Field(description="A slot's number and a weapon, as in `0-gauss-rifle`.")

    def armed(self, entities: Entities) -> tuple[Battlefield, Unit, Gun]:
        field, unit = self.read(entities)
        gun = gun_of(field.stats, unit, self.gun)
        require_ready(field, unit, gun)
        return field, unit, gun


class TargetedAttack(Order):
    """An attack on a chosen unit, which must be confirmed if doctrine spares that unit."""

    against_doctrine: bool = Field(
        default=False, description="Confirms an attack on the wounded or on a Medic."
    )

    def require_doctrine(self, field: Battlefield, targets: Sequence[Unit]) -> None:
        if (warning := doctrine_warning(field, targets)) and not self.against_doctrine:
            anyway = Remedy("Attack anyway", self.but(against_doctrine=True).as_json())
            raise Refusal(warning, remedy=anyway)

    def log_breach(self, play: Play, targets: Sequence[Unit]) -> None:
        field, unit = self.read(play.world)
        if doctrine_warning(field, targets):
            names = listed([each.name for each in targets if is_spared(field, each)])
            play.tell(f"Against doctrine, {unit.name} attacks {names}.", tone="stress")


class Attack(TargetedAttack, GunOrder, RollingCommand):
    """Attack with one weapon. A burst's shots are dealt out over the targets in turn."""

    type: Literal["attack"] = "attack"
    targets: Annotated[tuple[str, ...], Field(max_length=6)]

    def check(self, view: View) -> None:
        field, _ = self.given(view, "combat")
        self.require_doctrine(field, self._salvo(view).targets)

    def preview(self, view: View) -> Preview:
        field, salvo = field_of(view), self._salvo(view)
        return salvo.preview(field).but(warning=doctrine_warning(field, salvo.targets))

    def run(self, play: Play) -> None:
        salvo = self._salvo(play.world)
        self.log_breach(play, salvo.targets)
        use_gun(play, salvo.shooter, salvo.gun, salvo.targets, in_turn=True)
        fire(play, salvo)

    def _salvo(self, entities: Entities) -> Salvo:
        targets = [entities.get(Unit, id) for id in self.targets]
        return declare(*self.armed(entities), targets)


class FireTeam(TargetedAttack):
    """Have a soldier's whole team fire at one target until it is down. The rest keep their shots.

    Each uses his best weapon, but no grenade is thrown, no Scatterpack fired, and no laser taken
    off another target that it lights.
    """

    type: Literal["fire_team"] = "fire_team"
    target: str

    def check(self, view: View) -> None:
        field, unit = self.given(view, "combat")
        target = view.get(Unit, self.target)
        require_enemy(unit, target)
        if not unit.team:
            raise Refusal(f"{unit.name} is not in a fire team.")
        if not volley(field, unit, target):
            raise Refusal(f"Nobody in team {unit.team} can harm {target.name}.")
        self.require_doctrine(field, [target])

    def preview(self, view: View) -> Preview:
        field, unit = self.read(view)
        target = view.get(Unit, self.target)
        salvos = volley(field, unit, target)
        firers = listed([each.shooter.tag for each in salvos])
        return Preview(
            odds=(Chance(of="harm", chance=chance_to_harm(field, salvos)),),
            dice=f"{firers} in turn, until the target is down.",
            warning=doctrine_warning(field, [target]),
        )

    def run(self, play: Play) -> None:
        field, unit = self.read(play.world)
        target = play.get(Unit, self.target)
        self.log_breach(play, [target])
        for planned in volley(field, unit, target):
            field = field_of(play.world)
            man, now = field.units[planned.shooter.id], field.units[target.id]
            if now.lost or now.wounded != target.wounded:
                break
            # Each man aims afresh, since a stray missile may have changed the field.
            for salvo in salvos_of(field, man, planned.gun, [now]) if man.is_active else ():
                use_gun(play, man, salvo.gun, [now], in_turn=True)
                fire(play, salvo)


def is_spared(field: Battlefield, target: Unit) -> bool:
    """Doctrine spares the wounded and their doctors, except in defence of the home world."""
    defending = field.battle.terms.home_world not in (None, target.side)
    return (target.wounded or target.type == "medic") and not defending


def doctrine_warning(field: Battlefield, targets: Sequence[Unit]) -> str:
    if any(is_spared(field, target) for target in targets):
        return "Colonial doctrine frowns on attacking the wounded and their doctors."
    return ""


def volley(field: Battlefield, unit: Unit, target: Unit) -> list[Salvo]:
    salvos = []
    for man in (unit, *field.teammates(unit)):
        guns = [gun for gun in ready_guns(field, man) if not _is_held_back(man, gun, target)]
        options = [salvo for gun in guns for salvo in salvos_of(field, man, gun, [target])]
        best = max(options, key=lambda salvo: salvo.chance_to_harm(field), default=None)
        if best and best.chance_to_harm(field):
            salvos.append(best)
    return salvos


def _is_held_back(man: Unit, gun: Gun, target: Unit) -> bool:
    """Spending a grenade, or giving up a lit target, takes an order of its own."""
    lights_another = any(beam.slot == gun.slot and beam.target != target.id for beam in man.beams)
    return gun.weapon.id == "hand-grenade" or lights_another


def salvos_of(field: Battlefield, unit: Unit, gun: Gun, targets: Sequence[Unit]) -> Iterator[Salvo]:
    """Yield an attack on each of these targets that the gun can be fired at."""
    for target in targets:
        if distance(unit.at, target.at) <= gun.reach:
            try:
                yield declare(field, unit, gun, [target])
            except Refusal:
                continue
