"""Panels: a page as plain data, which the server renders and compares."""

from collections.abc import Hashable
from dataclasses import dataclass

from rules.engine.values import Value


class Panel:
    """A template and its inputs, which may hold other panels, alone or in a tuple.

    A panel is a pure function of its inputs, so equal panels share one render, and a panel that
    has not changed is not sent.
    """

    __slots__ = ("_hash", "id", "inputs", "template")

    def __init__(self, template: str, id: str, /, **inputs: Hashable) -> None:
        self.template = template
        self.id = id
        self.inputs = inputs
        self._hash: int | None = None

    @property
    def children(self) -> tuple["Panel", ...]:
        return tuple(child for value in self.inputs.values() for child in panels_in(value))

    def changed_since(self, old: "Panel") -> list["Panel"]:
        """The smallest panels to send so that the old one becomes this one."""
        was = old.inputs
        if self.id != old.id or self.template != old.template or self.inputs.keys() != was.keys():
            return [self]
        changed = []
        for name, value in self.inputs.items():
            if value is was[name]:
                continue
            children, earlier = panels_in(value), panels_in(was[name])
            if len(children) != len(earlier) or not (children or value == was[name]):
                return [self]
            for child, old_child in zip(children, earlier, strict=True):
                if child is not old_child:
                    if child.id != old_child.id:
                        return [self]
                    changed += child.changed_since(old_child)
        return changed

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.template, self.id, *self.inputs.values()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Panel)
            and self.id == other.id
            and self.template == other.template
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
    aim: str = ""
    """Whom the open sheet's rolls are aimed at. The board leaves this alone."""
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
