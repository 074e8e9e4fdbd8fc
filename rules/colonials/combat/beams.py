"""How long a laser's light stays on its target."""

from collections.abc import Sequence

from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.unit import Beam, Unit
from rules.colonials.combat.guns import Gun, is_knocked_out
from rules.engine import Play


def live_beams(field: Battlefield, unit: Unit) -> list[Beam]:
    """A beam lasts while its laser works, and whoever holds it can see the target."""
    return [
        beam
        for beam in unit.beams
        if unit.is_active and not is_knocked_out(unit, beam.slot)
        if (there := field.units[beam.target].hex) and field.ground.sees(unit.at, there)
    ]


def is_lit_for(field: Battlefield, shooter: Unit, gun: Gun, target: Unit) -> bool:
    """A laser never aids its own shot."""
    return any(
        beam.target == target.id and (each.id, beam.slot) != (shooter.id, gun.slot)
        for each in field.of(shooter.side)
        if each.beams
        for beam in live_beams(field, each)
    )


def turn_laser(play: Play, unit: Unit, gun: Gun, targets: Sequence[Unit]) -> None:
    """A laser that is aimed elsewhere leaves its old target. The unit's other lasers stay put."""
    aimed_at = {target.id for target in targets}
    kept = [beam for beam in unit.beams if beam.slot != gun.slot or aimed_at == {beam.target}]
    play.change(unit, beams=kept)


def shake_off_beams(play: Play, mover: Unit) -> None:
    """A target that moves must be illuminated afresh."""
    for each in play.world.all(Unit):
        if each.beams:
            play.change(each, beams=[beam for beam in each.beams if beam.target != mover.id])


def end_broken_beams(play: Play) -> None:
    """Remove broken beams, so that none returns when its holder recovers or regains sight."""
    for unit in play.world.all(Unit):
        if unit.beams and len(live := live_beams(field_of(play.world), unit)) < len(unit.beams):
            play.change(unit, beams=live)
