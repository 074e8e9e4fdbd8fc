"""What a command shows to whom, found by comparing each seat's view before and after it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.engine.entity import Entity
from rules.engine.seat import GALLERY, Seat
from rules.engine.view import View, view_of
from rules.engine.world import World

if TYPE_CHECKING:
    from rules.engine.system import System


class Reveal(NamedTuple):
    what: str
    """It follows "Ines will learn of", as "a secret door in Office" does."""
    secret: bool = False
    """Whether the GM has kept it back, and so must confirm any command that shows it."""


@dataclass(frozen=True)
class Comparison:
    """One seat's view before and after a command."""

    before: View
    after: View
    truth: View
    """The GM's view before it."""


Describer = Callable[[Comparison, Any], Iterable[Reveal]]
"""Puts into words what a seat learns from an entity that is new or different in its view."""


def reveals_between(
    system: "System", before: World, after: World, gm: Seat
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


def newly_shown(views: Comparison, shown: Entity) -> Iterator[Reveal]:
    """For a kind with no describer of its own: whatever was there all along, and now shows."""
    old, true = (view.find(type(shown), shown.id) for view in (views.before, views.truth))
    if true is None or shown.bookkeeping:
        return
    name = name_of(shown)
    if old is None:
        yield Reveal(name)
    elif name_of(old) != name == name_of(true):
        yield Reveal(f"the true name of {name}", secret=True)
    else:
        gained = vars(shown).keys() - vars(old).keys() - shown.refs().keys()
        if any(vars(true).get(field) for field in gained):
            yield Reveal(f"the private details of {name}")


def as_a_secret(views: Comparison, shown: Entity) -> Iterator[Reveal]:
    """For a kind that a seat lacks only because the GM keeps it back."""
    return (reveal._replace(secret=True) for reveal in newly_shown(views, shown))


def as_a_stranger(views: Comparison, shown: Entity) -> Iterator[Reveal]:
    """For one of the GM's characters, who is news even if the same command has made it."""
    if views.before.find(type(shown), shown.id) is None:
        yield Reveal(name_of(shown), secret=True)
    else:
        yield from newly_shown(views, shown)


def as_nothing(views: Comparison, shown: Entity) -> Iterable[Reveal]:
    """For a kind that only ever comes along with something else, which is named."""
    return ()


def name_of(shown: Entity) -> str:
    fields = vars(shown)
    return fields.get("name") or fields.get("title") or f"the {shown.kind.replace('_', ' ')}"


def _view(system: "System", world: World, seat: Seat) -> View:
    return view_of(system, world, seat if seat is GALLERY else system.seating(world, seat))
