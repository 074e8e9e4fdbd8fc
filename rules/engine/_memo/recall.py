"""Memos: what a function returned and what it read, so that it is rerun only if that changes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_
from typing import Any

from rules.engine._memo.shelves import Shelf
from rules.engine._memo.stamps import Kinds, Pick, Stamps, differing, picker

MOST_MEMOS = 20_000


Call = tuple[Any, ...]
"""A function, followed by its arguments."""
Read = tuple[str | None, Any, object, Kinds]
"""What a function asked for (two items), the answer, and the kinds that the answer depends on.

It asks for a kind and an id, for a kind and `ALL`, or for no kind and another memo's call.
"""
ALL = object()
READ = 4


@dataclass(slots=True, eq=False)
class Memo:
    call: Call
    result: Any
    reads: tuple[Any, ...]
    """A flat tuple, four items a read, because a tuple for each would treble the memory."""
    kinds: Kinds
    """Each kind that it depends on, directly or through other memos."""
    pick: Pick
    stamps: object


class Memos(dict[Call, Memo]):
    """Memos by call. Stale ones are dropped whenever the number of memos has doubled."""

    _room = 256

    def drop_stale(self, stamps: Stamps) -> None:
        if len(self) >= self._room:
            for name, old in self.copy().items():
                if old.pick(stamps) != old.stamps or self._room >= MOST_MEMOS:
                    self.pop(name, None)
            self._room = max(Memos._room, 2 * len(self))


class UntrackedRead(RuntimeError):
    """A recalled function read something that its memo could not note, and so would go stale."""


class _Finished(dict[Hashable, Read]):
    def __setitem__(self, key: Hashable, read: Read) -> None:
        raise UntrackedRead("A recalled function has returned, and its result is still reading.")


_FINISHED = _Finished()


class Memoized(ABC):
    """Shelves, and the memos that all versions of them share."""

    def __init__(self, shelves: Mapping[str, Shelf], stamps: Stamps, memos: Memos) -> None:
        self._shelves = shelves
        """Those already made. `_shelf` makes the rest."""
        self._stamps = stamps
        self._memos = memos
        self._settled: dict[Call, Memo] = {}
        """The memos made for this version. A later version may replace them in `_memos`."""
        self._reads: dict[Hashable, Read] | None = None
        """Set only on the copy that a recalled function is given, to note what it reads."""

    @abstractmethod
    def _shelf(self, kind: str) -> Shelf:
        """The entities of one kind. This read is not noted."""

    def _forbid_in_recall(self, deed: str) -> None:
        if self._reads is not None:
            raise UntrackedRead(f"A recalled function cannot {deed}.")

    def _memo(self, call: Call) -> Memo:
        old = self._memos.get(call)
        if old is None:
            memo = self._keep(call, *self._work_out(call))
            self._memos.drop_stale(self._stamps)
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
        """A memo's reads, with what each now depends on. None if one has a new answer."""
        reads = memo.reads
        for last in range(READ - 1, len(reads), READ):
            if not reads[last] & changed_kinds:
                continue
            kind, which, before, kinds = reads[last + 1 - READ : last + 1]
            if kind is None:
                try:
                    inner = self._memo(which)
                except Exception:
                    return None  # The function must meet this itself, since it may catch it.
                now = inner.result
                if inner.kinds != kinds:
                    reads = (*reads[:last], inner.kinds, *reads[last + 1 :])
            else:
                shelf = self._shelves.get(kind) or self._shelf(kind)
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
        finally:
            reader._reads = _FINISHED
        return result, tuple(chain.from_iterable(reads.values()))
