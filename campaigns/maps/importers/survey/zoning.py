"""The steps from a plan of walls to the outlines of zones, in order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import shapely
from shapely import LineString, MultiLineString, Polygon

from campaigns.limits import TooLarge
from campaigns.maps.importers.survey import cutting, mending
from campaigns.maps.importers.survey.linework import (
    chains_of,
    faces_of,
    lines_in,
    noded,
    points_of,
    segments_of,
    span_of,
)
from campaigns.maps.importers.survey.merging import Patchwork
from campaigns.maps.importers.survey.plan import SQUARE, WallPlan
from rules.boards.zones.fitting import Gap
from rules.boards.zones.geometry import HAIR, Outline
from rules.boards.zones.shapes import tidied
from rules.engine.refusals import Refusal

LONGEST_ZONE = 25.0
MOST_ZONES_ACROSS = 20
"""On a vast map, zones grow so as not to pass this."""
MOST_SEGMENTS = 20_000
MOST_CROSSINGS = 5_000
MOST_NEAR_MISSES = 1_000_000
MOST_SLICINGS = 12
SMOOTHING = 0.05
THICKEST_WALL = 1.2


@dataclass(frozen=True)
class Survey:
    inside: list[Outline]
    outside: list[Outline]
    gaps: list[Gap]
    """Those of the plan that are on its ground."""
    cuts: list[Gap]
    pillars: int


def survey(plan: WallPlan) -> Survey:
    walls = [LineString(wall) for wall in plan.walls if len(set(wall)) > 1]
    gaps = [LineString(gap.line) for gap in plan.gaps if gap.line[0] != gap.line[1]]
    _require_untangled([*walls, *gaps])
    walls = [chain.simplify(SMOOTHING) for chain in chains_of(walls)]
    walls, gaps, pillars = mending.without_pillars(lines_in(MultiLineString(walls)), gaps)
    on_ground = [gap for gap in plan.gaps if _is_on(plan.ground, LineString(gap.line))]
    if not any(shapely.intersects(plan.ground, [*walls, *gaps])):
        return Survey([], [], on_ground, [], pillars)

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
    ways_in = shapely.STRtree([line.centroid for line in (*gaps, *cuts)])
    rock = shapely.STRtree([room for room in rooms if _is_rock(room, ways_in)])

    def floor_of(lines: Sequence[LineString]) -> list[Polygon]:
        spots = ((face, face.representative_point()) for face in faces_of(lines))
        return [face for face, at in spots if ground.contains(at) and not _is_in(rock, at)]

    lines = noded([*lines, ground.boundary])
    more = [cut for face in floor_of(lines) for cut in cutting.chords(face, doorways, longest)]
    for _ in range(MOST_SLICINGS):
        cuts += more
        lines = noded([*lines, *more])
        cells = floor_of(lines)
        unfit = (cell for cell in cells if not cutting.can_be_a_zone(cell, longest))
        if not (more := [cut for cell in unfit for cut in cutting.slices(cell, doorways, longest)]):
            break

    areas = Patchwork([cell for cell in cells if not cell.interiors], gaps, cuts, longest).merged()
    indoors = shapely.STRtree(rooms)
    is_inside = [_is_in(indoors, area.representative_point()) for area in areas]
    return Survey(
        inside=list(_outlines([area for area, it in zip(areas, is_inside, strict=True) if it])),
        outside=list(_outlines([a for a, it in zip(areas, is_inside, strict=True) if not it])),
        gaps=on_ground,
        cuts=[
            Gap(line=segment, type="open")
            for segment in segments_of(cut for cut in cuts if cut.length > mending.CRACK)
        ],
        pillars=pillars,
    )


def _require_untangled(lines: Sequence[LineString]) -> None:
    """The work grows with the number of crossings, which a small file can make enormous."""
    count = sum(shapely.get_num_coordinates(lines)) - len(lines)
    if count > MOST_SEGMENTS:
        raise TooLarge(f"That map has {count:,} pieces of wall. The most is {MOST_SEGMENTS:,}.")
    segments = [LineString(each) for each in segments_of(lines)]
    tree = shapely.STRtree(segments)
    near = crossings = 0
    for segment in segments:
        near += len(tree.query(segment))
        crossings += len(tree.query(segment, "crosses"))
        if near > MOST_NEAR_MISSES or crossings > 2 * MOST_CROSSINGS:
            raise TooLarge("That map's walls cross each other too often to make rooms of.")


def _is_on(ground: shapely.Geometry, gap: LineString) -> bool:
    return bool(shapely.dwithin(ground, gap.centroid, HAIR))


def _with_doorsteps(plan: WallPlan, gaps: Sequence[LineString]) -> shapely.Geometry:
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


def _is_rock(room: Polygon, ways_in: shapely.STRtree) -> bool:
    """The inside of a thick wall or a buttress: narrow, and with no way in."""
    is_sealed = len(ways_in.query(room, "dwithin", HAIR)) == 0
    return is_sealed and room.buffer(-THICKEST_WALL / 2).is_empty


def _is_in(areas: shapely.STRtree, point: shapely.Point) -> bool:
    return len(areas.query(point, "intersects")) > 0


def _outlines(areas: Sequence[Polygon]) -> Iterator[Outline]:
    for area in areas:
        with suppress(Refusal):
            yield tidied(points_of(area.exterior))
