"""What Find anything knows of a thing: its words, and where on the page it lives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.engine import Entity


class Opening(NamedTuple):
    """How a page comes to show something."""

    tab: str = ""
    """One of "side", "board", "binder" and "drawer"."""
    focus: str = ""
    """Fields of `Focus` to change, such as "sheet=story&edit="."""
    element: str = ""
    """The id of a panel to scroll to."""
    as_link: bool = False
    """Whether it opens as a `[[link]]` to it would, which keeps the open page in view."""


class Findable(NamedTuple):
    id: str
    kind: str
    label: str
    """What people call its kind."""
    title: str
    text: str = ""
    """Markdown."""
    opening: Opening = Opening()
    row: str = ""
    """Which part of the entity it is, if it is not the whole."""
    part_of: str = ""
    """The name of that whole. Its words narrow a search, but do not find the part alone."""
    within: str | None = None
    """The id of the map or page that it lies in."""
    other_title: str = ""
    """It is found by this too, which is not shown."""


FindableKinds = Mapping[type[Entity], Callable[[Any], Iterable[Findable]]]
"""For each kind, what can be found in one entity. That is a view's copy, and may lack fields."""


@dataclass(frozen=True, eq=False)
class FindRules:
    """Give one to a `Part`, in its `declares`. The shared parts' kinds are found without."""

    kinds: FindableKinds
