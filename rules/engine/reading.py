"""Reading a world or a view."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Self, TypeVar, TypeVarTuple

from rules.engine._memo.recall import ALL, Memoized
from rules.engine._memo.stamps import bit_of
from rules.engine.entity import Entity
from rules.engine.refusals import NotFound

E = TypeVar("E", bound=Entity)
R = TypeVar("R")
S = TypeVar("S", bound="Entities")
Args = TypeVarTuple("Args")


class Entities(Memoized):
    """What a world and a view have in common."""

    def all(self, kind: type[E]) -> tuple[E, ...]:
        name = kind.kind
        entities: Any = (self._shelves.get(name) or self._shelf(name)).in_order
        if self._reads is not None:
            self._reads[name] = (name, ALL, entities, bit_of(name))
        return entities  # type: ignore[no-any-return]

    def find(self, kind: type[E], id: str | None) -> E | None:
        name = kind.kind
        entity = (self._shelves.get(name) or self._shelf(name)).by_id.get(id or "")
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

    def by_id(self, kind: str) -> Mapping[str, Entity]:
        """The entities of a kind, for code that knows only its name."""
        shelf = self._shelf(kind)
        if self._reads is not None:
            self._reads[kind] = (kind, ALL, shelf.in_order, bit_of(kind))
        return shelf.by_id

    def recall(self, work: Callable[[Self, *Args], R], *args: *Args) -> R:
        """Return `work(self, *args)`, running it again only if something that it read has changed.

        The work must be pure, and its result immutable. This is why a command costs what it
        changes, and not what the campaign holds.
        """
        memo = self._memo((work, *args))
        if self._reads is not None:
            self._reads[memo] = (None, memo.call, memo.result, memo.kinds)
        return memo.result  # type: ignore[no-any-return]


def recalled(work: Callable[[S, *Args], R]) -> Callable[[S, *Args], R]:
    """Decorate a function of a world or a view, so that every call goes through `recall`."""

    @wraps(work)
    def through_recall(entities: S, /, *args: *Args) -> R:
        return entities.recall(work, *args)

    return through_recall
