"""Watabou's One Page Dungeon: rectangles of floor, among which each door has a cell of its own."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import shapely
from pydantic import Field
from shapely import MultiPolygon, Polygon

from campaigns.import_export.importers.foreign import (
    Foreign,
    Spot,
    in_metres,
    not_carried_over,
    read_as,
)
from campaigns.import_export.importers.survey.linework import MILLIMETRE
from campaigns.import_export.importers.survey.plan import SQUARE, Remark, WallPlan
from rules.boards.zones.fitting import Gap
from rules.boards.zones.geometry import Point, points_of
from rules.common.binder.markup import as_words
from rules.common.wording import counted
from rules.engine import Malformed

MOST_PARTS = 2_000
WIDEST = 1_000

OPEN = (0, 2, 9)
WAY_IN, WAY_DOWN = 3, 8
PORTCULLIS, SECRET, BARRED = 4, 6, 7
KNOWN_TYPES = range(10)


class Cell(Foreign):
    x: int = Field(ge=-WIDEST, le=WIDEST)
    y: int = Field(ge=-WIDEST, le=WIDEST)


class Rect(Cell):
    w: int = Field(ge=1, le=WIDEST)
    h: int = Field(ge=1, le=WIDEST)
    rotunda: bool = False

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h


class Door(Cell):
    dir: Cell
    type: int = 1

    def cell(self, steps: int) -> tuple[int, int]:
        return (self.x + steps * self.dir.x, self.y + steps * self.dir.y)


class Note(Foreign):
    text: str = ""
    pos: Spot


class Dungeon(Foreign):
    title: str = ""
    story: str = ""
    rects: list[Rect] = Field(max_length=MOST_PARTS)
    doors: list[Door] = Field(default=[], max_length=MOST_PARTS)
    notes: list[Note] = Field(default=[], max_length=MOST_PARTS)
    columns: list[object] = []
    water: list[object] = []


def recognises(contents: dict[str, object]) -> bool:
    return "rects" in contents


def read(contents: object) -> list[WallPlan]:
    dungeon = read_as(Dungeon, contents, "Watabou dungeon")
    if not dungeon.rects:
        raise Malformed("That dungeon has no rooms.")
    for door in dungeon.doors:
        if abs(door.dir.x) + abs(door.dir.y) != 1:
            raise Malformed(f"The door at {door.x}, {door.y} faces none of the four directions.")
    floor = shapely.union_all(list(_floor_of(dungeon)), grid_size=MILLIMETRE)
    ground = MultiPolygon([part for part in shapely.get_parts(floor) if isinstance(part, Polygon)])
    rooms = [rect for rect in dungeon.rects if min(rect.w, rect.h) > 1]
    plan = WallPlan(
        name=dungeon.title,
        ground=ground,
        walls=[tuple(points_of(ring)) for ring in shapely.get_rings(shapely.get_parts(ground))],
        gaps=[_gap(door, rooms) for door in dungeon.doors if door.type not in (WAY_IN, WAY_DOWN)],
        remarks=list(_remarks(dungeon)),
        warnings=list(_warnings(dungeon)),
    )
    return [plan]


def _floor_of(dungeon: Dungeon) -> Iterator[Polygon]:
    for rect in dungeon.rects:
        box = _box(rect.x, rect.y, rect.w, rect.h)
        if rect.rotunda:
            # Wide enough to meet both corners of a doorway.
            radius = SQUARE * math.hypot(min(rect.w, rect.h) / 2, 0.5)
            yield from shapely.get_parts(box.centroid.buffer(radius, quad_segs=5).intersection(box))
        else:
            yield box
    rotundas = [rect for rect in dungeon.rects if rect.rotunda]
    for x, y in (door.cell(steps) for door in dungeon.doors for steps in (-1, 1)):
        if any(rotunda.holds(x, y) for rotunda in rotundas):
            yield _box(x, y, 1, 1)


def _box(x: int, y: int, width: int, height: int) -> Polygon:
    return shapely.box(*in_metres(x, y, SQUARE), *in_metres(x + width, y + height, SQUARE))


def _gap(door: Door, rooms: Sequence[Rect]) -> Gap:
    shift = 0.0
    if door.type == SECRET:
        # Flush with a room's wall, where a recess would give it away.
        sides = (side for side in (-1, 1) if any(room.holds(*door.cell(side)) for room in rooms))
        shift = next(sides, -1) / 2
    x, y = door.x + 0.5 + shift * door.dir.x, door.y + 0.5 + shift * door.dir.y
    across, down = door.dir.y / 2, door.dir.x / 2
    return Gap(
        line=(in_metres(x - across, y - down, SQUARE), in_metres(x + across, y + down, SQUARE)),
        type="open" if door.type in OPEN else "door",
        locked=door.type in (PORTCULLIS, BARRED),
        secret=door.type == SECRET,
    )


def _remarks(dungeon: Dungeon) -> Iterator[Remark]:
    entrances = [door for door in dungeon.doors if door.type == WAY_IN]
    yield Remark(_middle_of([*entrances, *dungeon.rects][0]), note=as_words(dungeon.story))
    for door in dungeon.doors:
        if door.type in (WAY_IN, WAY_DOWN):
            yield Remark(_middle_of(door), marker="Stairs")
    for note in dungeon.notes:
        yield Remark(in_metres(note.pos.x, note.pos.y, SQUARE), note=as_words(note.text))


def _middle_of(cell: Cell) -> Point:
    return in_metres(cell.x + 0.5, cell.y + 0.5, SQUARE)


def _warnings(dungeon: Dungeon) -> Iterator[str]:
    types = Counter(door.type for door in dungeon.doors)
    if dungeon.notes or dungeon.story:
        yield "The story and the room notes are in the zones' notes, which only you see."
    if stairs := types[WAY_IN] + types[WAY_DOWN]:
        yield f"Marked, but leading off the map: {counted(stairs, 'stairway')}."
    if gates := types[PORTCULLIS] + types[BARRED]:
        yield f"Each portcullis or barred door is now a locked door: {gates} in all."
    if unknown := sum(count for type, count in types.items() if type not in KNOWN_TYPES):
        yield f"Made into plain doors: {counted(unknown, 'door')} of an unknown type."
    yield from not_carried_over({"column": len(dungeon.columns), "water cell": len(dungeon.water)})
