"""The rule sheet's pictures. They are searched for among the real tiles, so they stay true when tiles change."""

from collections.abc import Iterator

from generator.core.components import Design
from generator.game.kind import Sources
from generator.kinds.pipes.printing.scenery import (
    describe_panel,
    describe_tile,
    make_figure,
    map_covered_cells,
    measure_extent,
)
from generator.kinds.pipes.rules.reading import TileSet
from generator.kinds.pipes.rules.table import Table, list_set_bits, make_stamps
from generator.kinds.pipes.rules.tiles import Tile, TileCell

# A picture in a column has room for a table of this many cells.
_WIDEST, _TALLEST = 5, 4


def make_example_figures(tiles: TileSet) -> dict[str, Design]:
    start = Table.begin(tiles.start)
    legal = list(_list_next_tables(start, tiles))
    fed = [table for table in legal if _count_wet_cells(table) > _count_wet_cells(start)] or legal or [start]
    offset = max(
        fed, key=lambda table: (_is_flat(table), _is_offset(table), _is_upright(table), _count_wet_cells(table))
    )
    rescue = max(
        fed,
        key=lambda table: (
            _count_wet_crews(table) == 1,
            _saves_diagonally(table),
            _is_upright(table),
            table.score,
            _count_burning(table) > 0,
        ),
    )
    base = max(fed, key=lambda table: (_is_flat(table), not _is_offset(table), not table.score, _is_upright(table)))
    overbuilt = max(
        [table for table in _list_next_tables(base, tiles) if _covers_a_pipe(base, table)] or [base],
        key=lambda table: (
            _is_flat(table),
            _count_wet_cells(table) > _count_wet_cells(base),
            _is_upright(table),
            -_count_overlapping_cells(table),
            table.score,
        ),
    )
    cuts = [
        (table, joints) for table in _list_next_tables(start, tiles, relaxed=True) if (joints := _find_cut_pipes(table))
    ]
    cut, joints = max(
        cuts or [(start, [])],
        key=lambda pair: (len(pair[1]) == 1, _is_flat(pair[0]), not _is_offset(pair[0]), _is_upright(pair[0])),
    )
    crews = [rescue.coordinates(at) for at in list_set_bits(rescue.planes.crew & rescue.wet_down)]
    # The frame round a firefighter can reach past the tiles.
    room = measure_extent([*map_covered_cells(rescue), *((x + step, y + step) for x, y in crews for step in (-1, 1))])
    return {
        "offset": make_figure([describe_panel(offset, verdict="yes")]),
        "cut": make_figure([describe_panel(cut, verdict="no", cuts=joints)]),
        "laying": make_figure([describe_panel(offset, verdict="yes"), describe_panel(cut, verdict="no", cuts=joints)]),
        "overbuild": make_figure(
            [
                describe_panel(base, then=True, ghost=_find_covered_cells(base, overbuilt)),
                describe_panel(overbuilt, verdict="yes", highlight=True),
            ]
        ),
        "rescue": make_figure(
            [
                describe_panel(rescue, then=True),
                describe_panel(rescue, shows_water=True, crews=crews) | room,
            ]
        ),
    }


def make_fittings_figure(sources: Sources) -> Design:
    """Shows and names the things that the rules speak of, each as a cell of its own."""
    cells = {"valve": "NES", "bridge": "NS+EW", "crew": "crew:EW"}
    parts = [
        {"scene": describe_tile(Tile(name, ((TileCell.parse(cell),),))), "name": sources.language.say(f"pipes.{name}")}
        for name, cell in cells.items()
    ]
    return Design("pipes/fittings.svg", {"parts": parts})


