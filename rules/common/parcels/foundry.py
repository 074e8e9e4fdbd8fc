"""What a game says of the actors and items that Foundry exports, since each system has its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine import Command, Json, View


class Converted(NamedTuple):
    commands: tuple[Command, ...]
    """To be played in this order."""
    warnings: list[str]


@dataclass(frozen=True)
class FoundrySystem:
    """A game `declares` one. Each function refuses a document that the game has no place for."""

    actor: Callable[[View, Json], Converted]
    item: Callable[[View, Json], Converted]
    item_types: tuple[str, ...]
    """The types by which an item that comes alone is told from an actor."""
