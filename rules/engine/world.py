"""The world: everything that is true in one campaign at one moment."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import cast

from rules.engine._memo.shelves import restocked
from rules.engine._memo.versions import Version, through_lens
from rules.engine.entity import Entity
from rules.engine.reading import E, Entities
from rules.engine.seat import Seat


@dataclass(frozen=True)
class Change:
    """One entity before and after. It was created if `before` is None, removed if `after` is."""

    before: Entity | None
    after: Entity | None

    @property
    def entity(self) -> Entity:
        entity = self.after or self.before
        assert entity is not None
        return entity

    def reversed(self) -> "Change":
        return Change(self.after, self.before)


class World(Entities, Version):
    """Immutable. A changed world shares its untouched shelves, and its memos, with the old one."""

    def changed(self, put: Iterable[Entity] = (), removed: Iterable[Entity] = ()) -> "World":
        self._forbid_in_recall("change the world")
        world = object.__new__(World)
        world._follow(self, restocked(self._shelves, put, removed))
        return world

    def after(self, changes: Iterable[Change]) -> "World":
        changes = list(changes)
        return self.changed(
            put=[change.after for change in changes if change.after],
            removed=[change.entity for change in changes if change.after is None],
        )

    def seen_through(self, lens: Callable[["World", Seat], Iterable[E]], seat: Seat) -> Iterable[E]:
        """For one lens that builds on another, which is then worked out only once."""
        shelf = self.recall(through_lens, lens, self._viewer_of(seat))
        return cast("Iterable[E]", shelf.in_order)

    def __iter__(self) -> Iterator[Entity]:
        self._forbid_in_recall("read every kind of entity")
        for kind in sorted(self._shelves):
            yield from self._shelves[kind].in_order

    def __len__(self) -> int:
        self._forbid_in_recall("count every kind of entity")
        return sum(len(shelf.by_id) for shelf in self._shelves.values())


Lens = Callable[[World, Seat], Iterable[Entity]]
"""Yields what one seat is shown of one kind. A kind with no lens is shown to nobody."""
