"""The entities of a zone map, and how they connect."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.boards.zones.geometry import Line, Outline, Point
from rules.boards.zones.rooms import RoomKind, guess_room
from rules.engine import Entities, Entity, Id, Mark, Name, Ref, Text, Value, adds_field, recalled
from rules.engine import Line as Words

BorderType = Literal["open", "wall", "window", "door", "hatch"]
LinkType = Literal["ladder", "lift", "vent"]
Lights = Literal["on", "emergency", "off"]
Symbol = Literal["terminal", "intercom", "locker", "custom"]

WIDTHS = {"door": 1.8, "hatch": 1.4, "window": 2.4}
"""Openings of these types take up part of a wall. The other types take all of it, until an
import or a change of shape leaves only part of a wall open."""

NARROWEST_DOOR = 0.4
"""No edit makes a door, hatch or window narrower than this, and none is drawn narrower."""

MOST_MARKERS = 12


class Marker(Value):
    symbol: Symbol
    label: Words = ""

    @property
    def name(self) -> str:
        return self.label or ("Marker" if self.symbol == "custom" else self.symbol.capitalize())


class Zone(Entity):
    kind = "zone"
    upgrades = (adds_field("room", None), adds_field("emergency", False))

    map: Annotated[Id, Ref("map")]
    name: Name
    outline: Outline
    centre: Point
    """Where sight is measured from."""
    room: RoomKind | None = Field(default=None, title="Kind of room")
    """The GM's choice. Until there is one, the kind follows the name."""
    text: Text = Field(default="", title="Text for players")
    notes: Text = Field(default="", title="Notes, which only you see")
    dark: bool = False
    emergency: bool = Field(default=False, title="Emergency light")
    """It changes only how the zone looks, and a dark zone is dark all the same."""
    cluttered: bool = False
    cramped: bool = False
    markers: Annotated[tuple[Marker, ...], Field(max_length=MOST_MARKERS)] = ()
    arrival: bool = Field(default=False, title="New characters start here")
    veiled: bool = False
    """Hidden by the GM: nobody sees into it until one of the party walks in."""
    explored: Mark[bool] = True
    """False for a zone that is known only from a plan."""

    @property
    def room_kind(self) -> RoomKind:
        return self.room or guess_room(self.name)

    @property
    def lights(self) -> Lights:
        return "off" if self.dark else "emergency" if self.emergency else "on"


class Between(Entity):
    """Something that concerns two zones."""

    zones: Annotated[tuple[Id, Id], Ref("zone")]

    @model_validator(mode="after")
    def _validate_zones(self) -> Self:
        if self.zones[0] == self.zones[1]:
            raise ValueError("takes two different zones")
        return self

    def beyond(self, zone: str) -> str:
        one, other = self.zones
        return other if zone == one else one


class Border(Between):
    """One stretch between two zones. The rest of the edge that they share is wall."""

    kind = "border"

    line: Line
    edge: Line
    """The whole unbroken wall that it lies in."""
    type: BorderType
    propped: bool = False
    locked: bool = False
    secret: bool = False
    revision: int = 0
    """This counts changes, to tell which of two memories of the border is the later."""

    @property
    def state(self) -> tuple[BorderType, bool, bool, bool]:
        return (self.type, self.propped, self.locked, self.secret)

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

    def walled_up(self) -> Self:
        return self.but(type="wall", line=self.edge, propped=False, locked=False, secret=False)


class LostOpening(Between):
    """An opening whose wall a move or a reshaping took away, kept until the wall is back."""

    kind = "lost_opening"

    border: Id
    """The border's id. Any part of the opening that remains still has that id."""
    line: Line
    type: BorderType
    propped: bool = False
    locked: bool = False
    secret: bool = False
    revision: int = 0

    @classmethod
    def of(cls, border: Border) -> Self:
        fields = border.model_dump(exclude={"id", "edge"})
        return cls(id=f"{border.id}-lost", border=border.id, **fields)

    def as_border(self) -> Border:
        return Border(id=self.border, edge=self.line, **self.model_dump(exclude={"id", "border"}))


class Link(Between):
    """A way between any two zones, even on different maps. Sight never passes."""

    kind = "link"

    type: LinkType
    secret: bool = False

    @property
    def locked(self) -> bool:
        return False


class SightRule(Between):
    """The GM's ruling on whether two zones see each other, whatever lies between."""

    kind = "sight_rule"

    sight: Literal["always", "never"]


Way = Border | Link
B = TypeVar("B", bound=Between)


@recalled
def zones_on(plan: Entities, map: str) -> tuple[Zone, ...]:
    return tuple(zone for zone in plan.all(Zone) if zone.map == map)


@recalled
def at_zone(plan: Entities, kind: type[B], zone: str) -> tuple[B, ...]:
    """The borders, links or sight rules that concern a zone."""
    return tuple(by_zone(plan, kind).get(zone, ()))


@recalled
def by_zone(plan: Entities, kind: type[B]) -> Mapping[str, Sequence[B]]:
    """Index a whole map by zone. For one zone use `at_zone`, whose memo survives other edits."""
    found: dict[str, list[B]] = {}
    for each in plan.all(kind):
        for zone in each.zones:
            found.setdefault(zone, []).append(each)
    return found


def borders_of(plan: Entities, zone: str) -> tuple[Border, ...]:
    return at_zone(plan, Border, zone)


@recalled
def ways_of(plan: Entities, zone: str) -> tuple[Way, ...]:
    return (*(each for each in borders_of(plan, zone) if each.is_way), *at_zone(plan, Link, zone))


def neighbours_of(plan: Entities, zone: str) -> frozenset[str]:
    return frozenset(border.beyond(zone) for border in borders_of(plan, zone))
