"""How a game of Squad Moves stands: the mission and the squad. It has no order of turns."""

from rules.common.screen.vitals import ammo_gauge, strain_of_wounds, vitals_of
from rules.engine import Gauge, Status, View, Vitals
from rules.squad.fight.positions import Hold, Watch
from rules.squad.missions.mission import mission_under_way
from rules.squad.sheet import Sheet, soldiers


def status(view: View) -> Status:
    mission = mission_under_way(view)
    return Status(
        chapter=f"Mission {mission.number}" if mission else "",
        title=mission.title if mission else "",
        party=tuple(view.recall(_vitals, id) for id in view.recall(_squad)),
    )


def _squad(view: View) -> tuple[str, ...]:
    """The living, and then the dead whom somebody still holds."""
    shown = (each for each in soldiers(view) if each.seat or not each.is_dead)
    return tuple(each.id for each in sorted(shown, key=lambda each: each.is_dead))


def _vitals(view: View, id: str) -> Vitals:
    soldier = view.get(Sheet, id)
    vitals = vitals_of(soldier)._replace(
        health_label="Threshold", health=soldier.threshold, full_health=soldier.max_threshold
    )
    if soldier.is_dead:
        return vitals
    ammo = next((each.ammo for each in soldier.weapons if each.ammo is not None), None)
    gauges = [] if ammo is None else [ammo_gauge(ammo)]
    if hold := Hold.of(view, id):
        gauges.append(Gauge("Hold", str(hold.amount), "good"))
    watching = (Gauge("Overwatch", tone="good"),) if Watch.of(view, id) else ()
    return vitals._replace(
        gauges=tuple(gauges),
        states=(*vitals.states, *watching),
        strain=strain_of_wounds(soldier.threshold, soldier.max_threshold),
    )
