"""Reading entities by kind and id, and remembering what was worked out from them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_
from typing import Any, Self, TypeVar, TypeVarTuple

from rules.engine.entity import Entity
from rules.engine.refusals import NotFound
from rules.engine.stamps import Kinds, Pick, Stamps, bit_of, differing, picker

E = TypeVar("E", bound=Entity)
R = TypeVar("R")
Args = TypeVarTuple("Args")

MOST_MEMOS = 20_000


class Shelf:
    """The entities of one kind."""

    __slots__ = ("_in_order", "by_id", "stamp")

    def __init__(
        self, by_id: Mapping[str, Entity], in_order: tuple[Entity, ...] | None = None
    ) -> None:
        self.by_id = by_id
        self.stamp = object()
        """Stands for this very shelf in a memo, without keeping its entities alive."""
        self._in_order = in_order

    @property
    def in_order(self) -> tuple[Entity, ...]:
        # By id, not by age, so that a world loaded afresh reads the same as one kept up to date.
        if self._in_order is None:
            self._in_order = tuple(map(self.by_id.__getitem__, sorted(self.by_id)))
        return self._in_order

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shelf) and self.by_id == other.by_id


EMPTY = Shelf({})


Call = tuple[Any, ...]
"""Some work, and then its arguments."""
Read = tuple[str | None, Any, object, Kinds]
"""A question that some work asked, its answer, and the kinds which that rests on.

The question is a kind and an id, a kind and `ALL`, or no kind and a call.
"""
ALL = object()
READ = 4


@dataclass(slots=True, eq=False)
class Memo:
    call: Call
    result: Any
    reads: tuple[Any, ...]
    """Laid end to end. An open table keeps thousands, and a tuple each would treble their size."""
    kinds: Kinds
    """Each shelf that it rests on, directly or through other memos."""
    pick: Pick
    stamps: object


class Memos(dict[Call, Memo]):
    """Many are about things that have since left the world, so they are thinned as they double."""

    _room = 256

    def thin(self, stamps: Stamps) -> None:
        if len(self) >= self._room:
            for name, old in self.copy().items():
                if old.pick(stamps) != old.stamps or self._room >= MOST_MEMOS:
                    self.pop(name, None)
            self._room = max(Memos._room, 2 * len(self))


class Entities(ABC):
    """What a world and a view have in common: entities to read, and a memory for derived values.

    `recall` is why a command costs what it changes. It notes what a function reads, and on the
    next version of the same world runs it again only if one of those reads has a new answer.
    """

    def __init__(self, shelves: Mapping[str, Shelf], stamps: Stamps, memos: Memos) -> None:
        self._shelves = shelves
        """Those that are at hand. `shelf` has the rest."""
        self._stamps = stamps
        self._memos = memos
        self._settled: dict[Call, Memo] = {}
        """What was worked out for this version, and may since have been for a later one."""
        self._reads: dict[Hashable, Read] | None = None
        """Each noted once, in order, while some work is under way."""

    @abstractmethod
    def shelf(self, kind: str) -> Shelf:
        """The entities of one kind. Unlike the methods below, this read is not noted."""

    def all(self, kind: type[E]) -> tuple[E, ...]:
        name = kind.kind
        entities: Any = (self._shelves.get(name) or self.shelf(name)).in_order
        if self._reads is not None:
            self._reads[name] = (name, ALL, entities, bit_of(name))
        return entities  # type: ignore[no-any-return]

    def find(self, kind: type[E], id: str | None) -> E | None:
        name = kind.kind
        entity = (self._shelves.get(name) or self.shelf(name)).by_id.get(id or "")
        if self._reads is not None:
            self._reads[name, id] = (name, id or "", entity, bit_of(name))
        return entity  # type: ignore[return-value]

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
        memo = self._memo((work, *args))
        if self._reads is not None:
            self._reads[memo] = (None, memo.call, memo.result, memo.kinds)
        return memo.result  # type: ignore[no-any-return]

    def _memo(self, call: Call) -> Memo:
        old = self._memos.get(call)
        if old is None:
            memo = self._keep(call, *self._work_out(call))
            self._memos.thin(self._stamps)
            return memo
        stamps = old.pick(self._stamps)
        if stamps == old.stamps:
            return old
        if settled := self._settled.get(old.call):
            return settled
        reads = self._reread(old, differing(old.kinds, old.stamps, stamps))
        if reads is old.reads:
            old.stamps = stamps
            return old
        result, reads = (old.result, reads) if reads else self._work_out(call)
        # Keeping the old object when nothing changed lets later comparisons stop at `is`.
        return self._keep(old.call, old.result if old.result == result else result, reads)

    def _keep(self, call: Call, result: object, reads: tuple[Any, ...]) -> Memo:
        kinds, pick = picker(reduce(or_, reads[READ - 1 :: READ], 0))
        memo = Memo(call, result, reads, kinds, pick, pick(self._stamps))
        self._memos[call] = self._settled[call] = memo
        return memo

    def _forget(self, memo: Memo) -> None:
        self._memos.pop(memo.call, None)
        self._settled.pop(memo.call, None)

    def _reread(self, memo: Memo, changed_kinds: Kinds) -> tuple[Any, ...] | None:
        """A memo's reads, with what each rests on now, unless one of them has a new answer."""
        reads = memo.reads
        for last in range(READ - 1, len(reads), READ):
            if not reads[last] & changed_kinds:
                continue
            kind, which, before, kinds = reads[last + 1 - READ : last + 1]
            if kind is None:
                inner = self._memo(which)
                now = inner.result
                if inner.kinds != kinds:
                    reads = (*reads[:last], inner.kinds, *reads[last + 1 :])
            else:
                shelf = self._shelves.get(kind) or self.shelf(kind)
                now = shelf.in_order if which is ALL else shelf.by_id.get(which)
            if now is not before and now != before:
                return None
        return reads

    def _work_out(self, call: Call) -> tuple[object, tuple[Any, ...]]:
        reads: dict[Hashable, Read] = {}
        reader = object.__new__(type(self))
        reader.__dict__ = {**self.__dict__, "_reads": reads}
        try:
            result = call[0](reader, *call[1:])
        except Exception:
            # A caller may catch this and go on, and then depends on whatever caused it.
            if self._reads is not None:
                self._reads |= reads
            raise
        return result, tuple(chain.from_iterable(reads.values()))
