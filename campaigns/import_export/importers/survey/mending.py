"""Walls are drawn to block sight, not to enclose rooms. This makes them enclose rooms."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from campaigns.import_export.importers.survey.linework import Obstacles, chains_of, span_of
from rules.boards.zones.geometry import EPSILON, Point, heading, points_of
from rules.boards.zones.shapes import pairs_within

CRACK = 0.375
"""A quarter of a square: any narrower gap is a slip of the hand."""
WIDEST_OPENING = 4.5
WIDEST_PILLAR = 3.4


class LooseEnd(NamedTuple):
    point: Point
    chain: LineString
    """The chain of wall, turned so that it starts at this end."""
    chain_index: int


def without_pillars(
    walls: Sequence[LineString], gaps: Sequence[LineString]
) -> tuple[list[LineString], list[LineString], int]:
    """The walls and gaps that are part of something larger, and how many pillars were left out."""
    reaches = shapely.buffer([*walls, *gaps], CRACK / 2 + EPSILON, quad_segs=2)
    wall_tree, gap_tree = shapely.STRtree(walls), shapely.STRtree(gaps)
    kept_walls, kept_gaps, pillars = set(), set(), 0
    for cluster in shapely.get_parts(shapely.union_all(reaches)):
        own_walls = wall_tree.query(cluster, "intersects").tolist()
        own_gaps = gap_tree.query(cluster, "intersects").tolist()
        if span_of(cluster) > WIDEST_PILLAR or (own_walls and own_gaps):
            kept_walls.update(own_walls)
            kept_gaps.update(own_gaps)
        elif own_walls:
            pillars += 1
    return [walls[at] for at in sorted(kept_walls)], [gaps[at] for at in sorted(kept_gaps)], pillars


def bridges(lines: Sequence[LineString]) -> list[LineString]:
    """Pieces of wall from each loose end to all that it nearly touches."""
    chains = chains_of(lines)
    ends = _loose_ends(chains)
    points = [shapely.Point(end.point) for end in ends]
    starts: list[shapely.Point] = []
    goals: list[BaseGeometry] = []
    for at, index in pairs_within(points, chains, CRACK):
        own, other = ends[at], chains[index]
        if own.chain_index != index:
            # A stub that overshoots a wall is already joined to it.
            if own.chain.length > CRACK or not own.chain.intersects(other):
                starts.append(points[at])
                goals.append(other)
        elif len(own.chain.coords) > 3:
            starts.append(points[at])
            goals.append(substring(own.chain, 3 * CRACK, max(own.chain.length, 3 * CRACK)))
    return [line for line in shapely.shortest_line(starts, goals) if 0 < line.length <= CRACK]


def closings(
    lines: Sequence[LineString], doorways: BaseGeometry, rim: BaseGeometry
) -> Iterator[LineString]:
    """Open borders that close doorless openings, or extend a loose wall until it meets another."""
    ends = [end for end in _loose_ends(chains_of(lines)) if end.chain.length > CRACK]
    tree = shapely.STRtree([shapely.Point(end.point) for end in ends])
    obstacles = Obstacles([*lines, *shapely.get_parts(rim)], doorways)
    closed = set()
    for point, chain, _ in ends:
        if point in closed:
            continue
        behind = points_of(chain.interpolate(CRACK))[0]
        matters = chain.length >= WIDEST_OPENING or shapely.dwithin(doorways, chain, EPSILON)
        way = heading(behind, point)
        onward = obstacles.cast(point, way, 2 * span_of(rim) if matters else WIDEST_OPENING)
        nearby = tree.query(shapely.Point(point), "dwithin", WIDEST_OPENING).tolist()
        jambs = sorted((math.dist(point, ends[at].point), ends[at].point) for at in nearby)
        goals = [
            jamb
            for _, jamb in jambs[1:5]
            if math.dist(way, heading(point, jamb)) < 1
            and not obstacles.lie_across(LineString([point, jamb]))
        ]
        if goals := [*goals, onward] if onward else goals:
            goal = min(goals, key=lambda each: math.dist(point, each))
            closed.add(goal)
            yield LineString([point, goal])


def _loose_ends(chains: Sequence[LineString]) -> list[LooseEnd]:
    ends = [
        LooseEnd(points_of(each)[0], each, number)
        for number, chain in enumerate(chains)
        for each in (chain, chain.reverse())
    ]
    meeting = Counter(end.point for end in ends)
    return [end for end in ends if meeting[end.point] == 1]
