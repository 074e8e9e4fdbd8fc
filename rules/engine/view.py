"""The one read path: what a seat may know."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from rules.engine.entity import Entity
from rules.engine.refusals import NotAllowed, NotFound
from rules.engine.seat import Seat
from rules.engine.shelves import Entities, Shelf
from rules.engine.world import Lens, World

if TYPE_CHECKING:
    from rules.engine.system import System

__all__ = ["Lens", "View", "in_the_open", "view_of"]


class View(Entities):
    """Starts empty, and holds only what the game's lenses put in."""

    def __init__(self, system: "System", world: World, seat: Seat) -> None:
        self._look, memos = world.look(seat, system.lenses)
        super().__init__(self._look.shelves, self._look, memos)
        self.system = system
        self.seat = seat

    def shelf(self, kind: str) -> Shelf:
        return self._look.shelf(kind)

    def __iter__(self) -> Iterator[Entity]:
        """The game's entities. Seats are not among them, since they belong to the server."""
        for kind in self.system.lenses:
            if kind != Seat.kind:
                yield from self.shelf(kind).in_order

    def anything(self, id: str) -> Entity:
        """Not for work that is recalled, since this read is not noted."""
        for kind in self.system.lenses:
            if kind != Seat.kind and (entity := self.shelf(kind).by_id.get(id)):
                return entity
        raise NotFound("There is no such thing at this table.")

    def since(self, earlier: "View") -> tuple[list[Entity], list[str]]:
        """The entities that are new or different since an earlier view, and the ids now gone."""
        put: list[Entity] = []
        removed: list[str] = []
        for kind in self.system.lenses:
            old, new = earlier.shelf(kind), self.shelf(kind)
            if kind != Seat.kind and old is not new:
                put += [entity for entity in new.in_order if _is_new(entity, old)]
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


def _is_new(entity: Entity, earlier: Shelf) -> bool:
    old = earlier.by_id.get(entity.id)
    return old is not entity and old != entity
