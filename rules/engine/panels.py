"""Panels: a page as plain data, which the server renders and compares."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.engine.values import Value


class Panel:
    """A template and its inputs, which may hold other panels, alone or in a tuple.

    A panel is a pure function of its inputs, so equal panels share one render, and a panel that
    has not changed is not sent.
    """

    def __init__(self, template: str, id: str, /, **inputs: Hashable) -> None:
        self.template = template
        self.id = id
        self.inputs = inputs

    @cached_property
    def children(self) -> tuple["Panel", ...]:
        return tuple(child for value in self.inputs.values() for child in panels_in(value))

    @cached_property
    def frame(self) -> Hashable:
        """Everything but the contents of its children."""
        outlines = {
            name: tuple(child.id for child in panels_in(value)) or value
            for name, value in self.inputs.items()
        }
        return (self.template, self.id, *outlines.items())

    def changed_since(self, old: "Panel") -> Iterator["Panel"]:
        """The smallest panels to send so that the old one becomes this one."""
        if self is old:
            return
        if self.frame != old.frame:
            yield self
            return
        for child, old_child in zip(self.children, old.children, strict=True):
            yield from child.changed_since(old_child)

    @cached_property
    def _hash(self) -> int:
        return hash((self.template, self.id, *self.inputs.values()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Panel)
            and (self._hash, self.template, self.id) == (other._hash, other.template, other.id)
            and self.inputs == other.inputs
        )


class Drawing(Panel):
    """A panel that lives inside an SVG element."""


def panels_in(value: object) -> tuple[Panel, ...]:
    if isinstance(value, Panel):
        return (value,)
    if isinstance(value, tuple) and value and isinstance(value[0], Panel):
        return value
    return ()


class Focus(Value):
    """What one browser has open. Ids that the seat cannot see are simply passed over."""

    sheet: str = ""
    edit: bool = False
    map: str = ""
    token: str = ""
    pick: str = ""
    """Any other thing on the board, such as a door."""
    target: str = ""
    """What the selected thing is aimed at."""
    tool: str = ""
    """What a tap on the board does, when that is not the usual."""
    table: str = ""
    row: str = ""


@dataclass(frozen=True)
class Screen:
    """A game's part of the table's page."""

    side: Panel
    board: Panel
    settings: tuple[Panel, ...] = ()
    slots: tuple[Panel, ...] = ()
    """Offers to show on log cards. Each panel's id is the `slot` of an event."""
