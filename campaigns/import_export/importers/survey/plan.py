"""What every format is read into: walls and gaps in metres, with any picture's corner at 0, 0."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from shapely import MultiPolygon, Polygon

from rules.boards.zones.fitting import Gap
from rules.boards.zones.geometry import Line, Point

SQUARE = 1.5
"""Metres to a grid square, where a file does not say."""


@dataclass(frozen=True)
class Remark:
    """Something for the zone at a spot: a note for the GM, or a marker for everyone."""

    at: Point
    note: str = ""
    marker: str = ""


@dataclass(frozen=True)
class WallPlan:
    ground: Polygon | MultiPolygon
    """What the zones are to cover."""
    walls: Sequence[Line]
    gaps: Sequence[Gap]
    name: str = ""
    remarks: Sequence[Remark] = ()
    picture: str = ""
    """As the file has it, in base64."""
    picture_path: str | None = None
    """For a format that holds no picture: where the file says that it is, which may be nowhere."""
    picture_width: float | None = None
    warnings: list[str] = field(default_factory=list)
