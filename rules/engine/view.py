"""The one read path: what a seat may know."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, cast

from rules.engine.entity import Entity
from rules.engine.refusals import NotAllowed, NotFound
from rules.engine.seat import Seat
from rules.engine.shelves import EMPTY, Shelf, Shelves
from rules.engine.world import Viewer, World

if TYPE_CHECKING:
    from rules.engine.system import System

Lens = Callable[[World, Seat], Iterable[Entity]]
"""Yields what one seat is shown of one kind. A kind with no lens is shown to nobody."""


class View(Shelves):
    """Starts empty, and holds only what the game's lenses put in."""

    def __init__(self, system: "System", world: World, seat: Seat) -> None:
        self._whose = world.viewers.get(seat) or world.viewers.setdefault(seat, Viewer(seat, {}))
        super().__init__(self._whose.memos)
        self.system = system
        self.seat = seat
        self._world = world
        self._shelves: dict[str, Shelf] = {}

    def shelf(self, kind: str) -> Shelf:
        if kind not in self._shelves:
            lens = self.system.lenses.get(kind)
            self._shelves[kind] = self._world.recall(_through, lens, self._whose) if lens else EMPTY
        return self._shelves[kind]

    def __iter__(self) -> Iterator[Entity]:
        """The game's entities. Seats are not among them, since they belong to the server."""
        for kind in self.system.lenses:
            if kind != Seat.kind:
                yield from self.shelf(kind).in_order

    def anything(self, id: str) -> Entity:
        for kind in self.system.lenses:
            if kind != Seat.kind and (entity := self._noted(Shelves._find, kind, id)):
                return cast("Entity", entity)
        raise NotFound("There is no such thing at this table.")

    def since(self, earlier: "View") -> tuple[list[Entity], list[str]]:
        """The entities that are new or different since an earlier view, and the ids now gone."""
        put: list[Entity] = []
        removed: list[str] = []
        for kind in self.system.lenses:
            old, new = earlier.shelf(kind), self.shelf(kind)
            if kind != Seat.kind and old is not new:
                put += [entity for entity in new.in_order if old.by_id.get(entity.id) != entity]
                removed += [entity.id for entity in old.in_order if entity.id not in new.by_id]
        return put, removed

    def require_gm(self, deed: str) -> None:
        if not self.seat.is_gm:
            raise NotAllowed(f"Only the GM can {deed}.")


def view_of(system: "System", world: World, seat: Seat) -> View:
    viewpoint = seat.viewpoint
    view = world.views.get(viewpoint)
    if view is None:
        view = world.views[viewpoint] = View(system, world, viewpoint)
    return cast("View", view)


def in_the_open(kind: type[Entity]) -> Lens:
    """A lens for a kind that holds no secrets at all."""
    return lambda world, seat: world.all(kind)


def _through(world: World, lens: Lens, whose: Viewer) -> Shelf:
    return Shelf({entity.id: entity for entity in lens(world, whose.seat)})
