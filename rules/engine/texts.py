"""Saving typed text, for any command that says which of its fields holds some.

No command knows of this. It is played as usual, and its changes show which text it replaced.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pydantic import JsonValue

from rules.engine import referee
from rules.engine.checking import check_command
from rules.engine.command import Command, Typed
from rules.engine.entity import Entity
from rules.engine.entry import Past
from rules.engine.events import Audience, Event
from rules.engine.merging import lines_of, merge
from rules.engine.patches import Path, differences, fields_of, value_at, with_value
from rules.engine.play import Surroundings
from rules.engine.referee import Outcome
from rules.engine.refusals import Conflict, Malformed, Refusal, Remedy, Unfinished
from rules.engine.seat import GALLERY, Seat
from rules.engine.system import System
from rules.engine.values import LONGEST_NAME
from rules.engine.view import View, view_of
from rules.engine.world import Change, World

LOOK_BACK = 50
"""How many changes to the game may come between the first save of some typing and its last."""


class Replaced(NamedTuple):
    """A text that a command wrote over."""

    text: str
    field: str
    entity: Entity | None
    """None for a post, which lives in the log."""


def resolve_with_typing(
    system: System, world: World, seat: Seat, command: Command, outside: Surroundings
) -> Outcome:
    """Resolve a command, merging its text with any edit made since its sender began typing."""
    outcome = referee.resolve(system, world, seat, command, outside)
    if command.typed is None or any(event.roll for event in outcome.events):
        return outcome
    save = Save(view_of(system, world, seat), world, command, command.typed, outside)
    if command.typed.unfinished:
        save.require_no_readers(outcome)
    replaced = save.replaced(outcome)
    if replaced and not _same(replaced.text, command.typed.was):
        return save.merged_with(replaced)
    if not (outcome.changes or outcome.amended):
        # A reloaded page sends its last save again, which changes nothing.
        return replace(outcome, events=())
    return save.joined_to_last(outcome) if command.typed.continues else outcome


class Save:
    def __init__(
        self, view: View, world: World, command: Command, typed: Typed, outside: Surroundings
    ) -> None:
        self.view = view
        self.world = world
        self.command = command
        self.typed = typed
        self.outside = outside
        self.path = tuple(typed.field.split("."))
        text = value_at(command.as_json(), self.path)
        if not isinstance(text, str):
            raise Malformed(f"That command has no text at “{typed.field}”.")
        self.text = text

    def replaced(self, outcome: Outcome) -> Replaced | None:
        """What stood where this text now does. None if it was this text already."""
        found = [*self._in_entities(outcome), *self._in_posts(outcome)]
        # When a whole entity is removed, each of its fields has been emptied.
        return min(found, key=lambda each: each.field != self.path[-1], default=None)

    def merged_with(self, theirs: Replaced) -> Outcome:
        both = merge(self.typed.was, theirs.text, self.text)
        if theirs.entity and not theirs.entity.can_merge(theirs.text, self.text, both):
            raise self._conflict(theirs, "together the two texts would show what each hides")
        system = System.of(self.view)
        try:
            command = system.parse(with_value(self.command.as_json(), self.path, both))
            outcome = referee.resolve(system, self.world, self.view.seat, command, self.outside)
        except Malformed:
            raise self._conflict(theirs, "there is no room for both texts") from None
        label = theirs.field.replace("_", " ").replace("gm ", "GM ")
        sentence = f"Two edits of the {label} crossed. Both are kept there, so read it over."
        notice = Event(
            kind="conflict", sentence=(sentence,), audience=self._writers(theirs), tone="stress"
        )
        return replace(outcome, events=(*outcome.events, notice))

    def require_no_readers(self, outcome: Outcome) -> None:
        """Unfinished text must not reach readers, since its writer may still take it back."""
        if self._has_readers(outcome):
            raise Unfinished("Others can read this, so it is saved once you have finished.")

    def _has_readers(self, outcome: Outcome) -> bool:
        if not self.view.seat.sees_all:
            # Any more would give away what others can see.
            return self.view.seat.is_gm and any(c.entity.is_shared for c in outcome.changes)
        return any(
            any(view_of(self.view.system, outcome.world, view.seat).since(view))
            and not self._could_write(view)
            for view in (*self._views(), view_of(self.view.system, self.world, GALLERY))
        )

    def joined_to_last(self, outcome: Outcome) -> Outcome:
        """Fold this save into its sender's last entry, if that was a save of the same text."""
        if not outcome.undoable or not all(map(self._is_only_text, outcome.changes)):
            return outcome
        recent = islice(self.outside.history(), LOOK_BACK)
        last = next((past for past in recent if past.entry.seat == self.view.seat.id), None)
        if last is None or last.entry.undone or last.entry.events != outcome.events:
            return outcome
        earlier = tuple(last.changes)
        if last.entry.type != self.command.type or len(earlier) != len(outcome.changes):
            return outcome
        changes = tuple(filter(None, map(_joined, earlier, outcome.changes)))
        if len(changes) < len(earlier):
            return outcome
        return replace(outcome, events=(), undoable=False, extended=Past(last.entry, changes))

    def _in_entities(self, outcome: Outcome) -> Iterator[Replaced]:
        for change in outcome.changes:
            # Read from the sender's view, so that a conflict cannot quote a secret.
            seen = self.view.find(type(change.entity), change.entity.id)
            if change.entity.bookkeeping or (change.before and not seen):
                continue
            for path, old, new in _changed_values(change):
                is_seen = seen is None or seen.shows(path[0])
                if is_seen and _same(new, self.text) and isinstance(old, str):
                    yield Replaced(old, path[-1], change.entity)

    def _in_posts(self, outcome: Outcome) -> Iterator[Replaced]:
        for entry in outcome.amended:
            if (stored := self.outside.entry(entry.seq)) and stored.seat == self.view.seat.id:
                for old, new in zip(stored.events, entry.events, strict=False):
                    if old.post and old.sentence != new.sentence:
                        yield Replaced(old.text({}), "post", None)

    def _is_only_text(self, change: Change) -> bool:
        values = _changed_values(change)
        return change.entity.bookkeeping or all(_same(new, self.text) for _, _, new in values)

    def _conflict(self, theirs: Replaced, obstacle: str) -> Conflict:
        again = self.command.but(typed=Typed(field=self.typed.field, was=theirs.text))
        is_short = max(len(theirs.text), len(self.text)) <= LONGEST_NAME
        reason = f" to “{theirs.text}”" if is_short else f", and {obstacle}"
        remedy = Remedy("Replace it with mine", again.as_json())
        return Conflict(f"Meanwhile this has been changed{reason}.", remedy=remedy)

    def _writers(self, theirs: Replaced) -> Audience:
        """Everyone who could have made the other edit."""
        entity = theirs.entity
        if entity is None or entity.confided_to:
            return Audience(seats=(self.view.seat.id,), in_confidence=True)
        views = (view for view in self._views() if view.find(type(entity), entity.id))
        return Audience.of({self.view.seat, *(v.seat for v in views if self._could_write(v))})

    def _views(self) -> Iterator[View]:
        system = self.view.system
        for seat in self.world.all(Seat):
            if not seat.is_spectator:
                yield view_of(system, self.world, system.seating(self.world, seat))

    def _could_write(self, view: View) -> bool:
        try:
            check_command(view, self.command)
        except Refusal:
            return False
        return True


