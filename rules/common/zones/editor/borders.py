"""Turning walls into openings, and back."""

from typing import Literal

from pydantic import Field

from rules.boards.zones.geometry import (
    EPSILON,
    Line,
    Point,
    distance_to,
    middle_of,
    point_along,
    stretch_of,
)
from rules.boards.zones.plan import (
    NARROWEST_DOOR,
    WIDTHS,
    Border,
    BorderType,
    LostOpening,
    Zone,
    at_zone,
    borders_of,
)
from rules.boards.zones.spans import SLACK, length_along, length_of
from rules.common.zones.editor.base import MapEdit, tell_gm
from rules.common.zones.editor.losses import removal_of
from rules.engine import Entities, Play, Preview, Refusal, View

NAMES = {"open": "an open border", "wall": "a wall"}


class SetBorder(MapEdit):
    """Change one border: what it is, where in its wall it stands, or whether it is secret (GM).

    `open` opens the whole wall. A door that is slid keeps its width.
    `set_door` locks a door or props it open.
    """

    type: Literal["set_border"] = "set_border"
    border: str
    to: BorderType | None = None
    at: Point | None = Field(default=None, description="The point to stand nearest to.")
    secret: bool | None = None

    def check_edit(self, view: View) -> None:
        border = self._changed(view, view.get(Border, self.border))
        if self.secret:
            _require_door(border.type)

    def preview(self, view: View) -> Preview:
        return Preview(warning=_removal(view, self._replaced(view)))

    def run(self, play: Play) -> None:
        replaced = self._replaced(play.world)
        border = play.put(self._changed(play.world, play.get(Border, self.border)))
        _wall_up(play, replaced)
        if self.to or self.at:
            _forget_lost_openings(play, border)
        _tell_of_border(play, border, replaced)

    def _replaced(self, plan: Entities) -> list[Border]:
        return in_same_wall(plan, plan.get(Border, self.border)) if self.to == "open" else []

    def _line(self, plan: Entities, old: Border, type: BorderType) -> Line:
        if type not in WIDTHS:
            return old.edge if self.to else old.line
        others = in_same_wall(plan, old)
        if type != old.type:
            return _fitted(old.edge, type, [self.at or middle_of(old.line)], others)
        width = max(length_of(old.line), NARROWEST_DOOR)
        return _fitted(old.edge, type, [self.at], others, width) if self.at else old.line

    def _changed(self, plan: Entities, old: Border) -> Border:
        type = self.to or old.type
        border = _as(old, type, self._line(plan, old, type))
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
    secret: bool = False

    def check_edit(self, view: View) -> None:
        self._plan(view)
        if self.secret:
            _require_door(self.to)

    def preview(self, view: View) -> Preview:
        return Preview(warning=_removal(view, self._plan(view)[1]))

    def run(self, play: Play) -> None:
        border, (line, spare) = play.get(Border, self.border), self._plan(play.world)
        _wall_up(play, spare[1:])
        if spare:
            made = play.put(_as(spare[0], self.to, line))
        else:
            made = play.create(
                Border, zones=border.zones, edge=border.edge, line=line, type=self.to
            )
        if self.secret:
            made = play.change(made, secret=True)
        _forget_lost_openings(play, made)
        _tell_of_border(play, made, spare)

    def _plan(self, plan: Entities) -> tuple[Line, list[Border]]:
        """The new border's line, and those that it replaces."""
        border = plan.get(Border, self.border)
        wall = [border, *in_same_wall(plan, border)]
        if self.to not in WIDTHS:
            return border.edge, wall
        shares = (0.5, 0.25, 0.75, 0, 1)
        spots = [self.at] if self.at else [point_along(border.edge, share) for share in shares]
        spare = [each for each in wall if each.type == "wall" or self._takes_over(each)]
        taken = [each for each in wall if each not in spare]
        return _fitted(border.edge, self.to, spots, taken), spare

    def _takes_over(self, border: Border) -> bool:
        """A door replaces an open stretch that it is put in, and leaves any other open."""
        if border.type != "open":
            return False
        if self.at:
            return distance_to(border.line, self.at) < distance_to(border.edge, self.at) + EPSILON
        return length_of(border.line) > length_of(border.edge) - SLACK


def in_same_wall(plan: Entities, border: Border) -> list[Border]:
    others = (each for each in borders_of(plan, border.zones[0]) if each.id != border.id)
    return [each for each in others if each.edge == border.edge]


def _require_door(type: BorderType) -> None:
    if type not in ("door", "hatch"):
        raise Refusal("Only a door or hatch can be secret.")


def _fitted(
    edge: Line, type: BorderType, spots: list[Point], taken: list[Border], width: float = 0
) -> Line:
    """An opening at the first of these spots where it is clear of the others.

    It has exactly the width given. With none, it has the usual one, or what room there is.
    """
    others = [border.line for border in taken if border.type != "wall"]
    least = width or NARROWEST_DOOR
    for spot in spots:
        line = stretch_of(edge, spot, width or WIDTHS[type], least)
        if length_of(line) < least - EPSILON:
            raise Refusal(f"No straight part of that wall is long enough for the {type}.")
        if not length_along(line, others):
            return line
    raise Refusal(f"There is no room for a {type} there, beside what is already in that wall.")


def _as(border: Border, type: BorderType, line: Line) -> Border:
    changed = border.but(type=type, line=line, revision=border.revision + 1)
    return changed if changed.is_door else changed.but(propped=False, locked=False, secret=False)


def _wall_up(play: Play, borders: list[Border]) -> None:
    # They are not removed, since a character who saw them must go on remembering them.
    for border in borders:
        if border.type != "wall":
            play.put(border.walled_up().but(revision=border.revision + 1))


def _forget_lost_openings(play: Play, border: Border) -> None:
    """The GM has now set the border between these zones, so no lost opening should return."""
    one, other = border.zones
    play.remove(*(lost for lost in at_zone(play.world, LostOpening, one) if other in lost.zones))


def _removal(plan: Entities, replaced: list[Border]) -> str:
    return removal_of(plan, [border for border in replaced if border.type in WIDTHS])


def _tell_of_border(play: Play, border: Border, replaced: list[Border]) -> None:
    one, other = (play.get(Zone, id).name for id in border.zones)
    what = NAMES.get(border.type, f"a {'secret ' if border.secret else ''}{border.type}")
    tell_gm(play, f"{one} and {other}: {what}. {_removal(play.world, replaced)}".strip())
