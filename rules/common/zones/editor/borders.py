"""Turning walls into openings, and back."""

import math
from typing import Literal

from pydantic import Field

from rules.boards.zones.geometry import HAIR, Line, Point, middle_of, point_along, stretch_of
from rules.boards.zones.plan import WIDTHS, Border, BorderType, Zone, borders_of
from rules.common.zones.editor.base import MapEdit, note
from rules.engine.play import Play
from rules.engine.refusals import Refusal
from rules.engine.shelves import Shelves
from rules.engine.view import View

NAMES = {"open": "an open border", "wall": "a wall"}


class SetBorder(MapEdit):
    """Change one border: what it is, where in its wall it stands, or whether it is secret (GM).

    An open border takes the whole wall. `set_door` locks a door or props it open.
    """

    type: Literal["set_border"] = "set_border"
    border: str
    to: BorderType | None = None
    at: Point | None = Field(default=None, description="The point to stand nearest to.")
    secret: bool | None = None

    def check_edit(self, view: View) -> None:
        border = self._changed(view, view.get(Border, self.border))
        if self.secret and not border.is_door:
            raise Refusal("Only a door or hatch can be secret.")

    def run(self, play: Play) -> None:
        border = play.put(self._changed(play.world, play.get(Border, self.border)))
        if border.type == "open":
            _wall_up(play, in_same_wall(play.world, border))
        _note(play, border)

    def _changed(self, plan: Shelves, old: Border) -> Border:
        type = self.to or old.type
        border = _as(old, type, _line_for(plan, old, type, self.at or middle_of(old.line)))
        if self.secret is None or not border.is_door:
            return border
        return border.but(secret=self.secret, propped=border.propped and not self.secret)


class SetWall(MapEdit):
    """Work on the whole wall that a border lies in (GM).

    `open` and `wall` replace all that is in it. A door, hatch or window joins what is there.
    """

    type: Literal["set_wall"] = "set_wall"
    border: str
    to: BorderType
    at: Point | None = Field(default=None, description="By default, wherever there is room.")

    def check_edit(self, view: View) -> None:
        self._line(view, view.get(Border, self.border))

    def run(self, play: Play) -> None:
        border = play.get(Border, self.border)
        line, wall = self._line(play.world, border), [border, *in_same_wall(play.world, border)]
        spare = [each for each in wall if each.type not in WIDTHS or self.to not in WIDTHS]
        _wall_up(play, spare[1:])
        if spare:
            _note(play, play.put(_as(spare[0], self.to, line)))
        else:
            fields = {"zones": border.zones, "edge": border.edge, "line": line, "type": self.to}
            _note(play, play.create(Border, **fields))

    def _line(self, plan: Shelves, border: Border) -> Line:
        if self.to not in WIDTHS:
            return border.edge
        taken = [border, *in_same_wall(plan, border)]
        shares = (0.5, 0.25, 0.75, 0, 1)
        spots = [self.at] if self.at else [point_along(border.edge, share) for share in shares]
        return _fitted(border.edge, self.to, spots, taken)


def in_same_wall(plan: Shelves, border: Border) -> list[Border]:
    others = (each for each in borders_of(plan, border.zones[0]) if each.id != border.id)
    return [each for each in others if each.edge == border.edge]


def _line_for(plan: Shelves, border: Border, type: BorderType, near: Point) -> Line:
    if type not in WIDTHS:
        return border.edge
    return _fitted(border.edge, type, [near], in_same_wall(plan, border))


def _fitted(edge: Line, type: BorderType, spots: list[Point], taken: list[Border]) -> Line:
    """An opening at the first of these spots where it is clear of the others."""
    others = [border.line for border in taken if border.type in WIDTHS]
    for spot in spots:
        line = stretch_of(edge, spot, WIDTHS[type])
        if not any(_collide(line, other) for other in others):
            return line
    raise Refusal(f"There is no room for a {type} there, beside what is already in that wall.")


def _collide(one: Line, other: Line) -> bool:
    reach = (math.dist(one[0], one[-1]) + math.dist(other[0], other[-1])) / 2
    return math.dist(middle_of(one), middle_of(other)) < reach - HAIR


def _as(border: Border, type: BorderType, line: Line) -> Border:
    changed = border.but(type=type, line=line, revision=border.revision + 1)
    return changed if changed.is_door else changed.but(propped=False, locked=False, secret=False)


def _wall_up(play: Play, borders: list[Border]) -> None:
    # They are not removed, since a character who saw them must go on remembering them.
    for border in borders:
        if border.type != "wall":
            play.put(_as(border, "wall", border.edge))


def _note(play: Play, border: Border) -> None:
    one, other = (play.get(Zone, id).name for id in border.zones)
    what = NAMES.get(border.type, f"a {'secret ' if border.secret else ''}{border.type}")
    note(play, f"{one} and {other}: {what}.")