def _joined(first: Change, second: Change) -> Change | None:
    """Both changes as one, or None unless the second starts from the first one's text."""
    if not (first.after and second.before and second.after) or first.after.id != second.after.id:
        return None
    tree: JsonValue = fields_of(first.after)
    old, new = fields_of(second.before), fields_of(second.after)
    began = fields_of(first.before) if first.before else None
    for path in differences(old, new):
        if not value_at(began, path) != value_at(tree, path) == value_at(old, path):
            return None
        tree = with_value(tree, path, value_at(new, path))
    return Change(first.before, type(first.after).model_validate(tree))


def _changed_values(change: Change) -> Iterator[tuple[Path, JsonValue, JsonValue]]:
    old, new = (fields_of(each) if each else {} for each in (change.before, change.after))
    return _differing(old, new, ())


def _differing(
    old: JsonValue, new: JsonValue, path: Path
) -> Iterator[tuple[Path, JsonValue, JsonValue]]:
    """Unlike `differences` it looks inside lists, and reads what is absent as empty text."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differing(old.get(key, ""), new.get(key, ""), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for before, after in zip(old, new, strict=True):
            yield from _differing(before, after, path)
    elif old != new:
        yield path, old, new


def _same(value: JsonValue, text: str) -> bool:
    """A browser reads any line break as a line feed, and the server trims names and posts."""
    return isinstance(value, str) and lines_of(value.strip()) == lines_of(text.strip())
