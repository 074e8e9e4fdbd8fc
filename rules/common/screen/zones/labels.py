"""Where a zone's name and symbols stand, and how much floor they cover."""

from typing import NamedTuple
from unicodedata import east_asian_width

from rules.boards.zones.geometry import Outline, Point, area_of
from rules.boards.zones.plan import Zone
from rules.boards.zones.shapes import box
from rules.boards.zones.spots import lengthwise_spot, name_spot, symbol_spot

LETTER_WIDTH, CAPITAL_HEIGHT = 0.47, 0.55
WIDE_LETTER = 1.6
SYMBOL_WIDTH, SYMBOL_SIZE = 1.1, 0.9
GROWTH = {"": 1, "roomy": 1.5, "vast": 2.1}
"""How much a name of each CSS class grows when it is seen from afar."""
WORTH_TURNING = 1.4
"""How much larger a name must come out for it to run along a north-south passage."""


class NameLabel(NamedTuple):
    at: Point
    """The middle of its baseline."""
    scale: float
    css_class: str
    width: float
    turned: bool = False
    """Whether it reads from south to north."""

    @property
    def largest_box(self) -> Outline:
        (x, y), size = self.at, self.scale * GROWTH[self.css_class]
        half = self.width * size / 2 + 0.15
        height = CAPITAL_HEIGHT * size + 0.1
        if self.turned:
            return box(x - height, y - half, x + 0.2, y + half)
        return box(x - half, y - height, x + half, y + 0.2)


def name_label(zone: Zone) -> NameLabel:
    level = _fitted(zone.name, *name_spot(zone.outline, zone.centre))
    if level.scale * WORTH_TURNING > 1:
        return level
    (x, y), length = lengthwise_spot(zone.outline, zone.centre)
    turned = _fitted(zone.name, (x + CAPITAL_HEIGHT / 2, y), length)._replace(turned=True)
    is_inside = area_of(zone.outline).contains(area_of(turned.largest_box))
    return turned if is_inside and turned.scale >= level.scale * WORTH_TURNING else level


def _fitted(name: str, spot: Point, space: float) -> NameLabel:
    letters = sum(WIDE_LETTER if east_asian_width(each) in "WF" else 1 for each in name)
    fit = (space - 0.6) / (letters * LETTER_WIDTH)
    css_class = "vast" if fit > 2 else "roomy" if fit > 1.4 else ""
    return NameLabel(spot, max(0.4, min(1, fit)), css_class, letters * LETTER_WIDTH)


def symbol_boxes(zone: Zone, count: int) -> list[Outline]:
    """Symbols run from the left-hand wall, to keep them clear of the tokens in the middle."""
    (middle, y), width = symbol_spot(zone.outline, zone.centre)
    step = min(SYMBOL_WIDTH, max(0.2, width - 0.8) / max(1, count))
    lefts = (middle - width / 2 + 0.4 + place * step for place in range(count))
    return [box(x, y - SYMBOL_SIZE / 2, x + SYMBOL_SIZE, y + SYMBOL_SIZE / 2) for x in lefts]
