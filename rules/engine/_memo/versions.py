"""What one version of a world, and each seat's view of it, takes over from the last."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from rules.engine._memo.recall import READ, Memoized, Memos
from rules.engine._memo.shelves import EMPTY, Shelf, restocked
from rules.engine._memo.stamps import Kinds, kinds_of
from rules.engine.entity import Entity
from rules.engine.seat import Seat

AnyLens = Callable[[Any, Seat], Iterable[Entity]]


@dataclass(eq=False)
class Viewer:
    """One seat through all versions of a world. It is a quicker key than the seat itself."""

    seat: Seat
    memos: Memos = field(default_factory=Memos)
    last: "ViewShelves | None" = None


class _WorldStamps(dict[str, object]):
    def __missing__(self, kind: str) -> object:
        return EMPTY.stamp


class Version(Memoized):
    """The shelves of one version of a world."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._viewers: dict[Seat, Viewer] = {}
        super().__init__({}, _WorldStamps(), Memos())
        self._follow(self, restocked({}, entities, ()))

    def _follow(self, old: "Version", fresh: Mapping[str, Shelf]) -> None:
        stamps = _WorldStamps(old._stamps)
        stamps.update({kind: shelf.stamp for kind, shelf in fresh.items()})
        super().__init__({**old._shelves, **fresh}, stamps, old._memos)
        self._viewers = old._viewers
        self._last_changed: tuple[object, Kinds] = (None, 0)
        self._copy: Self | None = None
        self._views: dict[Seat, Any] = {}

    def _shelf(self, kind: str) -> Shelf:
        return self._shelves.get(kind, EMPTY)

    def _without_views(self) -> Self:
        """The copy that views read. If they referred to the world that holds them, the cycle would
        leave old worlds to the garbage collector, whose pauses stop every campaign."""
        if self._copy is None:
            copy = object.__new__(type(self))
            copy.__dict__ = {**self.__dict__, "_views": {}}
            self._copy = copy
        return self._copy

    def _kinds_changed_since(self, old: "Version") -> Kinds:
        """Most views ask about the same earlier version, so the last answer is kept."""
        asked, changed_kinds = self._last_changed
        if asked is not old._stamps:
            changed_kinds = kinds_of(
                [kind for kind, _ in self._stamps.items() ^ old._stamps.items()]
            )
            self._last_changed = (old._stamps, changed_kinds)
        return changed_kinds

    def _viewer_of(self, seat: Seat) -> Viewer:
        return self._viewers.get(seat) or self._viewers.setdefault(seat, Viewer(seat))


class ViewShelves(dict[str, object]):
    """One seat's shelves in one version, each made when first wanted. Its items are the stamps."""

    def __init__(self, world: Version, viewer: Viewer, lenses: Mapping[str, AnyLens]) -> None:
        """Start with those shelves of the seat's last view that cannot have changed."""
        self._world, self._viewer, self._lenses = world._without_views(), viewer, lenses
        self.shelves: dict[str, Shelf] = {}
        self._sources: dict[str, Kinds] = {}
        if (last := viewer.last) is not None:
            # `shelf` records a kind's sources before its shelf. Copying in the reverse order gives
            # every shelf its sources, even while another thread is adding one.
            self.shelves = last.shelves.copy()
            self.update(last)
            self._sources = last._sources.copy()
            changed = self._world._kinds_changed_since(last._world)
            for kind in [kind for kind, sources in self._sources.items() if sources & changed]:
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
        memo = world._memo((through_lens, self._lenses[kind], self._viewer))
        # Most lenses pass all or nothing after one read, and a memo of that would save no work.
        if len(memo.reads) <= READ and (memo.result is EMPTY or memo.result is world._shelf(kind)):
            world._forget(memo)
        return memo.result, memo.kinds


def through_lens(world: Version, lens: AnyLens, viewer: Viewer) -> Shelf:
    """A seat that is shown all of a kind, or none, needs no shelf of its own."""
    shown = tuple(lens(world, viewer.seat))
    if not shown:
        return EMPTY
    whole = world._shelf(shown[0].kind)
    if shown is whole.in_order:
        return whole
    by_id = {entity.id: entity for entity in shown}
    return Shelf(by_id, shown if shown[0].keeps_lens_order else None)
