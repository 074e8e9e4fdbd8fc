"""The entities of a zone map, and how they connect."""

from collections.abc import Mapping
from typing import Annotated, Literal

from rules.boards.zones.geometry import Line, Outline, Point
from rules.engine.entity import Entity, Mark, Ref
from rules.engine.shelves import Shelves
from rules.engine.values import Id, Name, Text

BorderType = Literal["open", "wall", "window", "door", "hatch"]


class Map(Entity):
    kind = "map"

    name: Name


class Zone(Entity):
    kind = "zone"

    map: Annotated[Id, Ref("map")]
    name: Name
    outline: Outline
    centre: Point
    """Where sight is measured from."""
    text: Text = ""
    notes: Text = ""
    arrival: bool = False
    """Whether new characters start here."""

    in_sight: Mark[bool] = True


class Border(Entity):
    """One stretch between two zones. The rest of the edge that they share is wall."""

    kind = "border"

    zones: Annotated[tuple[Id, Id], Ref("zone")]
    line: Line
    type: BorderType
    propped: bool = False
    locked: bool = False
    revision: int = 0
    """Counts changes, so that of two memories of this border the later can be told."""

    @property
    def is_door(self) -> bool:
        return self.type in ("door", "hatch")

    @property
    def is_way(self) -> bool:
        return self.type == "open" or self.is_door

    @property
    def is_clear(self) -> bool:
        """Whether sight passes."""
        return self.type in ("open", "window") or (self.is_door and self.propped)

    def beyond(self, zone: str) -> str:
        one, other = self.zones
        return other if zone == one else one


def borders_of(plan: Shelves, zone: str) -> tuple[Border, ...]:
    return plan.recall(_borders_of, zone)


def neighbours_of(plan: Shelves, zone: str) -> frozenset[str]:
    return frozenset(border.beyond(zone) for border in borders_of(plan, zone))


def _borders_of(plan: Shelves, zone: str) -> tuple[Border, ...]:
    return plan.recall(_borders_by_zone).get(zone, ())


def _borders_by_zone(plan: Shelves) -> Mapping[str, tuple[Border, ...]]:
    found: dict[str, tuple[Border, ...]] = {}
    for border in plan.all(Border):
        for zone in border.zones:
            found[zone] = (*found.get(zone, ()), border)
    return found
