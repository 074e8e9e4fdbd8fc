"""A Foundry scene: in pixels, from the corner of the padding around its picture."""

import math
from typing import Literal

import shapely
from pydantic import AliasChoices, AliasPath, Field

from campaigns.maps.importers.foreign import (
    Foreign,
    Number,
    Size,
    in_metres,
    not_carried_over,
    read_as,
)
from campaigns.maps.importers.survey.plan import SQUARE, WallPlan
from rules.boards.zones.fitting import Gap
from rules.boards.zones.geometry import Point
from rules.common.wording import counted
from rules.engine.refusals import Malformed

METRES = {
    **dict.fromkeys(("ft", "feet", "foot", "'"), 0.3),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 0.9),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), 1.0),
}
SECRET_DOOR = 2
OPEN, LOCKED = 1, 2
SEEN_THROUGH = (0, 30)
"""The second is sight from close by, which Foundry gives its windows."""


class Wall(Foreign):
    c: tuple[Number, Number, Number, Number]
    move: int = 20
    sight: int = Field(default=20, validation_alias=AliasChoices("sight", "sense"))
    door: int = 0
    ds: int = 0
    dir: int = 0

    @property
    def nature(self) -> Literal["door", "wall", "window", "curtain", "nothing"]:
        if self.door:
            return "door"
        if self.sight in SEEN_THROUGH:
            return "window" if self.move else "nothing"
        return "wall" if self.move else "curtain"


class Grid(Foreign):
    size: Size = 100
    distance: Number = 0
    units: str = ""


class Scene(Foreign):
    name: str = ""
    width: Size
    height: Size
    padding: float = Field(default=0.25, ge=0, le=1)
    grid: Grid = Grid()
    walls: list[Wall]
    picture: str | None = Field(
        default=None, validation_alias=AliasChoices(AliasPath("background", "src"), "img")
    )
    lights: list[object] = []
    tokens: list[object] = []
    notes: list[object] = []
    tiles: list[object] = []
    drawings: list[object] = []
    sounds: list[object] = []


def recognises(contents: dict[str, object]) -> bool:
    return "walls" in contents and bool({"width", "height", "grid"} & set(contents))


def read(contents: dict[str, object]) -> WallPlan:
    scene = read_as(Scene, _with_grid_object(contents), "Foundry scene")
    size = scene.grid.size
    square = scene.grid.distance * METRES.get(scene.grid.units.lower().strip(" ."), 0)
    is_measured = 0.25 <= square <= 15
    scale = (square if is_measured else SQUARE) / size
    # Foundry rounds the padding up to whole squares.
    left, top = (
        math.ceil(round(scene.padding * side / size, 9)) * size
        for side in (scene.width, scene.height)
    )
    width, height = in_metres(scene.width, scene.height, scale)
    if min(width, height) < 1:
        raise Malformed("That scene is less than a metre across.")

    def line_of(wall: Wall) -> tuple[Point, Point]:
        x0, y0, x1, y1 = wall.c
        return in_metres(x0 - left, y0 - top, scale), in_metres(x1 - left, y1 - top, scale)

    return WallPlan(
        name=scene.name,
        ground=shapely.box(0, 0, width, height),
        walls=[line_of(wall) for wall in scene.walls if wall.nature == "wall"],
        gaps=[
            _gap(wall, line_of(wall))
            for wall in scene.walls
            if wall.nature in ("door", "window", "curtain")
        ],
        picture_width=width,
        warnings=_warnings(scene, is_measured),
    )


def _with_grid_object(contents: dict[str, object]) -> dict[str, object]:
    """Before Foundry 10, the grid was a number with its other facts beside it."""
    if isinstance(contents.get("grid"), dict):
        return contents
    old = {"size": "grid", "distance": "gridDistance", "units": "gridUnits"}
    return {**contents, "grid": {name: contents.get(was) for name, was in old.items()}}


def _gap(wall: Wall, line: tuple[Point, Point]) -> Gap:
    if wall.nature == "window":
        return Gap(line=line, type="window")
    propped = wall.ds == OPEN
    secret = wall.door == SECRET_DOOR and not propped
    return Gap(line=line, type="door", propped=propped, locked=wall.ds == LOCKED, secret=secret)


def _warnings(scene: Scene, is_measured: bool) -> list[str]:
    picture = f" ({scene.picture.rpartition('/')[2][:80]})" if scene.picture else ""
    warnings = [f"A scene holds no picture. Upload it{picture}, and it will lie under the zones."]
    if not is_measured:
        warnings.append(f"The grid is not in feet or metres, so a square is taken as {SQUARE} m.")
    if "padding" not in scene.model_fields_set:
        warnings.append("The scene gives no padding, so Foundry's usual quarter is assumed.")
    if curtains := sum(wall.nature == "curtain" for wall in scene.walls):
        warnings.append(f"Made into doors: {counted(curtains, 'wall')} that stopped only sight.")
    if one_way := sum(wall.dir != 0 for wall in scene.walls):
        warnings.append(f"Now blocking from both sides: {counted(one_way, 'one-way wall')}.")
    things = ("light", "token", "note", "tile", "drawing", "sound")
    counts = {noun: len(getattr(scene, f"{noun}s")) for noun in things}
    counts["see-through, walk-through wall"] = sum(w.nature == "nothing" for w in scene.walls)
    return [*warnings, *not_carried_over(counts)]
