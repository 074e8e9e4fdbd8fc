"""Where a zone's name and symbols stand, and how much floor they cover."""

from typing import NamedTuple
from unicodedata import east_asian_width

from rules.boards.zones.geometry import Outline, Point
from rules.boards.zones.plan import Zone
from rules.boards.zones.shapes import box
from rules.boards.zones.spots import name_spot, symbol_spot

LETTER_WIDTH, CAPITAL_HEIGHT = 0.47, 0.55
WIDE_LETTER = 1.6
SYMBOL_WIDTH, SYMBOL_SIZE = 1.1, 0.9
GROWTH = {"": 1, "roomy": 1.5, "vast": 2.1}
"""How much a name of each CSS class grows when it is seen from afar."""


class NameLabel(NamedTuple):
    at: Point
    """The middle of its baseline."""
    scale: float
    css_class: str
    width: float

    @property
    def largest_box(self) -> Outline:
        (x, y), size = self.at, self.scale * GROWTH[self.css_class]
        half = self.width * size / 2 + 0.15
        return box(x - half, y - CAPITAL_HEIGHT * size - 0.1, x + half, y + 0.2)


def name_label(zone: Zone) -> NameLabel:
    spot, space = name_spot(zone.outline, zone.centre)
    letters = sum(WIDE_LETTER if east_asian_width(each) in "WF" else 1 for each in zone.name)
    fit = (space - 0.6) / (letters * LETTER_WIDTH)
    css_class = "vast" if fit > 2 else "roomy" if fit > 1.4 else ""
    return NameLabel(spot, max(0.4, min(1, fit)), css_class, letters * LETTER_WIDTH)


def symbol_boxes(zone: Zone, count: int) -> list[Outline]:
    """Symbols run from the left-hand wall, to keep them clear of the tokens in the middle."""
    (middle, y), width = symbol_spot(zone.outline, zone.centre)
    step = min(SYMBOL_WIDTH, max(0.2, width - 0.8) / max(1, count))
    lefts = (middle - width / 2 + 0.4 + place * step for place in range(count))
    return [box(x, y - SYMBOL_SIZE / 2, x + SYMBOL_SIZE, y + SYMBOL_SIZE / 2) for x in lefts]
