"""The one read path: what a seat may know."""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol

from rules.engine._memo.shelves import Shelf
from rules.engine._memo.versions import ViewShelves
from rules.engine.entity import Entity
from rules.engine.reading import Entities
from rules.engine.refusals import NotAllowed, NotFound
from rules.engine.seat import Seat
from rules.engine.world import Lens, World


class Rulebook(Protocol):
    """As much of a `System` as views, plays and undo need. `System.of` gives the rest."""

    @property
    def kinds(self) -> tuple[type[Entity], ...]: ...

    @property
    def lenses(self) -> Mapping[str, Lens]: ...

    @property
    def seating(self) -> Callable[[World, Seat], Seat]: ...

    def discards(self, command_type: str) -> bool: ...


class View(Entities):
    """Starts empty, and holds only what the game's lenses put in."""

    def __init__(self, system: Rulebook, world: World, seat: Seat) -> None:
        viewer = world._viewer_of(seat)
        self._shown = ViewShelves(world, viewer, system.lenses)
        super().__init__(self._shown.shelves, self._shown, viewer.memos)
        self.system = system
        self.seat = seat

    def _shelf(self, kind: str) -> Shelf:
        return self._shown.shelf(kind)

    def _kinds(self) -> list[str]:
        """Seats are left out, since they belong to the server."""
        self._forbid_in_recall("read every kind of entity")
        return [kind for kind in self.system.lenses if kind != Seat.kind]

    def __iter__(self) -> Iterator[Entity]:
        for kind in self._kinds():
            yield from self._shelf(kind).in_order

    def anything(self, id: str) -> Entity:
        for kind in self._kinds():
            if entity := self._shelf(kind).by_id.get(id):
                return entity
        raise NotFound("There is no such thing at this table.")

    def since(self, earlier: "View") -> tuple[list[Entity], list[str]]:
        """The entities that are new or different since an earlier view, and the ids now gone."""
        put: list[Entity] = []
        removed: list[str] = []
        for kind in self._kinds():
            old, new = earlier._shelf(kind), self._shelf(kind)
            if old is not new:
                put += [entity for entity in new.in_order if _is_new(entity, old)]
                removed += [entity.id for entity in old.in_order if entity.id not in new.by_id]
        return put, removed

    def require_gm(self, deed: str) -> None:
        if not self.seat.is_gm:
            raise NotAllowed(f"Only the GM can {deed}.")


def view_of(system: Rulebook, world: World, seat: Seat) -> View:
    world._forbid_in_recall("make a view")
    viewpoint = seat.viewpoint
    view: View | None = world._views.get(viewpoint)
    if view is None:
        view = world._views[viewpoint] = View(system, world, viewpoint)
    return view


def in_secret(kind: type[Entity]) -> Lens:
    """A lens for a kind that is shown only to seats that see everything."""
    return lambda world, seat: world.all(kind) if seat.sees_all else ()


def in_the_open(kind: type[Entity]) -> Lens:
    """A lens for a kind that holds no secrets at all."""
    return lambda world, seat: world.all(kind)


def _is_new(entity: Entity, earlier: Shelf) -> bool:
    old = earlier.by_id.get(entity.id)
    return old is not entity and old != entity
