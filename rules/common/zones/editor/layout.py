"""Making a whole map in one command. Imports use it, so that one undo removes an import."""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from rules.boards.map import Map
from rules.boards.zones import shapes
from rules.boards.zones.fitting import Fitting, Gap, fit
from rules.boards.zones.geometry import Outline, Point, centre_of
from rules.boards.zones.plan import MOST_MARKERS, Border, Marker, Zone
from rules.boards.zones.rooms import RoomKind
from rules.common.pictures import Picture, Pixels
from rules.common.wording import counted
from rules.common.zones.editor.base import MapEdit, tell_gm
from rules.common.zones.editor.outlines import MOST_ZONES, Points
from rules.engine import Entity, Id, Name, Play, Ref, Refusal, Text, Value, View

MOST_GAPS = 20_000
MOST_MAPS = 20

Width = Annotated[float, Field(ge=1, le=10_000)]


class PictureFrame(Entity):
    """How wide the picture is that a map was drawn over, for whenever it is uploaded."""

    kind = "picture_frame"

    map: Annotated[Id, Ref("map")]
    width: Width


class DraftZone(Value):
    name: Name
    outline: Points
    room: RoomKind | None = None
    notes: Text = ""
    markers: Annotated[tuple[Marker, ...], Field(max_length=MOST_MARKERS)] = ()


class StoredPicture(Value):
    file: Id
    pixels: tuple[Pixels, Pixels]


class LayOutMap(MapEdit):
    """Make a whole map from outlines and the gaps between them (GM). An import sends this itself.

    Zones that touch get a wall. A gap that lies along no such wall is left out.
    """

    can_be_prepared = False
    warns = "never"

    type: Literal["lay_out_map"] = "lay_out_map"
    name: Name
    zones: Annotated[tuple[DraftZone, ...], Field(max_length=MOST_ZONES)] = ()
    gaps: Annotated[tuple[Gap, ...], Field(max_length=MOST_GAPS)] = ()
    picture: StoredPicture | None = None
    picture_width: Width | None = Field(default=None, description="In metres, from [0, 0].")

    def check_edit(self, view: View) -> None:
        self.fitting()

    def fitting(self) -> Fitting:
        return fit(tuple(outline for outline, _ in _shapes_of(self.zones)), self.gaps)

    def run(self, play: Play) -> None:
        map = play.create(Map, name=self.name)
        zones = [
            play.create(Zone, **{**vars(draft), "outline": outline}, map=map.id, centre=centre)
            for draft, (outline, centre) in zip(self.zones, _shapes_of(self.zones), strict=True)
        ]
        for (one, other), edge, openings in self.fitting().walls:
            wall = {"zones": (zones[one].id, zones[other].id), "edge": edge}
            for gap, line in openings:
                play.create(Border, **wall, **gap.state, line=line)
            if not openings:
                play.create(Border, **wall, type="wall", line=edge)
        if self.picture_width:
            play.create(PictureFrame, map=map.id, width=self.picture_width)
        if self.picture:
            play.create(Picture, map=map.id, **vars(self.picture))
        count = counted(len(zones), "zone") if zones else "no zones"
        tell_gm(play, f"{map.name} is imported, with {count}.", about=map.id)


class LayOutMaps(MapEdit):
    """Make several maps at once, such as the levels of one building (GM)."""

    can_be_prepared = False
    warns = "never"

    type: Literal["lay_out_maps"] = "lay_out_maps"
    maps: Annotated[tuple[LayOutMap, ...], Field(min_length=1, max_length=MOST_MAPS)]

    def check_edit(self, view: View) -> None:
        if sum(len(map.zones) for map in self.maps) > MOST_ZONES:
            raise Refusal(f"Those maps can have at most {MOST_ZONES:,} zones between them.")
        for map in self.maps:
            map.check_edit(view)

    def run(self, play: Play) -> None:
        for map in self.maps:
            map.run(play)


def frame_new_pictures(play: Play) -> None:
    for picture in [each for each in play.created if isinstance(each, Picture)]:
        for frame in play.world.all(PictureFrame):
            if frame.map == picture.map:
                play.change(picture, width=frame.width)


@lru_cache(maxsize=4)
def _shapes_of(zones: tuple[DraftZone, ...]) -> tuple[tuple[Outline, Point], ...]:
    """Each outline and its centre. Cached, so that a write reuses its preview's geometry."""
    outlines = [shapes.tidied(zone.outline) for zone in zones]
    for one, other in shapes.near_pairs(outlines):
        if shapes.overlap(outlines[one], outlines[other]):
            names = f"{zones[one].name} would overlap {zones[other].name}"
            raise Refusal(f"{names}. Zones can touch, but not overlap.")
    return tuple((outline, centre_of(outline)) for outline in outlines)
