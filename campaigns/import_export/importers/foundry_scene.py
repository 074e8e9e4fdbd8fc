"""A Foundry scene: in pixels, from the corner of the padding around its picture."""

from collections.abc import Iterator
from typing import Literal, cast

import shapely
from pydantic import AliasChoices, Field

from campaigns.core.limits import TooLarge
from campaigns.import_export.importers.foreign import (
    Foreign,
    Number,
    Size,
    in_metres,
    not_carried_over,
    read_as,
)
from campaigns.import_export.importers.foundry_grid import Grid
from campaigns.import_export.importers.survey.plan import SQUARE, Remark, WallPlan
from rules.boards.zones.fitting import Gap
from rules.boards.zones.geometry import Point
from rules.common.foundry_html import as_markdown
from rules.common.wording import counted
from rules.common.zones.editor.layout import MOST_MAPS
from rules.engine import Json, Malformed, value_at

SECRET_DOOR = 2
OPEN, LOCKED = 1, 2
SEEN_THROUGH = (0, 30)
"""Foundry's codes for a wall that blocks no sight, and for a window, seen through from near."""


class Wall(Foreign):
    c: tuple[Number, Number, Number, Number]
    move: int = 20
    sight: int = Field(default=20, validation_alias=AliasChoices("sight", "sense"))
    door: int = 0
    ds: int = 0
    dir: int = 0
    levels: list[str] = []
    """A wall that names none is on them all."""

    def is_on(self, level: "Level") -> bool:
        return not self.levels or level.id in self.levels

    @property
    def nature(self) -> Literal["door", "wall", "window", "curtain", "nothing"]:
        if self.door:
            return "door"
        if self.sight in SEEN_THROUGH:
            return "window" if self.move else "nothing"
        return "wall" if self.move else "curtain"


class Background(Foreign):
    src: str = ""
    offset_x: Number = Field(default=0, alias="offsetX")
    offset_y: Number = Field(default=0, alias="offsetY")
    scale_x: Number = Field(default=1, alias="scaleX")
    scale_y: Number = Field(default=1, alias="scaleY")
    rotation: Number = 0

    @property
    def is_distorted(self) -> bool:
        return (self.scale_x, self.scale_y, self.rotation) != (1, 1, 0)


class Level(Foreign):
    """One floor of a scene, since Foundry 14."""

    id: str = Field(default="", alias="_id")
    name: str = ""
    background: Background = Background()
    textures: Background = Background()


class Pin(Foreign):
    """What Foundry calls a note."""

    x: Number = 0
    y: Number = 0
    text: str = ""
    levels: list[str] = []


class Scene(Foreign):
    name: str = ""
    width: Size
    height: Size
    padding: float = Field(default=0.25, ge=0, le=1)
    grid: Grid = Grid()
    walls: list[Wall]
    levels: list[Level] = []
    background: Background = Background()
    # Before Foundry 10, these three stood for the background. Foundry 14 has the shifts again.
    img: str = ""
    shift_x: Number = Field(default=0, alias="shiftX")
    shift_y: Number = Field(default=0, alias="shiftY")
    lights: list[object] = []
    tokens: list[object] = []
    notes: list[Pin] = []
    tiles: list[object] = []
    drawings: list[object] = []
    sounds: list[object] = []
    regions: list[object] = []


def recognises(contents: dict[str, object]) -> bool:
    return "walls" in contents and bool({"width", "height", "grid"} & set(contents))


def read(contents: dict[str, object]) -> list[WallPlan]:
    """One plan for each level. What concerns the whole scene is said in the first."""
    scene = read_as(Scene, {**contents, "grid": _grid_in(contents)}, "Foundry scene")
    if len(scene.levels) > MOST_MAPS:
        raise TooLarge(f"A scene can have at most {MOST_MAPS} levels.")
    plans = [_plan_of(scene, level) for level in scene.levels or [Level()]]
    plans[0].warnings.extend(_warnings(scene))
    return plans


