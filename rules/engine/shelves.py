"""Reading entities by kind and id, and remembering what was worked out from them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import itemgetter, or_
from typing import Any, Self, TypeVar, TypeVarTuple

from rules.engine.entity import Entity
from rules.engine.refusals import NotFound
from rules.engine.stamps import Kinds, Stamps, bit_of, differing, picker

E = TypeVar("E", bound=Entity)
R = TypeVar("R")
Args = TypeVarTuple("Args")

MOST_MEMOS = 20_000


class Shelf:
    """The entities of one kind."""

    __slots__ = ("_in_order", "by_id", "stamp")

    def __init__(self, by_id: Mapping[str, Entity]) -> None:
        self.by_id = by_id
        self.stamp = object()
        """Stands for this very shelf in a memo, without keeping its entities alive."""
        self._in_order: tuple[Entity, ...] | None = None

    @property
    def in_order(self) -> tuple[Entity, ...]:
        # By id, not by age, so that a world loaded afresh reads the same as one kept up to date.
        if self._in_order is None:
            self._in_order = tuple(map(self.by_id.__getitem__, sorted(self.by_id)))
        return self._in_order

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shelf) and self.by_id == other.by_id


EMPTY = Shelf({})


Read = tuple[Callable[..., object], tuple[Any, ...], object, Kinds]
"""A question that some work asked, its arguments, its answer, and the kinds which that rests on."""


@dataclass(slots=True, eq=False)
class Memo:
    result: Any
    reads: tuple[Read, ...]
    kinds: Kinds
    """Each shelf that it rests on, directly or through other memos."""
    pick: Callable[[Stamps], tuple[object, ...]]
    stamps: tuple[object, ...]


class Memos(dict[Hashable, Memo]):
    """Many are about things that have since left the world, so they are thinned as they double."""

    _room = 256

    def thin(self, stamps: Stamps) -> None:
        if len(self) >= self._room:
            for name, old in self.copy().items():
                if old.pick(stamps) != old.stamps or self._room >= MOST_MEMOS:
                    self.pop(name, None)
            self._room = max(Memos._room, 2 * len(self))


class Shelves(ABC):
    """What a world and a view have in common: entities to read, and a memory for derived values.

    `recall` is why a command costs what it changes. It notes what a function reads, and on the
    next version of the same world runs it again only if one of those reads has a new answer.
    """

    def __init__(self, memos: Memos, stamps: Stamps) -> None:
        self._memos = memos
        self._stamps = stamps
        self._settled: dict[Hashable, Memo] = {}
        """What was worked out for this version, and may since have been for a later one."""
        self._reads: dict[Hashable, Read] | None = None
        """Each noted once, in order, while some work is under way."""

    @abstractmethod
    def shelf(self, kind: str) -> Shelf:
        """The entities of one kind. Unlike the methods below, this read is not noted."""

    def all(self, kind: type[E]) -> tuple[E, ...]:
        entities: Any = self.shelf(kind.kind).in_order
        if self._reads is not None:
            self._reads[kind] = (_all, (kind.kind,), entities, bit_of(kind.kind))
        return entities  # type: ignore[no-any-return]

    def find(self, kind: type[E], id: str | None) -> E | None:
        return self._found(kind.kind, id)  # type: ignore[return-value]

    def get(self, kind: type[E], id: str) -> E:
        entity = self.find(kind, id)
        if entity is None:
            raise NotFound(f"There is no such {kind.kind.replace('_', ' ')}.")
        return entity

    def the(self, kind: type[E]) -> E:
        """The only entity of a kind that every campaign has one of."""
        (entity,) = self.all(kind)
        return entity

    def recall(self, work: Callable[[Self, *Args], R], *args: *Args) -> R:
        """Return `work(self, *args)`. The work must be pure and its result immutable."""
        memo = self._memo(work, args)
        if self._reads is not None:
            self._reads[memo] = (work, args, memo.result, memo.kinds)
        return memo.result  # type: ignore[no-any-return]

    def _found(self, kind: str, id: str | None) -> Entity | None:
        entity = self.shelf(kind).by_id.get(id or "")
        if self._reads is not None:
            self._reads[kind, id] = (_find, (kind, id), entity, bit_of(kind))
        return entity

    def _memo(self, work: Callable[..., object], args: tuple[object, ...]) -> Memo:
        key = (work, args)
        old = self._memos.get(key)
        if old is None:
            reads = None
        elif (stamps := old.pick(self._stamps)) == old.stamps:
            return old
        elif key in self._settled:
            return self._settled[key]
        elif (reads := self._reread(old, stamps)) is old.reads:
            old.stamps = stamps
            return old
        result, reads = (old.result, reads) if old and reads else self._work_out(work, args, old)
        kinds = reduce(or_, map(itemgetter(3), reads), 0)
        pick = picker(kinds)
        memo = self._settled[key] = Memo(result, reads, kinds, pick, pick(self._stamps))
        self._memos[key] = memo
        if old is None:
            self._memos.thin(self._stamps)
        return memo

    def _reread(self, memo: Memo, stamps: tuple[object, ...]) -> tuple[Read, ...] | None:
        """A memo's reads, with what each rests on now, unless one of them has a new answer."""
        stirred = differing(memo.kinds, memo.stamps, stamps)
        reads = memo.reads
        for place, (ask, args, before, kinds) in enumerate(memo.reads):
            if not kinds & stirred:
                continue
            if ask is _all or ask is _find:
                now = ask(self, *args)
            else:
                inner = self._memo(ask, args)
                now = inner.result
                if inner.kinds != kinds:
                    reads = (*reads[:place], (ask, args, before, inner.kinds), *reads[place + 1 :])
            if now is not before and now != before:
                return None
        return reads

    def _work_out(
        self, work: Callable[..., object], args: tuple[object, ...], old: Memo | None
    ) -> tuple[object, tuple[Read, ...]]:
        reads: dict[Hashable, Read] = {}
        reader = object.__new__(type(self))
        reader.__dict__ = {**self.__dict__, "_reads": reads}
        try:
            result = work(reader, *args)
        except Exception:
            # A caller may catch this and go on, and then depends on whatever caused it.
            if self._reads is not None:
                self._reads |= reads
            raise
        # Keeping the old object when nothing changed lets later comparisons stop at `is`.
        return old.result if old and old.result == result else result, tuple(reads.values())


def _all(shelves: Shelves, kind: str) -> tuple[Entity, ...]:
    return shelves.shelf(kind).in_order


def _find(shelves: Shelves, kind: str, id: str | None) -> Entity | None:
    return shelves.shelf(kind).by_id.get(id or "")
