"""The steps from a plan of walls to the outlines of zones, in order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import shapely
from shapely import LineString, MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry

from campaigns.core.limits import TooLarge
from campaigns.import_export.importers.survey import cutting, mending
from campaigns.import_export.importers.survey.linework import (
    chains_of,
    faces_of,
    noded,
    segments_of,
    span_of,
    which_touch,
)
from campaigns.import_export.importers.survey.merging import SMALLEST, Patchwork
from campaigns.import_export.importers.survey.plan import SQUARE, WallPlan
from rules.boards.zones.fitting import Gap
from rules.boards.zones.geometry import EPSILON, Outline, points_of
from rules.boards.zones.shapes import tidied
from rules.common.zones.editor.outlines import MOST_ZONES
from rules.engine import Refusal

LONGEST_ZONE = 25.0
MOST_ZONES_ACROSS = 20
"""On a vast map, zones grow so as not to pass this."""
MOST_SEGMENTS = 20_000
MOST_CROSSINGS = 5_000
MOST_NEAR_MISSES = 120_000
AT_ONCE = 20
MOST_SLICINGS = 12
SMOOTHING = 0.05
THICKEST_WALL = 1.2


@dataclass(frozen=True)
class Survey:
    inside: list[Outline]
    outside: list[Outline]
    gaps: list[Gap]
    """The plan's gaps, less any that lie off its ground."""
    cuts: list[Gap]
    lost_walls: int
    """How many pillars and stubs stand inside a zone, where a zone map has no walls."""
    lost_rooms: int
    """How many rooms lie wholly beyond the picture."""


def survey(plan: WallPlan) -> Survey:
    walls = [LineString(wall) for wall in plan.walls if len(set(wall)) > 1]
    gaps = [LineString(gap.line) for gap in plan.gaps if gap.line[0] != gap.line[1]]
    _require_untangled([*walls, *gaps])
    walls = [LineString(chain.simplify(SMOOTHING).coords) for chain in chains_of(walls)]
    walls, gaps, pillars = mending.without_pillars(walls, gaps)
    on_ground = [gap for gap in plan.gaps if _is_on(plan.ground, LineString(gap.line))]
    if not walls and not gaps:
        return Survey([], [], on_ground, [], pillars, 0)

    ground = _with_doorsteps(plan, gaps)
    doorways = MultiLineString(gaps)
    shapely.prepare([ground, doorways])
    longest = max(LONGEST_ZONE, span_of(ground) / MOST_ZONES_ACROSS)

    # Rooms are found among all the walls, since a cropped picture may show only part of one.
    lines = noded([*walls, *gaps])
    lines = noded([*lines, *mending.bridges(lines)])
    cuts = list(mending.closings(lines, doorways, ground.boundary))
    lines = noded([*lines, *cuts])
    rooms = faces_of(lines)
    rock = _rock_among(rooms, [*gaps, *cuts])
    # With no picture, the ground is the floor itself, and what it surrounds is rock.
    lost_rooms = _count_off(ground, rooms) - _count_off(ground, rock) if plan.picture_width else 0
    if not any(shapely.intersects(plan.ground, [*walls, *gaps])):
        return Survey([], [], on_ground, [], pillars, lost_rooms)

    def floor_of(lines: Sequence[LineString]) -> list[Polygon]:
        faces = faces_of(lines)
        spots = shapely.point_on_surface(faces).tolist()
        return [faces[at] for at in sorted(which_touch(spots, [ground]) - which_touch(spots, rock))]

    lines = noded([*lines, ground.boundary])
    cells = floor_of(lines)
    _require_few_enough(sum(cell.area >= SMALLEST for cell in cells))
    more = [cut for face in cells for cut in cutting.chords(face, doorways, longest)]
    for _ in range(MOST_SLICINGS):
        cuts += more
        lines = noded([*lines, *more])
        cells = floor_of(lines)
        unfit = (cell for cell in cells if not cutting.can_be_a_zone(cell, longest))
        if not (more := [cut for cell in unfit for cut in cutting.slices(cell, doorways, longest)]):
            break

    areas = Patchwork([cell for cell in cells if not cell.interiors], gaps, cuts, longest).merged()
    _require_few_enough(len(areas))
    indoors = which_touch(shapely.point_on_surface(areas).tolist(), rooms)
    inside, outside = list[Outline](), list[Outline]()
    for index, area in enumerate(areas):
        # What is too thin for the editor is left as rock.
        with suppress(Refusal):
            (inside if index in indoors else outside).append(tidied(points_of(area.exterior)))
    lost = which_touch(walls, shapely.buffer(areas, -mending.CRACK, join_style="mitre").tolist())
    return Survey(
        inside=inside,
        outside=outside,
        gaps=on_ground,
        cuts=[
            Gap(line=segment, type="open")
            for segment in segments_of(cut for cut in cuts if cut.length > mending.CRACK)
        ],
        lost_walls=pillars + len(lost),
        lost_rooms=lost_rooms,
    )


def require_few_walls(pieces: int) -> None:
    if pieces > MOST_SEGMENTS:
        raise TooLarge(f"That map has {pieces:,} pieces of wall. The most is {MOST_SEGMENTS:,}.")


def _require_few_enough(zones: int) -> None:
    if zones > MOST_ZONES:
        raise TooLarge(f"That map would have {zones:,} zones or more. The most is {MOST_ZONES:,}.")


def _require_untangled(lines: Sequence[LineString]) -> None:
    """The work grows with the number of crossings, which a small file can make enormous."""
    require_few_walls(sum(shapely.get_num_coordinates(lines)) - len(lines))
    segments = [LineString(each) for each in segments_of(lines)]
    tree, whole_lines = shapely.STRtree(segments), shapely.STRtree(lines)
    near = crossings = 0
    for start in range(0, len(segments), AT_ONCE):
        some = segments[start : start + AT_ONCE]
        near += len(whole_lines.query(some, "dwithin", mending.CRACK)[0])
        crossings += len(tree.query(some, "crosses")[0])
        if near > MOST_NEAR_MISSES or crossings > 2 * MOST_CROSSINGS:
            raise TooLarge("That map's walls cross or crowd each other too often to make rooms of.")


def _is_on(ground: BaseGeometry, gap: LineString) -> bool:
    return bool(shapely.dwithin(ground, gap.centroid, EPSILON))


def _count_off(ground: BaseGeometry, rooms: Sequence[Polygon]) -> int:
    sizeable = (room for room in rooms if room.area >= SMALLEST)
    return sum(not ground.intersects(room) or ground.touches(room) for room in sizeable)


def _with_doorsteps(plan: WallPlan, gaps: Sequence[LineString]) -> BaseGeometry:
    """A door at the very edge of a picture needs some ground beyond it."""
    if plan.picture_width is None:
        return plan.ground
    rim = plan.ground.boundary
    steps = [
        gap.buffer(SQUARE, cap_style="flat")
        for gap in gaps
        if _is_on(plan.ground, gap) and rim.distance(gap.centroid) < SQUARE / 2
    ]
    return shapely.GeometryCollection([plan.ground, *steps]).envelope


def _rock_among(rooms: Sequence[Polygon], ways: Sequence[LineString]) -> list[Polygon]:
    """The insides of thick walls and buttresses: narrow, and with no way in."""
    entered = which_touch(rooms, [way.centroid for way in ways], EPSILON)
    sealed = (room for index, room in enumerate(rooms) if index not in entered)
    return [room for room in sealed if room.buffer(-THICKEST_WALL / 2).is_empty]
