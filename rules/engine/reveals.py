"""What a command shows to whom, found by comparing each seat's view before and after it."""

from rules.engine.describers import Comparison, Reveal, newly_shown
from rules.engine.seat import GALLERY, Seat
from rules.engine.system import System
from rules.engine.view import View, view_of
from rules.engine.world import World


def reveals_between(
    system: System, before: World, after: World, gm: Seat
) -> dict[Seat, list[Reveal]]:
    """What each seat learns, with the secrets first. Spectators count as one seat."""
    truth, found = view_of(system, before, gm), {}
    for viewpoint in {seat.viewpoint for seat in before.all(Seat)}:
        old, new = (_view(system, world, viewpoint) for world in (before, after))
        if old.seat.sees_all:
            continue
        views = Comparison(old, new, truth)
        learnt = {
            reveal
            for entity in new.since(old)[0]
            for reveal in system.reveals.get(entity.kind, newly_shown)(views, entity)
        }
        if learnt:
            found[viewpoint] = sorted(learnt, key=lambda each: (not each.secret, each.what))
    return found


def _view(system: System, world: World, seat: Seat) -> View:
    return view_of(system, world, seat if seat is GALLERY else system.seating(world, seat))
