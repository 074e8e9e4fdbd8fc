"""Whoever fails to help someone cannot simply try the same again."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from rules.common.contacts import contact_id
from rules.engine import Entity, Id, Mark, Play, Ref, Seat, View, World, consequence
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.scene.clock import Clock
from rules.stress.sheet import Sheet

Care = Literal["first_aid", "save_life", "calm"]


class FailedTry(Entity):
    """It lasts until the patient's state changes, or a Turn passes."""

    kind = "failed_try"

    character: Annotated[Id, Ref("character")]
    patient: Annotated[Id, Ref("character")]
    by: Care
    contact: Mark[str] = ""


def shown_tries(world: World, seat: Seat) -> Iterator[FailedTry]:
    for each in world.all(FailedTry):
        if seat.sees_all:
            yield each.showing_all(contact=contact_id(each.patient))
        elif world.get(Sheet, each.character).seat == seat.id:
            yield each.showing(("character", "by"), contact=contact_id(each.patient))


def has_failed(view: View, character: str, contact: str, by: Care) -> bool:
    tries = ((each.character, each.contact, each.by) for each in view.all(FailedTry))
    return (character, contact, by) in tries


def record_try(play: Play, roll: OpenRoll) -> None:
    """Record a failed try to help someone, or forget it if the roll now succeeds."""
    if roll.goal not in get_args(Care) or roll.target is None:
        return
    for each in play.world.all(FailedTry):
        if (each.character, each.patient, each.by) == (roll.character, roll.target, roll.goal):
            play.remove(each)
    if not roll.successes:
        play.create(FailedTry, character=roll.character, patient=roll.target, by=roll.goal)


@consequence
def renew_chances(play: Play) -> None:
    for each in play.before.all(FailedTry):
        if play.world.find(FailedTry, each.id) and _has_changed(play, each):
            play.remove(each)


def _has_changed(play: Play, failed: FailedTry) -> bool:
    if play.world.the(Clock).turns != play.before.the(Clock).turns:
        return True
    was, now = (world.get(Sheet, failed.patient) for world in (play.before, play.world))
    if failed.by == "calm":
        return now.panic != was.panic
    # How one of the GM's characters is hurt is secret, so it must not show in what is offered.
    return not now.npc and (now.damage > was.damage or len(now.injuries) > len(was.injuries))
