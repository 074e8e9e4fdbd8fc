"""Storing entities by kind, so that versions of a world can share what did not change."""

from collections.abc import Iterable, Mapping

from rules.engine.entity import Entity


class Shelf:
    """The entities of one kind."""

    __slots__ = ("_in_order", "by_id", "stamp")

    def __init__(
        self, by_id: Mapping[str, Entity], in_order: tuple[Entity, ...] | None = None
    ) -> None:
        self.by_id = by_id
        self.stamp = object()
        """Identifies this shelf in a memo, without keeping its entities alive."""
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


def restocked(
    shelves: Mapping[str, Shelf], put: Iterable[Entity], removed: Iterable[Entity]
) -> dict[str, Shelf]:
    """New shelves for the kinds that these changes touch."""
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
