"""A ship, bow to the east: engines, sections along a central passage, and the bridge."""

from collections.abc import Iterator
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from rules.boards.zones.layouts.spaces import PASSAGE, Space, module, shared_out, symmetric
from rules.boards.zones.shapes import box
from rules.dice.cup import Source

INNER_ROOM = 7
TIER = 2 * INNER_ROOM + PASSAGE
PROFILES = (
    (0.6, 1, 1, 0.7, 0.3, 0),
    (1, 1, 0.7, 0.4, 0.2, 0),
    (0.8, 0.6, 0, 0.4, 1, 0.6),
    (0.2, 0.7, 1, 1, 0.7, 0.2),
)
"""The breadth from stern to bow: a teardrop, an arrowhead, a hammerhead and a barrel."""

SINGLE_ENGINE = (Space("engine", symmetric(((0, 7), (-8, 7), (-10, 5.5), (-12, 5.5)))),)
NACELLE = Space("engine", ((0, 5), (0, 9), (-3, 12), (-14, 12), (-17, 11), (-17, 6), (-14, 5)))
TWIN_ENGINES = (
    Space("reactor", symmetric(((0, 5), (-8, 5), (-11, 2)))),
    NACELLE.mirrored(-1),
    NACELLE,
)
BRIDGE = Space("command", symmetric(((0, 5.5), (6, 5.5), (11, 2))))


class Section(NamedTuple):
    tiers: int
    """On each side, how many times two rooms and a further passage lie inside the outer rooms."""
    depth: int
    """That of the outer rooms."""
    has_crossing: bool

    @property
    def inner_zones(self) -> int:
        return 1 + 2 * self.tiers * (3 + self.has_crossing)

    @property
    def inner_edge(self) -> float:
        return PASSAGE / 2 + self.tiers * TIER

    @property
    def outer_edge(self) -> float:
        return self.inner_edge + self.depth


def ship(size: int, roll: Source) -> list[Space]:
    spaces = list(TWIN_ENGINES if size >= 14 else SINGLE_ENGINE)
    sections = _sections(size - len(spaces) - 1, PROFILES[roll(len(PROFILES)) - 1])
    outer_rooms = size - len(spaces) - 1 - sum(each.inner_zones for each in sections)
    shares = shared_out(outer_rooms, [20 + roll(20) for _ in range(2 * len(sections))])
    edges = [0, *(each.outer_edge for each in sections), 0]
    aft = 0
    for number, section in enumerate(sections):
        rooms = {-1: shares[2 * number], 1: shares[2 * number + 1]}
        fore = aft + max(12 * section.has_crossing, 6 * max(rooms.values()) + 2 + roll(3))
        # A corner is cut where the section stands out from the one before or after it.
        first, last = (min(2, max(0, section.outer_edge - edges[number + n])) for n in (0, 2))
        spaces.append(Space("passage", box(aft, -PASSAGE / 2, fore, PASSAGE / 2)))
        for side, wanted in rooms.items():
            outer = _outer_rooms(section, aft, fore, wanted, (first if number else 0, last))
            spaces += (each.mirrored(side) for each in (*_tiers(section, aft, fore), *outer))
        aft = fore
    return [*spaces, BRIDGE.placed(aft)]


def _sections(zones: int, profile: tuple[float, ...]) -> list[Section]:
    """As many as leave about three outer rooms for each."""
    widest = (zones > 30) + (zones > 120)

    def hull_of(length: int) -> list[Section]:
        sections: list[Section] = []
        for number in range(length):
            breadth = profile[int((number + 0.5) / length * len(profile))]
            tiers = round(breadth * widest + 0.25)
            is_wider = not sections or tiers > sections[-1].tiers
            depth = 6 + round(4 * breadth) if not widest else 7 + 2 * (number % 2)
            sections.append(Section(tiers, depth, tiers > 0 and (is_wider or number % 3 == 0)))
        return sections

    def fits(sections: list[Section]) -> bool:
        return sum(each.inner_zones + 3 for each in sections) <= zones

    return [hull_of(1), *takewhile(fits, map(hull_of, count(2)))][-1]


def _tiers(section: Section, aft: int, fore: int) -> Iterator[Space]:
    start = aft + PASSAGE * section.has_crossing
    for tier in range(section.tiers):
        near = PASSAGE / 2 + tier * TIER
        middle, far = near + INNER_ROOM, near + 2 * INNER_ROOM
        if section.has_crossing:
            yield Space("crossing", box(aft, near, start, far))
        yield Space("inner room", box(start, near, fore, middle))
        yield Space("inner room", box(start, middle, fore, far))
        yield Space("passage", box(aft, far, fore, far + PASSAGE))


def _outer_rooms(
    section: Section, aft: int, fore: int, rooms: int, cuts: tuple[float, float]
) -> Iterator[Space]:
    walls = (aft + round((fore - aft) * number / rooms) for number in range(rooms + 1))
    for left, right in pairwise(walls):
        own_cuts = (cuts[0] * (left == aft), cuts[1] * (right == fore))
        outline = module(left, right, section.inner_edge, section.outer_edge, own_cuts)
        yield Space("outer room", outline)