def _plan_of(scene: Scene, level: Level) -> WallPlan:
    scale = (scene.grid.metres or SQUARE) / scene.grid.step
    left, top = scene.grid.padding(scene.padding * scene.width, scene.padding * scene.height)
    left -= scene.shift_x or scene.background.offset_x
    top -= scene.shift_y or scene.background.offset_y
    width, height = in_metres(scene.width, scene.height, scale)
    if min(width, height) < 1:
        raise Malformed("That scene is less than a metre across.")

    def spot(x: float, y: float) -> Point:
        return in_metres(x - left, y - top, scale)

    def line_of(wall: Wall) -> tuple[Point, Point]:
        return spot(*wall.c[:2]), spot(*wall.c[2:])

    walls = [wall for wall in scene.walls if wall.is_on(level) or not scene.levels]
    pins = (
        pin for pin in scene.notes if not (pin.levels and scene.levels) or level.id in pin.levels
    )
    return WallPlan(
        name=(level.name or scene.name) if len(scene.levels) > 1 else scene.name,
        ground=shapely.box(0, 0, width, height),
        walls=[line_of(wall) for wall in walls if wall.nature == "wall"],
        gaps=[
            _gap(wall, line_of(wall))
            for wall in walls
            if wall.nature in ("door", "window", "curtain")
        ],
        remarks=[
            Remark(spot(pin.x, pin.y), as_markdown(pin.text)) for pin in pins if pin.text.strip()
        ],
        picture_path=level.background.src or scene.background.src or scene.img,
        picture_width=width,
        warnings=list(_of_the_picture(scene, level)),
    )


def _grid_in(contents: dict[str, object]) -> dict[str, object]:
    """Before Foundry 10, the grid was a number with its other facts beside it."""
    if isinstance(grid := contents.get("grid"), dict):
        flag = value_at(cast("Json", contents), ("flags", "core", "legacyHex"))
        return {**grid, "is_legacy": flag}
    old = {"size": "grid", "type": "gridType", "distance": "gridDistance", "units": "gridUnits"}
    return {name: contents.get(was) for name, was in old.items()} | {"is_legacy": True}


def _gap(wall: Wall, line: tuple[Point, Point]) -> Gap:
    if wall.nature == "window":
        return Gap(line=line, type="window")
    propped = wall.ds == OPEN
    secret = wall.door == SECRET_DOOR and not propped
    return Gap(line=line, type="door", propped=propped, locked=wall.ds == LOCKED, secret=secret)


def _of_the_picture(scene: Scene, level: Level) -> Iterator[str]:
    own = level.textures
    if scene.background.is_distorted or own.is_distorted or own.offset_x or own.offset_y:
        yield "Foundry stretches, turns or moves that picture. Line it up with the Picture tool."


def _warnings(scene: Scene) -> list[str]:
    warnings = []
    if scene.grid.metres is None:
        warnings.append(f"The grid is not in feet or metres, so a square is taken as {SQUARE} m.")
    if "padding" not in scene.model_fields_set:
        warnings.append("The scene gives no padding, so Foundry's usual quarter is assumed.")
    if curtains := sum(wall.nature == "curtain" for wall in scene.walls):
        warnings.append(f"Made into doors: {counted(curtains, 'wall')} that stopped only sight.")
    if one_way := sum(wall.dir != 0 for wall in scene.walls):
        warnings.append(f"Now blocking from both sides: {counted(one_way, 'one-way wall')}.")
    things = ("light", "token", "tile", "drawing", "sound", "region")
    counts = {noun: len(getattr(scene, f"{noun}s")) for noun in things}
    counts["note"] = sum(not pin.text.strip() for pin in scene.notes)
    counts["see-through, walk-through wall"] = sum(w.nature == "nothing" for w in scene.walls)
    if scene.levels:
        counts["stray wall"] = sum(not any(map(wall.is_on, scene.levels)) for wall in scene.walls)
    return [*warnings, *not_carried_over(counts)]
