"""A random board. It is the same when turned half round, so neither side has better ground."""

from rules.boards.hexes.grid import Hex, column_of, hex_at, neighbours, row_of
from rules.colonials.tables.terrain import LETTERS, Terrain
from rules.dice.cup import Source

PATCHES: tuple[tuple[Terrain, int, int], ...] = (
    ("trees", 36, 6),
    ("swamp", 260, 5),
    ("building", 130, 2),
    ("shallow", 420, 7),
)
"""Each is a terrain, how many hexes of board there are per patch, and a patch's largest size."""


class BoardMaker:
    def __init__(self, columns: int, rows: int, roll: Source) -> None:
        self.columns = columns
        self.rows = rows
        self.roll = roll
        self.terrain: dict[Hex, Terrain] = {
            hex_at(column, row): "clear" for column in range(columns) for row in range(rows)
        }

    def opposite(self, hex: Hex) -> Hex:
        return hex_at(self.columns - 1 - column_of(hex), self.rows - 1 - row_of(hex))

    def paint(self, hex: Hex, terrain: Terrain) -> None:
        self.terrain[hex] = self.terrain[self.opposite(hex)] = terrain

    def scatter_patches(self) -> None:
        for terrain, rarity, largest in PATCHES:
            for _ in range(max(1, self.columns * self.rows // rarity // 2)):
                hex = hex_at(self.roll(self.columns) - 1, self.roll(self.rows) - 1)
                self._grow(hex, terrain, largest // 2 + self.roll(largest))
        for hex, terrain in list(self.terrain.items()):
            wet = [self.terrain.get(near) in ("shallow", "deep") for near in neighbours(hex)]
            if terrain == "shallow" and sum(wet) >= 4:
                self.paint(hex, "deep")

    def run_river(self) -> None:
        """Paint a river from the middle to the north edge. `paint` mirrors it to the south."""
        column = self.columns // 2
        for row in range((self.rows - 1) // 2, -1, -1):
            self.paint(hex_at(column, row), "river")
            if abs(column + (bend := self.roll(3) - 2) - self.columns // 2) <= 1:
                column += bend
                self.paint(hex_at(column, row), "river")
        self.paint(hex_at(self.columns // 2, self.rows // 2), "river")

    def lay_road(self, row: int) -> None:
        """Paint a road from west to east along one row, whose hexes are always adjacent."""
        for column in range(self.columns):
            hex = hex_at(column, row)
            wet = self.terrain[hex] in ("river", "bridge", "shallow", "deep")
            self.paint(hex, "bridge" if wet else "road")

    def place_objectives(self) -> tuple[Hex, ...]:
        spots = (
            hex_at(self.columns // 2 - 3, self.rows // 2),
            hex_at(self.columns // 2 - 3, self.rows // 6),
        )
        for hex in spots:
            self.paint(hex, "building")
        return tuple(sorted({*spots, *map(self.opposite, spots)}))

    def lines(self) -> tuple[str, ...]:
        return tuple(
            "".join(LETTERS[self.terrain[hex_at(column, row)]] for column in range(self.columns))
            for row in range(self.rows)
        )

    def _grow(self, hex: Hex, terrain: Terrain, size: int) -> None:
        patch = [hex]
        for _ in range(size):
            self.paint(patch[-1], terrain)
            edge = [near for each in patch for near in neighbours(each) if near in self.terrain]
            patch.append(edge[self.roll(len(edge)) - 1])


def random_map(columns: int, rows: int, roll: Source) -> tuple[tuple[str, ...], tuple[Hex, ...]]:
    """A board's terrain and its objectives."""
    maker = BoardMaker(columns, rows, roll)
    maker.scatter_patches()
    if roll(3) > 1:
        maker.run_river()
    objectives = maker.place_objectives()
    maker.lay_road(rows // 4 + 1)
    return maker.lines(), objectives
