"""The board: its terrain, its objectives, and what can be seen across it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.boards.hexes.grid import LARGEST, Hex, column_of, hex_at, row_of
from rules.boards.hexes.sight import in_sight
from rules.boards.map import Map
from rules.colonials.tables.terrain import LETTERS, Terrain, TerrainRow, TerrainTable
from rules.engine import Entities, Refusal, recalled

SMALLEST = 8
MOST_OBJECTIVES = 9
TERRAIN_BY_LETTER: Mapping[str, Terrain] = {letter: name for name, letter in LETTERS.items()}


class Board(Map):
    terrain: Annotated[tuple[str, ...], Field(min_length=SMALLEST, max_length=LARGEST)]
    """One string for each row, with one letter for each column."""
    objectives: Annotated[tuple[Hex, ...], Field(max_length=MOST_OBJECTIVES)] = ()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if any(len(line) != self.columns for line in self.terrain):
            raise ValueError("board must have rows of one length")
        if not SMALLEST <= self.columns <= LARGEST:
            raise ValueError(f"board must have {SMALLEST} to {LARGEST} columns")
        if not set("".join(self.terrain)) <= TERRAIN_BY_LETTER.keys():
            raise ValueError("board has a letter that is no terrain")
        return self

    @property
    def columns(self) -> int:
        return len(self.terrain[0])

    @property
    def rows(self) -> int:
        return len(self.terrain)

    def zone(self, side: str) -> range:
        """The columns where a side deploys: Olive in the west, and Rust in the east."""
        depth = max(3, self.columns // 6)
        return range(depth) if side == "olive" else range(self.columns - depth, self.columns)

    def painted(self, hexes: Sequence[Hex], terrain: Terrain) -> tuple[str, ...]:
        lines = [list(line) for line in self.terrain]
        for hex in hexes:
            lines[row_of(hex)][column_of(hex)] = LETTERS[terrain]
        return tuple("".join(line) for line in lines)


class Ground:
    """A board with each hex looked up in the terrain table."""

    def __init__(self, board: Board, table: TerrainTable) -> None:
        rows = {letter: table.row(name) for letter, name in TERRAIN_BY_LETTER.items()}
        self.board = board
        self.hexes: Mapping[Hex, TerrainRow] = {
            hex_at(column, row): rows[letter]
            for row, line in enumerate(board.terrain)
            for column, letter in enumerate(line)
        }
        self._blocking = {hex for hex, terrain in self.hexes.items() if terrain.blocks_sight}
        self.sees = lru_cache(maxsize=20_000)(self._trace)

    def __getitem__(self, hex: Hex) -> TerrainRow:
        self.require(hex)
        return self.hexes[hex]

    def require(self, hex: Hex) -> None:
        if hex not in self.hexes:
            raise Refusal(f"Hex {hex} is off the board.")

    def _trace(self, start: Hex, end: Hex) -> bool:
        return in_sight(start, end, self._blocking, self.hexes)


@recalled
def ground_of(entities: Entities) -> Ground:
    return _ground(entities.the(Board), entities.the(TerrainTable))


# Cached, so that all views of a board share one `Ground` and the lines of sight it has traced.
_ground = lru_cache(maxsize=16)(Ground)
