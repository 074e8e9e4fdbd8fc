"""What becomes of the borders when zones are drawn, moved, reshaped, split or merged.

An opening belongs to a place, and not to a pair of zones. So each is laid onto whichever of the new
walls run through that place, and is never fitted afresh. All the rest is wall.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shapely import LineString, ops
from shapely import Point as ShapelyPoint

from rules.boards.zones.geometry import EPSILON, Line, middle_of, shared_edges
from rules.boards.zones.plan import (
    NARROWEST_DOOR,
    WIDTHS,
    Border,
    LostOpening,
    Zone,
    at_zone,
    borders_of,
    zones_on,
)
from rules.boards.zones.shapes import are_near, shifted
from rules.boards.zones.spans import (
    SLACK,
    Span,
    length_along,
    length_of,
    line_at,
    spans_of,
    without,
)
from rules.engine import Entities

FARTHEST_SHIFT = 3.0
"""How far, in metres, a wall can be rebuilt from where it stood, and get its openings back."""


class Wall(NamedTuple):
    """One unbroken edge that two zones share."""

    zones: tuple[str, str]
    edge: Line


class Piece(NamedTuple):
    """A new border, and the old borders that it is made of."""

    wall: Wall
    line: Line
    sources: tuple[Border, ...]


class Loss(NamedTuple):
    border: Border
    metres: float
    is_whole: bool


@dataclass(frozen=True)
class Redrawing:
    old: tuple[Border, ...]
    """Every border that the zones had."""
    missing: tuple[Border, ...]
    """Openings that earlier edits took away or cut short, at their full length."""
    walls: tuple[Wall, ...]
    openings: tuple[Piece, ...]

    def left_of(self, border: Border) -> list[Line]:
        return [
            piece.line
            for piece in self.openings
            if any(source.id == border.id for source in piece.sources)
        ]

    def losses(self) -> Iterator[Loss]:
        for border in self.old:
            left = self.left_of(border)
            lost = length_of(border.line) - length_along(border.line, left)
            if border.type != "wall" and (lost > SLACK or not left):
                yield Loss(border, lost, is_whole=not left)


@dataclass(frozen=True)
class _Claim:
    """The part of a wall that an opening takes."""

    span: Span
    sources: tuple[Border, ...]


def redraw(plan: Entities, old: Sequence[Zone], new: Sequence[Zone]) -> Redrawing:
    """Work out the borders of zones that take the place of others. The plan is as it was before."""
    borders = tuple({each.id: each for zone in old for each in borders_of(plan, zone.id)}.values())
    walls = _walls_around(plan, old, new, borders)
    is_same_zone = len(old) == len(new) == 1
    missing = tuple(_missing(plan, old[0], borders, walls)) if is_same_zone else ()
    own = {zone.id for zone in (*old, *new)}
    openings: list[Piece] = []
    for wall in walls:
        if beyond := set(wall.zones) - own:
            standing = [each for each in borders if each.type != "wall" and beyond & {*each.zones}]
            returning = [each for each in missing if beyond & {*each.zones}]
            openings += _openings_in(wall, standing, returning)
        else:
            openings.append(Piece(wall, wall.edge, ()))  # The parts of a split are open.
    return Redrawing(borders, missing, walls, tuple(openings))


def _walls_around(
    plan: Entities, old: Sequence[Zone], new: Sequence[Zone], borders: Collection[Border]
) -> tuple[Wall, ...]:
    replaced = {zone.id for zone in (*old, *new)}
    others = [zone for zone in zones_on(plan, new[0].map) if zone.id not in replaced]
    pairs = {border.zones for border in borders}
    walls = []
    for index, zone in enumerate(new):
        for other in (*new[index + 1 :], *others):
            if are_near(zone.outline, other.outline):
                # An edge is traced on the first outline, so the old order gives the same points.
                first, second = (other, zone) if (other.id, zone.id) in pairs else (zone, other)
                edges = shared_edges(first.outline, second.outline)
                walls += [Wall((first.id, second.id), edge) for edge in edges]
    return tuple(walls)


def _missing(
    plan: Entities, zone: Zone, borders: Collection[Border], walls: Iterable[Wall]
) -> Iterator[Border]:
    standing = {border.id: border for border in borders}
    neighbours = {border.beyond(zone.id) for border in borders}
    for lost in at_zone(plan, LostOpening, zone.id):
        # What is left of it may have been locked or made secret since.
        border = standing.get(lost.border, lost.as_border()).but(line=lost.line)
        if (beyond := lost.beyond(zone.id)) not in neighbours:
            edges = [wall.edge for wall in walls if beyond in wall.zones]
            border = border.but(line=facing(border.line, edges))
        if border.type != "wall":
            yield border


def facing(line: Line, edges: Sequence[Line]) -> Line:
    """The line's place in a wall that was rebuilt a little way off, or else the line itself."""
    if length_along(line, edges):
        return line
    middle = ShapelyPoint(middle_of(line))
    for edge in sorted(map(LineString, edges), key=middle.distance):
        nearest = ops.nearest_points(edge, middle)[0]
        moved = shifted(line, (nearest.x - middle.x, nearest.y - middle.y))
        fits = length_along(moved, edges) > length_of(line) - EPSILON
        if fits and nearest.distance(middle) <= FARTHEST_SHIFT:
            return moved
    return line


def _openings_in(wall: Wall, standing: list[Border], returning: list[Border]) -> Iterator[Piece]:
    claims = [_Claim(span, (each,)) for each in standing for span in spans_of(each.line, wall.edge)]
    for border in returning:
        taken = [claim.span for claim in claims]
        for span in spans_of(border.line, wall.edge):
            claims += [_Claim(free, (border,)) for free in without(span, taken)]
    for claim in _joined(claims, wall.edge):
        if line := _line_of(claim, wall.edge):
            yield Piece(wall, line, claim.sources)


def _joined(claims: Iterable[_Claim], edge: Line) -> list[_Claim]:
    joined: list[_Claim] = []
    for claim in sorted(claims, key=lambda each: each.span):
        if joined and _is_same_opening(joined[-1], claim, edge):
            last = joined[-1]
            span = Span(last.span.start, max(last.span.end, claim.span.end))
            joined[-1] = _Claim(span, last.sources + claim.sources)
        else:
            joined.append(claim)
    return joined


def _is_same_opening(first: _Claim, second: _Claim, edge: Line) -> bool:
    """Whether two claims are parts of one opening. Two doors side by side in one wall are not."""
    one, other = first.sources[-1], second.sources[0]
    if second.span.start - first.span.end > SLACK or one.state != other.state:
        return False
    if one.type == "open" or one.id == other.id:
        return True
    both = line_at(edge, Span(first.span.start, second.span.end))
    is_straight = length_of(both) - math.dist(both[0], both[-1]) < EPSILON / 10
    return is_straight and set(one.zones) != set(other.zones)


def _line_of(claim: _Claim, edge: Line) -> Line | None:
    """An unchanged opening keeps its exact line. A sliver of a door or window is dropped."""
    for border in claim.sources:
        lengths = (claim.span.length, length_along(border.line, [edge]))
        if all(abs(length - length_of(border.line)) < EPSILON for length in lengths):
            return border.line
    line = line_at(edge, claim.span)
    if claim.sources[0].type not in WIDTHS:
        return line
    return (line[0], line[-1]) if math.dist(line[0], line[-1]) >= NARROWEST_DOOR else None
