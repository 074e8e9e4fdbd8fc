"""Merging the cells of a cut-up plan back together, for as long as they stay compact."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import shapely
from shapely import LineString, Polygon

from campaigns.import_export.importers.survey.cutting import (
    LEAST_CONVEXITY,
    can_be_a_zone,
    convexity,
)
from campaigns.import_export.importers.survey.linework import Segment, which_touch
from campaigns.import_export.importers.survey.mending import CRACK
from rules.boards.zones.geometry import points_of

Divider = Literal["wall", "gap", "cut"]
Seam = Counter[Divider]
"""What lies between two cells, in millimetres of each."""

SMALLEST = 0.8
NOOK = 6.0
"""In square metres. A nook joins its neighbour whatever shape that makes."""
LONGEST_LOST_WALL = 3.0
"""A merge wipes out whatever wall stood between its two cells."""
ON_THE_LINE = 0.004


def is_scrap(area: Polygon) -> bool:
    # Only what has little area for its perimeter can be thin, and that is far cheaper to tell.
    may_be_thin = area.area < CRACK * area.length
    return area.area < SMALLEST or (may_be_thin and area.buffer(-CRACK / 2).is_empty)


class Patchwork:
    """Cells that share whole segments with their neighbours."""

    def __init__(
        self,
        cells: Sequence[Polygon],
        gaps: Sequence[LineString],
        cuts: Sequence[LineString],
        longest: float,
    ) -> None:
        self._cells = dict(enumerate(cells))
        self._seams: dict[int, dict[int, Seam]] = {index: {} for index in self._cells}
        self._longest = longest
        shared = _shared_segments(cells)
        for (segment, (one, other)), divider in zip(
            shared.items(), _dividers_at(list(shared), gaps, cuts), strict=True
        ):
            self._add_to_seam(one, other, Seam({divider: math.ceil(1000 * math.dist(*segment))}))

    def merged(self) -> list[Polygon]:
        while self._absorb_scraps() + self._merge_across_cuts():
            pass
        return [cell for cell in self._cells.values() if not is_scrap(cell)]

    def _absorb_scraps(self) -> int:
        """Merge each tiny or thin cell into a neighbour: across a cut if it can, else a door."""
        before = len(self._cells)
        for index in list(self._cells):
            seams = self._seams[index]
            is_sealed = not any(seam["gap"] or seam["cut"] for seam in seams.values())
            if is_sealed or not is_scrap(self._cells[index]):
                continue
            for other in sorted(seams, key=lambda other: -_ease_of_crossing(seams[other])):
                if whole := self._union(index, other, slack=1.2):
                    self._replace(index, other, whole)
                    break
        return before - len(self._cells)

    def _merge_across_cuts(self) -> int:
        before = len(self._cells)
        widest_first = sorted(
            (-seam["cut"], one, other)
            for one, seams in self._seams.items()
            for other, seam in seams.items()
            if one < other and seam["cut"]
        )
        for _, one, other in widest_first:
            if other in self._seams.get(one, ()) and (whole := self._compact_union(one, other)):
                self._replace(other, one, whole)
        return before - len(self._cells)

    def _compact_union(self, one: int, other: int) -> Polygon | None:
        seam = self._seams[one][other]
        width, wall = seam["cut"] / 1000, seam["wall"] / 1000
        if seam["gap"] > 1000 * CRACK / 2 or wall > min(max(1, width / 2), LONGEST_LOST_WALL):
            return None
        smaller = min(self._cells[one].area, self._cells[other].area)
        if smaller < NOOK:
            return self._union(one, other, slack=1.2)
        # Across a narrow opening, merge only what ends nearly convex, as a corridor's parts do.
        needed = LEAST_CONVEXITY if width >= 0.6 * math.sqrt(smaller) else 0.9
        whole = self._union(one, other)
        return whole if whole and convexity(whole) >= needed else None

    def _union(self, one: int, other: int, slack: float = 1) -> Polygon | None:
        whole = self._cells[one].union(self._cells[other])
        if isinstance(whole, Polygon) and can_be_a_zone(whole, slack * self._longest):
            return whole
        return None

    def _replace(self, gone: int, kept: int, whole: Polygon) -> None:
        del self._cells[gone]
        self._cells[kept] = whole
        for other, seam in self._seams.pop(gone).items():
            del self._seams[other][gone]
            if other != kept:
                self._add_to_seam(kept, other, seam)

    def _add_to_seam(self, one: int, other: int, more: Seam) -> None:
        seam = self._seams[one].get(other, Seam()) + more
        self._seams[one][other] = self._seams[other][one] = seam


def _ease_of_crossing(seam: Seam) -> float:
    """A scrap crosses a cut most readily, and a door least."""
    return (100 * seam["cut"] + seam["wall"] + seam["gap"]) / (8 if seam["gap"] else 1)


def _shared_segments(cells: Sequence[Polygon]) -> dict[Segment, list[int]]:
    owners: dict[Segment, list[int]] = {}
    for index, cell in enumerate(cells):
        for start, end in pairwise(points_of(cell.exterior)):
            owners.setdefault((min(start, end), max(start, end)), []).append(index)
    return {segment: pair for segment, pair in owners.items() if len(set(pair)) == len(pair) == 2}


def _dividers_at(
    segments: Sequence[Segment], gaps: Sequence[LineString], cuts: Sequence[LineString]
) -> list[Divider]:
    middles = [shapely.Point((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in segments]
    on_gaps, on_cuts = (which_touch(middles, lines, ON_THE_LINE) for lines in (gaps, cuts))
    return [
        "gap" if at in on_gaps else "cut" if at in on_cuts else "wall" for at in range(len(middles))
    ]
