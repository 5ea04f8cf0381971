"""Cells, tiles and moves."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from generator.core.messages import Message
from generator.core.problems import BadValueError, suggest_name

SIDES = "NESW"
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
OPPOSITE = dict(zip(SIDES, "SWNE", strict=True))
SIDE_NAMES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}
_CLOCKWISE = str.maketrans("NESW", "ESWN")
_EXAMPLES = (".", "house", "tree", "NS", "NE", "NES", "NS+EW", "crew:S", "pond:NES")

Kind = Literal["meadow", "house", "tree", "pipe", "bridge", "crew", "pond"]


def sort_sides(sides: Container[str]) -> str:
    return "".join(side for side in SIDES if side in sides)


@dataclass(frozen=True, slots=True)
class TileCell:
    kind: Kind = "meadow"
    sides: str = ""

    @classmethod
    def parse(cls, text: str) -> "TileCell":
        word = text.lower()
        if word in (".", "house", "tree"):
            return cls("meadow" if word == "." else cast(Kind, word))
        if sorted(sort_sides(part) for part in text.upper().split("+")) == ["EW", "NS"] and len(word) == len("NS+EW"):
            return cls("bridge", SIDES)
        match = re.fullmatch(r"(?:(crew|pond):)?([nesw]+)", word)
        if match and len(set(match[2])) == len(match[2]) and (match[1] or len(match[2]) > 1):
            return cls(cast(Kind, match[1] or "pipe"), sort_sides(match[2].upper()))
        if re.fullmatch(r"(crew:|pond:)?[neswo]+", word):
            remedy = Message("pipes.cell.sides")
        else:
            remedy = suggest_name(text, _EXAMPLES)
        raise BadValueError(Message("pipes.cell.unknown", text=text, hint=remedy))

    def __str__(self) -> str:
        spellings = {"meadow": ".", "bridge": "NS+EW", "pipe": self.sides, "house": "house", "tree": "tree"}
        return spellings.get(self.kind, f"{self.kind}:{self.sides}")

    @property
    def burns(self) -> bool:
        return self.kind in ("house", "tree")

    @property
    def channels(self) -> tuple[str, ...]:
        """The groups of sides that water passes between."""
        return ("NS", "EW") if self.kind == "bridge" else (self.sides,) if self.sides else ()

    def rotate(self) -> "TileCell":
        return TileCell(self.kind, sort_sides(self.sides.translate(_CLOCKWISE)))


Grid = tuple[tuple[TileCell, ...], ...]


@dataclass(frozen=True, slots=True)
class Tile:
    id: str
    grid: Grid

    @property
    def columns(self) -> int:
        return len(self.grid[0])

    @property
    def rows(self) -> int:
        return len(self.grid)

    def cells(self) -> Iterator[tuple[int, int, TileCell]]:
        return ((x, y, cell) for y, row in enumerate(self.grid) for x, cell in enumerate(row))

    def at(self, x: int, y: int) -> TileCell | None:
        return self.grid[y][x] if 0 <= x < self.columns and 0 <= y < self.rows else None

    def beside(self, x: int, y: int, side: str) -> TileCell | None:
        return self.at(x + STEPS[side][0], y + STEPS[side][1])

    def count(self, *kinds: Kind) -> int:
        return sum(cell.kind in kinds for row in self.grid for cell in row)

    def rotate(self, quarters: int) -> "Tile":
        grid = self.grid
        for _ in range(quarters % 4):
            grid = tuple(tuple(cell.rotate() for cell in reversed(column)) for column in zip(*grid, strict=True))
        return Tile(self.id, grid)

    def text(self) -> str:
        """Returns the cells as they are written in tiles.toml."""
        width = max(len(str(cell)) for _, _, cell in self.cells()) + 2
        return "\n".join("".join(str(cell).ljust(width) for cell in row).rstrip() for row in self.grid)


class Move(NamedTuple):
    """`turn` quarter turns clockwise; then the tile's top-left cell goes to (x, y)."""

    tile: str
    x: int
    y: int
    turn: int