def make_solution_figure(table: Table) -> Design:
    """Makes a figure of the finished table, with each move's number on the part of its tile that still shows."""
    cells = map_covered_cells(table)
    things = table.planes.fire | table.planes.crew
    corners: dict[int, list[tuple[int, int, int]]] = {}
    for (x, y), number in cells.items():
        is_taken = things >> (table.position(x, y) or 0) & 1
        corners.setdefault(number, []).append((is_taken, y, x))
    # The number goes in a corner, where no pipe runs, and if possible in a cell without house, tree or firefighter.
    labels = [
        {"number": number, "x": x, "y": y} for number in sorted(corners) if number for _, y, x in [min(corners[number])]
    ]
    letters = [_name_column(index) for index in range(measure_extent(cells)["columns"])]
    return make_figure([describe_panel(table, shows_water=True, numbers=labels, rulers=letters)])


def list_solution_steps(table: Table) -> list[dict[str, object]]:
    """Lists the moves, and names each one's top-left cell as the figure's rulers do, such as B3."""
    left, top = map(min, zip(*map_covered_cells(table), strict=True))
    return [
        {"tile": move.tile, "cell": f"{_name_column(move.x - left)}{move.y - top + 1}", "turn": move.turn}
        for move in table.moves
    ]


def _name_column(index: int) -> str:
    """Names a column as a spreadsheet does: A to Z, then AA and so on."""
    return (_name_column(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _list_next_tables(table: Table, tiles: TileSet, *, relaxed: bool = False) -> Iterator[Table]:
    """Yields the tables that one more move can lead to.

    It tries only upright or half-turned tiles to the right of the start tile, because those suit the shape of a
    picture.
    """
    laid = {move.tile for move in table.moves}
    for tile in (tile for tile in tiles.pile if tile.id not in laid):
        for stamp in make_stamps(tile, table.stride)[::2]:
            for position in list_set_bits(table.find_legal_positions(stamp, relaxed=relaxed)):
                x, y = table.coordinates(position)
                if x >= tiles.start.columns and abs(y) <= 1:
                    yield table.lay(stamp, position)


def _count_wet_cells(table: Table) -> int:
    return (table.wet_down | table.wet_across).bit_count()


def _count_wet_crews(table: Table) -> int:
    return (table.planes.crew & table.wet_down).bit_count()


def _saves_diagonally(table: Table) -> bool:
    crews = [table.coordinates(at) for at in list_set_bits(table.planes.crew & table.wet_down)]
    saved = map(table.coordinates, list_set_bits(table.put_out))
    return any(abs(x - across) == abs(y - down) == 1 for x, y in saved for across, down in crews)


def _count_burning(table: Table) -> int:
    return table.planes.fire.bit_count() - table.score


def _is_offset(table: Table) -> bool:
    return any(move.y for move in table.moves)


def _is_upright(table: Table) -> bool:
    return not any(move.turn for move in table.moves)


def _is_flat(table: Table) -> bool:
    room = measure_extent(map(table.coordinates, list_set_bits(table.planes.laid)))
    return room["columns"] <= _WIDEST and room["rows"] <= _TALLEST


def _count_overlapping_cells(table: Table) -> int:
    return (len(table.moves) + 1) * table.start.rows * table.start.columns - table.planes.laid.bit_count()


def _covers_a_pipe(before: Table, after: Table) -> bool:
    last = len(after.moves)
    wet = {before.coordinates(at) for at in list_set_bits(before.wet_down)}
    return _count_overlapping_cells(after) > 0 and any(
        number == last and cell in wet for cell, number in map_covered_cells(after).items()
    )


def _find_covered_cells(before: Table, after: Table) -> list[tuple[int, int]]:
    """Returns the cells of `before` that the last move covers."""
    on_top = map_covered_cells(after)
    return [cell for cell in map_covered_cells(before) if on_top[cell] > len(before.moves)]


def _find_cut_pipes(table: Table) -> list[tuple[float, float]]:
    """Returns the points, in cells, where an open side meets a closed one to its left or right."""
    planes = table.planes
    wrong = (planes.east ^ planes.west >> 1) & planes.laid & planes.laid >> 1
    return [(x + 1, y + 0.5) for x, y in map(table.coordinates, list_set_bits(wrong))]
