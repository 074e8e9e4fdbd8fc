"""A Foundry scene's grid, which sets its scale and the padding around its picture."""

import math

from campaigns.import_export.importers.foreign import Foreign, Number, Size
from rules.boards.zones.geometry import Point

METRES = {
    **dict.fromkeys(("ft", "feet", "foot", "'"), 0.3),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 0.9),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), 1.0),
}
HEX_ROWS, HEX_COLUMNS = (2, 3), (4, 5)


class Grid(Foreign):
    type: int = 1
    size: Size = 100
    distance: Number = 0
    units: str = ""
    is_legacy: bool = False
    """Hexes from before Foundry 10 are sized from corner to corner, and padded as squares."""

    @property
    def is_hex(self) -> bool:
        return self.type in HEX_ROWS + HEX_COLUMNS

    @property
    def step(self) -> float:
        """Pixels from the middle of one cell to the next."""
        return self.size * math.sqrt(3) / 2 if self.is_hex and self.is_legacy else self.size

    @property
    def metres(self) -> float | None:
        """Metres from one cell to the next, or None unless the grid is at a scale for rooms."""
        metres = self.distance * METRES.get(self.units.lower().strip(" ."), 0)
        return metres if 0.25 <= metres <= 15 else None

    def padding(self, across: float, down: float) -> Point:
        """The padding to the left of the picture and above it, in pixels, rounded up to cells."""
        if not self.is_hex or self.is_legacy:
            return _cells(across, self.size) * self.size, _cells(down, self.size) * self.size
        if self.type in HEX_ROWS:
            return self._hex_padding(across, down)
        top, left = self._hex_padding(down, across)
        return left, top

    def _hex_padding(self, along: float, between: float) -> Point:
        """Lines of hexes interlock, and an odd number of them moves the picture by half a hex."""
        stride = 0.75 * (2 * self.size / math.sqrt(3))
        lines = _cells(between, stride)
        return (_cells(along, self.size) + lines % 2 / 2) * self.size, lines * stride


def _cells(pixels: float, size: float) -> int:
    # Foundry multiplies by the inverse. That makes 1,050 pixels 8 cells of 150, not 7.
    return math.ceil(pixels * (1 / size))
