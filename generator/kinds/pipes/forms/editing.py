"""Applies one click in the studio to a tile.

The result can always be written to tiles.toml, but it may fail validation.
"""

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.kinds.pipes.rules.tiles import OPPOSITE, SIDES, Kind, Tile, TileCell, sort_sides


def toggle_side(tile: Tile, x: int, y: int, side: str) -> Tile:
    """Opens or closes one side of a cell. Raises BadValueError with the reason if that side cannot be closed."""
    cell = tile.grid[y][x]
    if side in cell.sides and (reason := explain_fixed_sides(cell)):
        raise BadValueError(reason)
    # One open side is no pipe, so the first click lays a straight one.
    opened = {*cell.sides} ^ {side} if cell.sides else {side, OPPOSITE[side]}
    return _replace_cell(tile, x, y, TileCell(cell.kind if cell.sides else "pipe", sort_sides(opened)))


def explain_fixed_sides(cell: TileCell) -> Message | None:
    if cell.kind == "bridge":
        return Message("pipes.edit.bridge")
    if cell.kind == "pipe":
        return Message("pipes.edit.two_ends") if len(cell.sides) == 2 else None
    return Message("pipes.edit.last_side") if len(cell.sides) == 1 else None


def set_cell_kind(tile: Tile, x: int, y: int, kind: Kind) -> Tile:
    sides = tile.grid[y][x].sides
    if kind in ("crew", "pond"):
        inflows = "".join(
            side for side in SIDES if (other := tile.beside(x, y, side)) and OPPOSITE[side] in other.sides
        )
        edge = next((side for side in SIDES if not tile.beside(x, y, side)), SIDES[0])
        return _replace_cell(tile, x, y, TileCell(kind, sides or inflows or edge))
    if kind == "pipe":
        return _replace_cell(tile, x, y, TileCell(kind, sides if len(sides) > 1 else "NS"))
    return _replace_cell(tile, x, y, TileCell(kind, SIDES if kind == "bridge" else ""))


def _replace_cell(tile: Tile, x: int, y: int, cell: TileCell) -> Tile:
    grid = [list(row) for row in tile.grid]
    grid[y][x] = cell
    return Tile(tile.id, tuple(map(tuple, grid)))
