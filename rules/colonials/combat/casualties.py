"""What becomes of a unit that is hurt or lost."""

from rules.boards.hexes.grid import Hex, distance, within
from rules.colonials.battle.field import can_enter, field_of, has_room
from rules.colonials.battle.orders import read_against, tell_card
from rules.colonials.battle.unit import Level, Unit
from rules.engine import Play, Verdict

KILLS_A_SOLDIER = 4
DESTROYS_A_VEHICLE = 5
BAILS_OUT_ON = 4


def harm_done(unit: Unit, margin: int) -> str:
    """What the roll to hurt does, by how far it beat the unit's toughness."""
    if not unit.is_vehicle:
        return "killed" if unit.wounded or margin >= KILLS_A_SOLDIER else "wounded"
    return "destroyed" if margin >= DESTROYS_A_VEHICLE else f"damaged (level {_level(margin)})"


def hurt(play: Play, unit: Unit, margin: int) -> None:
    harm = harm_done(unit, margin)
    if harm == "wounded":
        play.change(unit, wounded=True)
        _mark_team_for_morale(play, unit)
    elif harm in ("killed", "destroyed"):
        passengers = field_of(play.world).passengers(unit)
        lose(play, unit)
        for passenger in passengers:
            _bail_out(play, passenger, unit)
    else:
        play.change(unit, damage=(*unit.damage, _level(margin)))


def lose(play: Play, unit: Unit) -> None:
    play.change(unit, lost=True, hex=None, aloft=False, carrier=None, stacked=False)
    _mark_team_for_morale(play, unit)


def _level(margin: int) -> Level:
    return 1 if margin <= 2 else 2


def _mark_team_for_morale(play: Play, fallen: Unit) -> None:
    for teammate in field_of(play.world).teammates(fallen):
        play.change(teammate, rattled=True)


def _bail_out(play: Play, passenger: Unit, wreck: Unit) -> None:
    (die,) = play.dice.follow_up(1, label="bail")
    hex = _nearest_room(play, passenger, wreck.at) if die.face >= BAILS_OUT_ON else None
    if hex:
        play.change(passenger, carrier=None, hex=hex, facing=wreck.facing)
        verdict = Verdict(text=f"Gets out to {hex}", tone="good")
    else:
        lose(play, passenger)
        verdict = Verdict(text=f"Lost with {wreck.name}", tone="harm")
    dice = [read_against(die, BAILS_OUT_ON)]
    tell_card(play, passenger, "bailing out", dice, verdict, note=f"Needs {BAILS_OUT_ON}+.")


def _nearest_room(play: Play, unit: Unit, centre: Hex) -> Hex | None:
    field = field_of(play.world)
    free = (
        hex
        for hex in within(centre, 3)
        if hex in field.ground.hexes
        and can_enter(unit, field.ground[hex])
        and has_room(field, unit, hex)
    )
    return min(free, key=lambda hex: distance(centre, hex), default=None)
