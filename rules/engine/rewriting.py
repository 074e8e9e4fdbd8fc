"""Reversing or repeating an entry's changes in a world that has changed since."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue, ValidationError

from rules.engine.entity import Entity
from rules.engine.entry import Past
from rules.engine.patches import Path, differences, fields_of, value_at, with_value
from rules.engine.play import Play
from rules.engine.seat import Seat
from rules.engine.world import Change


class DoesNotFit(Exception):
    """The world is no longer as these changes expect it."""


@dataclass
class Footprint:
    """What some entries touched and relied on."""

    fields: dict[str, set[Path]] = field(default_factory=dict)
    created: set[str] = field(default_factory=set)
    once_referred_to: set[str] = field(default_factory=set)
    set_off: set[str] = field(default_factory=set)

    def add(self, past: Past) -> None:
        changes = list(past.changes)
        self.set_off.update(c.entity.id for c in changes if c.entity.is_a_cause and not c.before)
        for change in _without_bookkeeping(changes):
            self.fields.setdefault(change.entity.id, set()).update(_paths(change))
            if change.before is None:
                self.created.add(change.entity.id)
            else:
                self.once_referred_to.update(id for _, id in change.before.references())

    def is_built_on_by(self, later: Past) -> bool:
        """Whether a later entry depends on these, so that they cannot be undone without it."""
        return any(self._is_built_on_by(change) for change in _without_bookkeeping(later.changes))

    def has_led_to(self, later: Past) -> bool:
        """Whether a later entry settled something that these set off. Only one entry can."""
        changes = later.changes if self.set_off else ()
        settled = self.set_off.intersection(c.entity.id for c in changes if c.after is None)
        self.set_off -= settled
        return bool(settled)

    def _is_built_on_by(self, change: Change) -> bool:
        if change.after is None:
            if change.entity.id in self.once_referred_to:
                return True
        elif any(id in self.created for _, id in change.after.references()):
            return True
        return any(
            mine[: len(theirs)] == theirs[: len(mine)]
            for mine in self.fields.get(change.entity.id, ())
            for theirs in _paths(change)
        )


def dependents(target: Past, later: Iterable[Past], seat: Seat) -> Iterator[Past]:
    """The later entries, oldest first, that depend on the target or on one another.

    What it only led to counts if this seat was told of that, so that a refusal betrays nothing.
    """
    footprint = Footprint()
    footprint.add(target)
    for past in later:
        has_followed = footprint.has_led_to(past) and past.entry.reached(seat)
        if has_followed or footprint.is_built_on_by(past):
            footprint.add(past)
            yield past


def rewrite(play: Play, changes: Iterable[Change]) -> None:
    """Make these changes field by field, leaving all other fields as they now are."""
    play.is_undo = True
    for change in changes:
        if not change.entity.outlives_undo:
            _rewrite(play, Change(_seated(play, change.before), _seated(play, change.after)))
    for broken in _dangling(play, play.changes):
        if not broken.bookkeeping:
            raise DoesNotFit
        if play.world.find(type(broken), broken.id):
            play.remove(broken)


def _rewrite(play: Play, change: Change) -> None:
    kind = type(change.entity)
    current = play.world.find(kind, change.entity.id)
    if kind.is_a_cause and current != change.before:
        return  # It has since been settled, or set off by something else.
    if kind.bookkeeping or current == change.before:
        play.apply(change)
        return
    if current is None or change.before is None or change.after is None:
        raise DoesNotFit
    old, new = fields_of(change.before), fields_of(change.after)
    tree: JsonValue = fields_of(current)
    for path in differences(old, new):
        if value_at(tree, path) != value_at(old, path):
            raise DoesNotFit
        tree = with_value(tree, path, value_at(new, path))
    try:
        play.put(kind.model_validate(tree))
    except ValidationError as error:
        raise DoesNotFit from error


def _seated(play: Play, entity: Entity | None) -> Entity | None:
    """The entity without its references to seats that have since left or become spectators."""
    if entity is None:
        return None
    for name, id in entity.references():
        if entity.refs()[name] == Seat.kind:
            seat = play.world.find(Seat, id)
            if seat is None or seat.is_spectator:
                entity = entity.but(**{name: None})
    return entity


def _dangling(play: Play, changes: Sequence[Change]) -> list[Entity]:
    """The world is searched once, since the undo of an import removes thousands of things."""
    holders = play.holders_of(*(change.entity for change in changes if change.after is None))
    return [holder for holder, _ in holders] + [
        entity
        for entity in (change.after for change in changes if change.after)
        if any(id not in play.world.by_id(entity.refs()[name]) for name, id in entity.references())
    ]


def _without_bookkeeping(changes: Iterable[Change]) -> list[Change]:
    return [change for change in changes if not change.entity.bookkeeping]


def _paths(change: Change) -> list[Path]:
    if change.before is None or change.after is None:
        return [()]
    return differences(fields_of(change.before), fields_of(change.after))
