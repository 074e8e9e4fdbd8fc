"""Range, aspect and cover between two tokens, from the geometry or from the GM's ruling."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules.boards.ground.geometry import (
    Point,
    Quadrant,
    Segment,
    bearing,
    between,
    crossing,
    distance_to,
    quadrant,
    turn_between,
)
from rules.engine import Entities
from rules.firefight.ground.pieces import Barrier, Token, metres_between, ruling_on, sees
from rules.firefight.tables.locations import OTHER, Cover, Hand
from rules.firefight.tables.protection import CoverPreset, CoverPresets
from rules.firefight.tables.weapons import Band, band_at

SHELTER = 2.0
"""How close behind a piece of cover a target must be, in metres."""
SHOULDER = 0.5
"""A line of fire that passes this close to the end of a wall meets it as a corner."""


@dataclass(frozen=True)
class Sightline:
    clear: bool
    metres: float
    band: Band | None
    aspect: Quadrant
    cover: Cover | None
    modifier: int = 0
    ruled: bool = False

    def __str__(self) -> str:
        facts = (
            f"{self.metres:g} m ({f'{self.band} band' if self.band else 'out of range'})",
            f"from the {self.aspect}" if self.clear else "no line of sight",
            f"cover: {self.cover.name.lower()}" if self.cover else "no cover",
        )
        return ", ".join(facts) + (", as the GM rules" if self.ruled else "")


def sightline(entities: Entities, shooter: Token, target: Token) -> Sightline:
    metres = metres_between(shooter.at, target.at)
    band, aspect = band_at(metres), quadrant(target.at, target.facing, shooter.at)
    preset, middle = _shelter(entities, (shooter.at, target.at))
    ruling = ruling_on(entities, shooter, target)
    if ruling:
        band, aspect = ruling.band or band, ruling.aspect or aspect
        preset = entities.the(CoverPresets).find(ruling.cover) if ruling.cover else preset
    return Sightline(
        clear=sees(entities, shooter, target),
        metres=metres,
        band=band,
        aspect=aspect,
        cover=preset.on_the(_hand(shooter.at, target.at, aspect, middle)) if preset else None,
        modifier=ruling.modifier if ruling else 0,
        ruled=ruling is not None,
    )


def _shelter(entities: Entities, line: Segment) -> tuple[CoverPreset | None, Point]:
    """The cover nearest the target, and its midpoint. Cover nearer the shooter is ignored."""
    shooter, target = line
    reach = min(SHELTER, math.dist(shooter, target) / 2 + 0.01)
    found = [
        (metres, barrier.ends, preset)
        for barrier, preset, point in _in_the_way(entities, line)
        if (metres := math.dist(point, target)) <= reach
    ]
    if not found:
        return None, target
    _, ends, preset = min(found, key=lambda each: each[:2])
    return preset, between(ends, 0.5)


def _in_the_way(entities: Entities, line: Segment) -> Iterator[tuple[Barrier, CoverPreset, Point]]:
    presets = entities.the(CoverPresets)
    for barrier in entities.all(Barrier):
        if barrier.cover is not None:
            preset, point = presets.find(barrier.cover), crossing(line, barrier.ends)
            if preset and point:
                yield barrier, preset, point
        elif corner := presets.wall_end:
            for end in barrier.ends:
                in_front = math.dist(line[0], end) < math.dist(*line)
                if in_front and distance_to(line, end) <= SHOULDER:
                    yield barrier, corner, end


def _hand(shooter: Point, target: Point, aspect: Quadrant, cover: Point) -> Hand:
    """On which side of the target a piece of cover stands."""
    if aspect == "right" or aspect == "left":
        return aspect
    turn = turn_between(bearing(target, shooter), bearing(target, cover))
    hand: Hand = "left" if turn < 0 and cover != target else "right"
    return OTHER[hand] if aspect == "rear" else hand
