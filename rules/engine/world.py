"""The world: everything that is true in one campaign at one moment."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rules.engine.entity import Entity
from rules.engine.seat import Seat
from rules.engine.shelves import EMPTY, Memos, Shelf, Shelves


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


@dataclass(frozen=True, eq=False)
class Viewer:
    """One point of view through all versions of a world. As a key, it is quick to look up."""

    seat: Seat
    memos: Memos


class World(Shelves):
    """Immutable. A changed world shares its untouched shelves, and its memos, with the old one."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        super().__init__({})
        self._shelves = _restocked({}, entities, ())
        self.viewers: dict[Seat, Viewer] = {}
        self.views: dict[Entity, Shelves] = {}

    def shelf(self, kind: str) -> Shelf:
        return self._shelves.get(kind, EMPTY)

    def changed(self, put: Iterable[Entity] = (), removed: Iterable[Entity] = ()) -> "World":
        world = World()
        world._shelves = _restocked(self._shelves, put, removed)
        world._memos = self._memos
        world.viewers = self.viewers
        return world

    def after(self, changes: Iterable[Change]) -> "World":
        changes = list(changes)
        return self.changed(
            put=[change.after for change in changes if change.after],
            removed=[change.entity for change in changes if change.after is None],
        )

    def __iter__(self) -> Iterator[Entity]:
        for kind in sorted(self._shelves):
            yield from self._shelves[kind].in_order

    def __len__(self) -> int:
        return sum(len(shelf.by_id) for shelf in self._shelves.values())


def _restocked(
    shelves: Mapping[str, Shelf], put: Iterable[Entity], removed: Iterable[Entity]
) -> dict[str, Shelf]:
    touched: dict[str, dict[str, Entity]] = {}

    def copy_of(kind: str) -> dict[str, Entity]:
        if kind not in touched:
            touched[kind] = dict(shelves.get(kind, EMPTY).by_id)
        return touched[kind]

    for entity in removed:
        copy_of(entity.kind).pop(entity.id, None)
    for entity in put:
        copy_of(entity.kind)[entity.id] = entity
    return {**shelves, **{kind: Shelf(by_id) for kind, by_id in touched.items()}}
