"""Reading entities by kind and id, and remembering what was worked out from them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar, TypeVarTuple, cast

from rules.engine.entity import Entity
from rules.engine.refusals import NotFound

E = TypeVar("E", bound=Entity)
R = TypeVar("R")
Args = TypeVarTuple("Args")

MOST_MEMOS = 20_000


@dataclass(frozen=True)
class Shelf:
    """The entities of one kind."""

    by_id: Mapping[str, Entity]
    stamp: object = field(default_factory=object, compare=False)
    """Stands for this very shelf in a memo, without keeping its entities alive."""

    @cached_property
    def in_order(self) -> tuple[Entity, ...]:
        # By id, not by age, so that a world loaded afresh reads the same as one kept up to date.
        return tuple(self.by_id[id] for id in sorted(self.by_id))


EMPTY = Shelf({})


Read = tuple[Callable[..., object], tuple[Any, ...], object]
"""One question that a piece of work asked, its arguments, and the answer it got."""


class Memo(NamedTuple):
    reads: list[Read]
    result: Any
    stamps: dict[str, object]
    """Each shelf that it rests on, directly or through other memos."""


Memos = dict[Hashable, Memo]


class Shelves(ABC):
    """What a world and a view have in common: entities to read, and a memory for derived values.

    `recall` is why a command costs what it changes. It notes what a function reads, and on the
    next version of the same world runs it again only if one of those reads has a new answer.
    """

    def __init__(self, memos: Memos) -> None:
        self._memos = memos
        self._settled: Memos = {}
        self._reads: list[Read] | None = None
        self._stamps: dict[str, object] = {}
        """Of the shelves that have been looked at so far."""

    @abstractmethod
    def shelf(self, kind: str) -> Shelf:
        """The entities of one kind. Unlike the methods below, this read is not noted."""

    def all(self, kind: type[E]) -> tuple[E, ...]:
        return cast("tuple[E, ...]", self._noted(Shelves._all, kind.kind))

    def find(self, kind: type[E], id: str | None) -> E | None:
        return cast("E | None", self._noted(Shelves._find, kind.kind, id))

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
        return cast("R", self._noted(Shelves._settle, work, args))

    def _noted(self, ask: Callable[..., object], *args: object) -> object:
        answer = ask(self, *args)
        if self._reads is not None:
            self._reads.append((ask, args, answer))
        return answer

    def _all(self, kind: str) -> tuple[Entity, ...]:
        return self.shelf(kind).in_order

    def _find(self, kind: str, id: str) -> Entity | None:
        return self.shelf(kind).by_id.get(id)

    def _settle(self, work: Callable[..., object], args: tuple[object, ...]) -> object:
        key = (work, args)
        memo = self._settled.get(key)
        if memo is None:
            memo = self._memos.get(key)
            if memo is None or not self._untouched(memo):
                if memo and self._still_true(memo):
                    reads, result = memo.reads, memo.result
                else:
                    reads, result = self._work_out(work, args, memo)
                if len(self._memos) >= MOST_MEMOS:
                    self._memos.clear()
                memo = self._memos[key] = Memo(reads, result, self._stamps_under(reads))
            self._settled[key] = memo
        return memo.result

    def _untouched(self, memo: Memo) -> bool:
        if memo.stamps.items() <= self._stamps.items():
            return True
        for kind in memo.stamps.keys() - self._stamps.keys():
            self._stamps[kind] = self.shelf(kind).stamp
        return memo.stamps.items() <= self._stamps.items()

    def _stamps_under(self, reads: list[Read]) -> dict[str, object]:
        stamps: dict[str, object] = {}
        for ask, args, _ in reads:
            if ask is Shelves._settle:
                stamps.update(self._settled[args].stamps)
            elif args[0] not in stamps:
                stamps[args[0]] = self.shelf(args[0]).stamp
        return stamps

    def _still_true(self, memo: Memo) -> bool:
        for ask, args, before in memo.reads:
            now = ask(self, *args)
            if now is not before and now != before:
                return False
        return True

    def _work_out(
        self, work: Callable[..., object], args: tuple[object, ...], old: Memo | None
    ) -> tuple[list[Read], object]:
        reads: list[Read] = []
        reader = object.__new__(type(self))
        reader.__dict__.update(self.__dict__, _reads=reads)
        try:
            result = work(reader, *args)
        except Exception:
            # A caller may catch this and go on, and then depends on whatever caused it.
            if self._reads is not None:
                self._reads += reads
            raise
        # Keeping the old object when nothing changed lets later comparisons stop at `is`.
        return reads, old.result if old and old.result == result else result
