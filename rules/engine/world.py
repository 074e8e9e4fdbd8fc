"""The world: everything that is true in one campaign at one moment."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import cast

from rules.engine.entity import Entity
from rules.engine.seat import Seat
from rules.engine.shelves import EMPTY, READ, E, Entities, Memos, Shelf
from rules.engine.stamps import Kinds, kinds_of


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


Lens = Callable[["World", Seat], Iterable[Entity]]
"""Yields what one seat is shown of one kind. A kind with no lens is shown to nobody."""


class Look(dict[str, object]):
    """One seat's shelves in one world, each made when it is first wanted, and their stamps."""

    def __init__(self, world: "World", viewer: "Viewer", lenses: Mapping[str, Lens]) -> None:
        """It starts with those shelves of the seat's last look that cannot have changed."""
        self._world, self._viewer, self._lenses = world, viewer, lenses
        self.shelves: dict[str, Shelf] = {}
        self._sources: dict[str, Kinds] = {}
        if (last := viewer.last) is not None:
            # A source is noted first and copied last, since another thread may still be looking.
            self.shelves = last.shelves.copy()
            self.update(last)
            self._sources = last._sources.copy()
            changed_kinds = world.kinds_changed_since(last._world)
            for kind in [
                kind for kind, sources in self._sources.items() if sources & changed_kinds
            ]:
                self.shelves.pop(kind, None)
                self.pop(kind, None)
        viewer.last = self

    def __missing__(self, kind: str) -> object:
        return self.shelf(kind).stamp

    def shelf(self, kind: str) -> Shelf:
        shelf = self.shelves.get(kind)
        if shelf is None:
            shelf, self._sources[kind] = self._fetch(kind)
            self.shelves[kind], self[kind] = shelf, shelf.stamp
        return shelf

    def _fetch(self, kind: str) -> tuple[Shelf, Kinds]:
        if kind not in self._lenses:
            return EMPTY, 0
        world = self._world
        memo = world._memo((_through, self._lenses[kind], self._viewer))
        # Most lenses pass all or nothing at a glance, and a memo of that would save no work.
        if len(memo.reads) <= READ and (memo.result is EMPTY or memo.result is world.shelf(kind)):
            world._forget(memo)
        return memo.result, memo.kinds


class _Stock(dict[str, object]):
    def __missing__(self, kind: str) -> object:
        return EMPTY.stamp


@dataclass(eq=False)
class Viewer:
    """One point of view through all versions of a world. As a key, it is quick to look up."""

    seat: Seat
    memos: Memos = field(default_factory=Memos)
    last: Look | None = None


class World(Entities):
    """Immutable. A changed world shares its untouched shelves, and its memos, with the old one."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._viewers: dict[Seat, Viewer] = {}
        super().__init__({}, _Stock(), Memos())
        self._stock(self, _restocked({}, entities, ()))

    def _stock(self, old: "World", fresh: Mapping[str, Shelf]) -> None:
        stamps = _Stock(old._stamps)
        stamps.update({kind: shelf.stamp for kind, shelf in fresh.items()})
        super().__init__({**old._shelves, **fresh}, stamps, old._memos)
        self._viewers = old._viewers
        self._last_changed: tuple[object, Kinds] = (None, 0)
        self._twin: World | None = None
        self.views: dict[Entity, Entities] = {}

    def look(self, seat: Seat, lenses: Mapping[str, Lens]) -> tuple[Look, Memos]:
        """What a view is made of.

        It looks at a twin that has no views. A cycle would leave old worlds to the garbage
        collector, whose pauses stop every table.
        """
        if self._twin is None:
            twin = object.__new__(World)
            twin.__dict__ = {**self.__dict__, "views": {}}
            self._twin = twin
        viewer = self._viewer_of(seat)
        return Look(self._twin, viewer, lenses), viewer.memos

    def kinds_changed_since(self, old: "World") -> Kinds:
        """Most looks come from the same earlier world, so the last answer is kept."""
        asked, changed_kinds = self._last_changed
        if asked is not old._stamps:
            changed_kinds = kinds_of(
                [kind for kind, _ in self._stamps.items() ^ old._stamps.items()]
            )
            self._last_changed = (old._stamps, changed_kinds)
        return changed_kinds

    def seen_through(self, lens: Callable[["World", Seat], Iterable[E]], seat: Seat) -> Iterable[E]:
        """For one lens that builds on another, which is then worked out only once."""
        shelf = self.recall(_through, lens, self._viewer_of(seat))
        return cast("Iterable[E]", shelf.in_order)

    def _viewer_of(self, seat: Seat) -> Viewer:
        return self._viewers.get(seat) or self._viewers.setdefault(seat, Viewer(seat))

    def shelf(self, kind: str) -> Shelf:
        return self._shelves.get(kind, EMPTY)

    def changed(self, put: Iterable[Entity] = (), removed: Iterable[Entity] = ()) -> "World":
        world = object.__new__(World)
        world._stock(self, _restocked(self._shelves, put, removed))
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


def _through(world: World, lens: Lens, viewer: Viewer) -> Shelf:
    """A seat that is shown all of a kind, or none, needs no shelf of its own."""
    shown = tuple(lens(world, viewer.seat))
    if not shown:
        return EMPTY
    whole = world.shelf(shown[0].kind)
    if shown is whole.in_order:
        return whole
    by_id = {entity.id: entity for entity in shown}
    return Shelf(by_id, shown if shown[0].keeps_lens_order else None)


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
    return {kind: Shelf(by_id) for kind, by_id in touched.items()}
