"""How a battle of Colonials stands: the two sides, and the phases of the turn."""

from rules.colonials.battle.field import Battlefield, field_of
from rules.colonials.battle.state import BOTH, FIGHTING, SIDE_NAMES, SideKey
from rules.colonials.screen.advice import headline
from rules.colonials.turn.victory import surviving_points
from rules.engine import Gauge, Status, Turn, View, Vitals

COLOURS = {"olive": "lime", "rust": "red"}


def status(view: View) -> Status:
    field = field_of(view)
    battle = field.battle
    is_fighting, side = battle.phase in FIGHTING, SIDE_NAMES[battle.side]
    return Status(
        title=field.ground.board.name,
        time=headline(battle),
        party=tuple(_vitals(view, field, each) for each in BOTH),
        round=f"Turn {battle.turn} of {battle.terms.turns} · {side}" if is_fighting else "",
        order=_phases(view, field) if is_fighting else (),
        result=battle.verdict if battle.phase == "over" else "",
    )


def _vitals(view: View, field: Battlefield, side: SideKey) -> Vitals:
    """A side has no health: the size of an army would give away its hidden paratroops."""
    gauges = (
        Gauge("Objectives", str(field.battle.objectives_of(side))),
        Gauge("Points", str(surviving_points(field, side))),
    )
    return Vitals(
        id=side,
        name=SIDE_NAMES[side],
        colour=COLOURS[side],
        mine=view.seat.side == side,
        gauges=() if field.battle.phase == "muster" else gauges,
    )


def _phases(view: View, field: Battlefield) -> tuple[Turn, ...]:
    side, now = field.battle.side, FIGHTING.index(field.battle.phase)
    return tuple(
        Turn(
            phase.capitalize(),
            mine=view.seat.side == side,
            hostile=view.seat.side not in (None, side),
            played=place < now,
            is_due=place == now,
            colour=COLOURS[side],
        )
        for place, phase in enumerate(FIGHTING)
    )
