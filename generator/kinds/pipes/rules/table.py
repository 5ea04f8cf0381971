"""The table as bitboards: one integer for each property of a cell, one bit a cell.

A shift by 1 moves everything one cell to the right and a shift by `stride` one cell down, so a rule is
applied to the whole table, or a tile tried at every position, in a few operations.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from generator.kinds.pipes.rules.tiles import OPPOSITE, SIDES, STEPS, Move, Tile

_FIRST_STRIDE = 28


class Planes(NamedTuple):
    laid: int = 0
    north: int = 0
    east: int = 0
    south: int = 0
    west: int = 0
    bridge: int = 0
    crew: int = 0
    fire: int = 0
    pond: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Stamp:
    """A turned tile with its top-left cell at bit 0."""

    tile: Tile
    turn: int
    planes: Planes
    cells: tuple[int, ...]
    # For each side on the outline: the neighbouring cell's offset, the plane of its facing side, and if ours is open.
    outline: tuple[tuple[int, int, bool], ...]


@lru_cache(maxsize=4096)
def make_stamps(tile: Tile, stride: int) -> tuple[Stamp, ...]:
    result = []
    for turn in range(4):
        turned = tile.rotate(turn)
        planes = [0] * len(Planes._fields)
        outline = []
        for x, y, cell in turned.cells():
            opens = (side in cell.sides for side in SIDES)
            flags = (True, *opens, cell.kind == "bridge", cell.kind == "crew", cell.burns, cell.kind == "pond")
            planes = [plane | flag << (y * stride + x) for plane, flag in zip(planes, flags, strict=True)]
            outline += [
                ((y + down) * stride + x + right, 1 + SIDES.index(OPPOSITE[side]), side in cell.sides)
                for side, (right, down) in STEPS.items()
                if turned.beside(x, y, side) is None
            ]
        result.append(Stamp(tile, turn, Planes(*planes), tuple(list_set_bits(planes[0])), tuple(outline)))
    return tuple(result)


def list_set_bits(plane: int) -> Iterator[int]:
    while plane:
        lowest = plane & -plane
        yield lowest.bit_length() - 1
        plane ^= lowest


def add_neighbours(plane: int, stride: int) -> int:
    """Returns the cells of `plane` and the eight cells around each."""
    plane |= plane << 1 | plane >> 1
    return plane | plane << stride | plane >> stride


def flood(down: int, across: int, links_south: int, links_east: int, bridge: int, stride: int) -> tuple[int, int]:
    """Spread water until it stops. It is kept as two planes, which differ only on bridges."""
    while True:
        next_down = down | (down & links_south) << stride | (down >> stride) & links_south
        next_across = across | (across & links_east) << 1 | (across >> 1) & links_east
        mixed = next_down | next_across
        mixed ^= mixed & bridge
        next_down |= mixed
        next_across |= mixed
        if next_down == down and next_across == across:
            return down, across
        down, across = next_down, next_across


@lru_cache(maxsize=64)
def _make_rim_mask(stride: int, depth: int) -> int:
    inner_row = ((1 << (stride - 2 * depth)) - 1) << depth
    return ~sum(inner_row << (row * stride) for row in range(depth, stride - depth))


class Table:
    """The visible cells after some moves. Immutable; it lies in a square of bits that grows as needed."""

    __slots__ = ("laid_tiles", "moves", "planes", "protected", "start", "stride", "wet_across", "wet_down")

    def __init__(
        self, start: Tile, stride: int, planes: Planes, moves: tuple[Move, ...], laid: tuple[Tile, ...]
    ) -> None:
        self.start, self.stride, self.planes, self.moves, self.laid_tiles = start, stride, planes, moves, laid
        self.protected = make_stamps(start, stride)[0].planes.laid << _locate_origin(stride)
        links_south, links_east = planes.south & planes.north >> stride, planes.east & planes.west >> 1
        self.wet_down, self.wet_across = flood(planes.pond, planes.pond, links_south, links_east, planes.bridge, stride)

    @classmethod
    def begin(cls, start: Tile, stride: int = _FIRST_STRIDE) -> "Table":
        stride = max(stride, 6 * _measure_reach(start))
        return cls(
            start,
            stride,
            Planes(*(plane << _locate_origin(stride) for plane in make_stamps(start, stride)[0].planes)),
            (),
            (),
        )

    @property
    def put_out(self) -> int:
        return add_neighbours(self.planes.crew & self.wet_down, self.stride) & self.planes.fire

    @property
    def score(self) -> int:
        return self.put_out.bit_count()

    def map_visible_cells(self) -> dict[str, int]:
        """Returns the cells of each laid tile that no later tile covers, by the tile's id."""
        shown, covered = {}, 0
        for stamp, position in reversed(self._locate_moves(self.stride)):
            shown[stamp.tile.id] = stamp.planes.laid << position & ~covered
            covered |= stamp.planes.laid << position
        return shown

    def position(self, x: int, y: int) -> int | None:
        """Returns the index of a cell's bit, or None if the cell lies outside the square of bits."""
        column, row = x + self.stride // 2, y + self.stride // 2
        return row * self.stride + column if 0 <= column < self.stride and 0 <= row < self.stride else None

    def coordinates(self, position: int) -> tuple[int, int]:
        row, column = divmod(position, self.stride)
        return column - self.stride // 2, row - self.stride // 2

    def find_touching_positions(self, stamp: Stamp) -> int:
        laid = self.planes.laid
        return self.find_covering_positions(
            stamp, laid | laid << 1 | laid >> 1 | laid << self.stride | laid >> self.stride
        )

    def find_covering_positions(self, stamp: Stamp, cells: int) -> int:
        """Returns the positions at which the stamp would lie on any of `cells`."""
        positions = 0
        for offset in stamp.cells:
            positions |= cells >> offset
        return positions

    def find_cutting_positions(self, stamp: Stamp) -> Iterator[tuple[int, int]]:
        """Finds where the stamp would cut a pipe.

        For each side on its outline, this yields the neighbouring cell's offset and the positions at which an open side
        would meet a closed one.
        """
        for offset, facing, is_open in stamp.outline:
            wrong = self.planes.laid ^ self.planes[facing] if is_open else self.planes[facing]
            yield offset, wrong >> offset if offset >= 0 else wrong << -offset

    def find_legal_positions(self, stamp: Stamp, *, relaxed: bool = False) -> int:
        forbidden = self.find_covering_positions(stamp, self.protected)
        if not relaxed:
            for _, positions in self.find_cutting_positions(stamp):
                forbidden |= positions
        return self.find_touching_positions(stamp) & ~forbidden

    def list_places(self, tile: Tile, *, relaxed: bool = False) -> list[tuple[Stamp, int]]:
        return [
            (stamp, at)
            for stamp in make_stamps(tile, self.stride)
            for at in list_set_bits(self.find_legal_positions(stamp, relaxed=relaxed))
        ]

    def lay(self, stamp: Stamp, position: int) -> "Table":
        """Returns the table with the stamp laid. It must touch a laid cell; the caller checks that it is legal."""
        kept = ~(stamp.planes.laid << position)
        planes = Planes(*(old & kept | new << position for old, new in zip(self.planes, stamp.planes, strict=True)))
        move = Move(stamp.tile.id, *self.coordinates(position), stamp.turn)
        table = Table(self.start, self.stride, planes, (*self.moves, move), (*self.laid_tiles, stamp.tile))
        return table._widen() if planes.laid & _make_rim_mask(self.stride, _measure_reach(self.start)) else table

    def _widen(self) -> "Table":
        """Returns this table in a larger square.

        The rim must stay empty, so that no shift wraps a cell into the next row.
        """
        table = Table.begin(self.start, self.stride + 4 * _measure_reach(self.start))
        for stamp, position in self._locate_moves(table.stride):
            table = table.lay(stamp, position)
        return table

    def _locate_moves(self, stride: int) -> list[tuple[Stamp, int]]:
        return [
            (make_stamps(tile, stride)[move.turn], _locate_origin(stride) + move.y * stride + move.x)
            for tile, move in zip(self.laid_tiles, self.moves, strict=True)
        ]


def _locate_origin(stride: int) -> int:
    return stride // 2 * (stride + 1)


def _measure_reach(tile: Tile) -> int:
    return max(tile.rows, tile.columns) + 1
