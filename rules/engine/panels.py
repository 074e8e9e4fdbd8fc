"""Panels: a page as plain data, which the server renders and compares."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from operator import is_not
from typing import TypeVar

from pydantic import Field

from rules.engine.status import Status
from rules.engine.values import Value

T = TypeVar("T")


class Panel:
    """A template and its inputs, which may hold other panels, alone or in a tuple.

    A panel is a pure function of its inputs, so equal panels share one render, and a panel that
    has not changed is not sent.
    """

    __slots__ = ("_hash", "_shape", "_values", "id")

    def __init__(self, template: str, id: str, /, **inputs: Hashable) -> None:
        self.id = id
        self._shape = _shape(template, *inputs)
        self._values = tuple(inputs.values())
        self._hash: int | None = None

    @property
    def template(self) -> str:
        return self._shape[0]

    @property
    def inputs(self) -> dict[str, Hashable]:
        return dict(zip(self._shape[1:], self._values, strict=True))

    @property
    def children(self) -> tuple["Panel", ...]:
        return tuple(child for value in self._values for child in panels_in(value))

    def changed_since(self, old: "Panel") -> list["Panel"]:
        """The smallest panels to send so that the old one becomes this one."""
        if self.id != old.id or self._shape != old._shape:
            return [self]
        changed = []
        for value, was in _replaced(self._values, old._values):
            children, earlier = panels_in(value), panels_in(was)
            if len(children) != len(earlier) or not (children or value == was):
                return [self]
            for child, old_child in _replaced(children, earlier) if children else ():
                if child.id != old_child.id:
                    return [self]
                changed += child.changed_since(old_child)
        return changed

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self._shape[0], self.id, self._values))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Panel)
            and self.id == other.id
            and self._shape == other._shape
            and self._values == other._values
        )


class Drawing(Panel):
    """A panel that lives inside an SVG element."""


def panels_in(value: object) -> tuple[Panel, ...]:
    if isinstance(value, Panel):
        return (value,)
    if isinstance(value, tuple) and value and isinstance(value[0], Panel):
        return value
    return ()


@cache
def _shape(*template_and_names: str) -> tuple[str, ...]:
    """One tuple shared by all panels of a template, to save a dictionary for each panel."""
    return template_and_names


def _replaced(new: tuple[T, ...], old: tuple[T, ...]) -> Iterator[tuple[T, T]]:
    return compress(zip(new, old, strict=True), map(is_not, new, old))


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
    page: str = ""
    """What is open in the binder: a page, a random table or a cue."""
    writing: bool = False
    step: str = ""
    """Which part of the open cue or table is being worked on."""
    skipped: int = Field(default=0, ge=0)
    """How many of a long list of pages come before those shown."""
    linked: str = ""
    """The handout or table that a link has opened under the page."""


@dataclass(frozen=True)
class Screen:
    """A game's part of a campaign's page."""

    side: Panel
    board: Panel
    settings: tuple[Panel, ...] = ()
    slots: tuple[Panel, ...] = ()
    """Offers to show on log cards. Each panel's id is the `slot` of an event."""
    status: Status = field(default_factory=Status)
    likely: Panel | None = None
    """What a phone keeps under the thumb in a fight. Its id is "likely"."""
