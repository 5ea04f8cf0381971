"""Template values for tiles and for laid tables: which house, tree or person stands in each cell."""

import random
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from generator.core.components import Design
from generator.kinds.pipes.printing.pipework import CELL, draw_pipework
from generator.kinds.pipes.rules.table import Table
from generator.kinds.pipes.rules.tiles import Move, Tile
from generator.kinds.pipes.rules.validator import Channel

# How many pictures of each there are in art/tiles/.
_VARIANTS = {"house": 6, "tree": 5, "crew": 6, "meadow": 9, "tuft": 3}
# The corners of a cell that no pipe crosses.
_TUFT_SPOTS = ((2, 3), (22, 3), (2, 22.5), (22, 22.5))
_CLUTTER = {"crew": 1, "pond": 1, "tree": 2, "house": 3}
_HALF = CELL / 2

Spot = tuple[int, int]


def describe_tile(tile: Tile, dry: Collection[Channel] = (), saved: Collection[Spot] = ()) -> dict[str, object]:
    chance = random.Random(tile.id)
    pictures = _choose_pictures(tile)
    things, tufts = [], []
    corners = {
        (right, low): (right * (tile.columns - 1), low * (tile.rows - 1))
        for low in (True, False)
        for right in (True, False)
    }
    # The id goes in the corner where it hides least.
    id_corner = min(corners, key=lambda corner: _CLUTTER.get(tile.grid[corners[corner][1]][corners[corner][0]].kind, 0))
    id_cell = corners[id_corner]
    for x, y, cell in tile.cells():
        if picture := pictures.get((x, y)):
            things.append({"picture": f"{picture}-saved" if (x, y) in saved else picture, "x": x * CELL, "y": y * CELL})
        if cell.kind in ("pipe", "meadow"):
            spots = [
                spot for spot in _TUFT_SPOTS if (x, y) != id_cell or (spot[0] > _HALF, spot[1] > _HALF) != id_corner
            ]
            for right, down in chance.sample(spots, 2 if cell.kind == "pipe" else 1):
                picture = f"tiles/tuft-{chance.randint(1, _VARIANTS['tuft'])}"
                tufts.append({"picture": picture, "x": x * CELL + right, "y": y * CELL + down})
    return {
        "id": tile.id, "id_corner": id_corner, "columns": tile.columns, "rows": tile.rows,
        "pipes": draw_pipework(tile, dry), "things": things, "tufts": tufts,
    }  # fmt: skip


def describe_panel(table: Table, *, shows_water: bool = False, **annotations: object) -> dict[str, object]:
    """Returns a table's values for pipes/table.svg, measured in cells.

    With `shows_water`, dry pipes are drawn empty and saved objects without fire.
    """
    tiles = [table.start, *table.laid_tiles]
    moves = [Move(table.start.id, 0, 0, 0), *table.moves]
    laid = []
    for tile, move in zip(tiles, moves, strict=True):
        turned = tile.rotate(move.turn)
        scene = describe_tile(tile, *_find_dry_and_saved(table, tile, move)) if shows_water else describe_tile(tile)
        laid.append({**move._asdict(), "columns": turned.columns, "rows": turned.rows, "scene": scene})
    cells = map_covered_cells(table)
    return {
        "tiles": laid,
        **measure_extent(cells),
        "ticks": [cell for cell in cells if shows_water and _is_in_plane(table, table.put_out, cell)],
        **annotations,
    }


def _find_dry_and_saved(table: Table, tile: Tile, move: Move) -> tuple[list[Channel], list[Spot]]:
    dry, saved = [], []
    for x, y, cell in tile.cells():
        spot = _locate_on_table(tile, move, x, y)
        for sides in cell.channels:
            runs_down = (sides == "NS") == (move.turn % 2 == 0)
            if not _is_in_plane(table, table.wet_down if runs_down else table.wet_across, spot):
                dry.append((x, y, sides))
        if cell.burns and _is_in_plane(table, table.put_out, spot):
            saved.append((x, y))
    return dry, saved


def _choose_pictures(tile: Tile) -> dict[Spot, str]:
    """The choice depends on this tile alone, so that changing one tile makes no other need a reprint."""
    dealt: Counter[str] = Counter()
    pictures = {}
    for x, y, cell in tile.cells():
        if cell.kind in _VARIANTS:
            first = zlib.crc32(f"{cell.kind} {tile.id}".encode())
            pictures[x, y] = f"tiles/{cell.kind}-{(first + dealt[cell.kind]) % _VARIANTS[cell.kind] + 1}"
            dealt[cell.kind] += 1
        elif cell.kind == "pond":
            pictures[x, y] = "tiles/pond"
    return pictures


def make_figure(panels: Sequence[Mapping[str, object]]) -> Design:
    return Design("pipes/table.svg", {"panels": list(panels)})


def map_covered_cells(table: Table) -> dict[Spot, int]:
    """Maps each laid cell to the number of the move whose tile is on top there. The start tile is 0."""
    laid = zip([table.start, *table.laid_tiles], [Move("", 0, 0, 0), *table.moves], strict=True)
    return {
        _locate_on_table(tile, move, x, y): number
        for number, (tile, move) in enumerate(laid)
        for x, y, _ in tile.cells()
    }


def measure_extent(cells: Iterable[Spot]) -> dict[str, int]:
    xs, ys = zip(*cells, strict=True)
    return {"left": min(xs), "top": min(ys), "columns": max(xs) - min(xs) + 1, "rows": max(ys) - min(ys) + 1}


def _is_in_plane(table: Table, plane: int, spot: Spot) -> bool:
    return bool(plane >> (table.position(*spot) or 0) & 1)


def _locate_on_table(tile: Tile, move: Move, x: int, y: int) -> Spot:
    columns, rows = tile.columns, tile.rows
    for _ in range(move.turn):
        x, y, columns, rows = rows - 1 - y, x, rows, columns
    return move.x + x, move.y + y
