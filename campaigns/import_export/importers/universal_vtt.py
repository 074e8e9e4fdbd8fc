"""Universal VTT, as Dungeondraft, Dungeon Alchemist and Arkenforge write it: in grid squares."""

import shapely

from campaigns.import_export.importers.foreign import (
    Foreign,
    Size,
    Spot,
    in_metres,
    not_carried_over,
    read_as,
)
from campaigns.import_export.importers.survey.plan import SQUARE, WallPlan
from rules.boards.zones.fitting import Gap
from rules.boards.zones.geometry import Point
from rules.common.wording import counted
from rules.engine import Malformed


class Extent(Foreign):
    x: Size
    y: Size


class Resolution(Foreign):
    map_origin: Spot = Spot(x=0, y=0)
    map_size: Extent


class Portal(Foreign):
    bounds: tuple[Spot, Spot]
    """Its `position` is not read, since some programs write it wrongly."""
    closed: bool = True


class UniversalVtt(Foreign):
    resolution: Resolution
    line_of_sight: list[list[Spot]] = []
    objects_line_of_sight: list[list[Spot]] = []
    portals: list[Portal] = []
    lights: list[object] = []
    image: str = ""


def recognises(contents: dict[str, object]) -> bool:
    return "resolution" in contents and bool({"line_of_sight", "portals", "image"} & set(contents))


def read(contents: object) -> list[WallPlan]:
    file = read_as(UniversalVtt, contents, "Universal VTT file")
    origin, size = file.resolution.map_origin, file.resolution.map_size

    def place(spot: Spot) -> Point:
        return in_metres(spot.x - origin.x, spot.y - origin.y, SQUARE)

    has_walls = any(file.line_of_sight)
    walls = file.line_of_sight if has_walls else file.objects_line_of_sight
    gaps = [
        Gap(line=(place(start), place(end)), type="door" if portal.closed else "window")
        for portal in file.portals
        for start, end in [portal.bounds]
    ]
    width, height = in_metres(size.x, size.y, SQUARE)
    if min(width, height) < 1:
        raise Malformed("That map is less than one square across.")

    warnings = []
    if windows := sum(gap.type == "window" for gap in gaps):
        count = counted(windows, "open portal")
        warnings.append(f"Taken for windows: {count}. The Door tool changes any that is a door.")
    if not file.image:
        warnings.append("The file holds no picture. Upload one, and it will lie under the zones.")
    objects = len(file.objects_line_of_sight) if has_walls else 0
    warnings += not_carried_over({"light": len(file.lights), "object outline": objects})
    plan = WallPlan(
        ground=shapely.box(0, 0, width, height),
        walls=[tuple(map(place, wall)) for wall in walls],
        gaps=gaps,
        picture=file.image,
        picture_width=width,
        warnings=warnings,
    )
    return [plan]
