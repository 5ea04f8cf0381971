"""The connectivity validator: can water get everywhere it should, and are the top rank's pieces there?"""

from collections.abc import Iterable, Iterator

from generator.core.messages import Message
from generator.core.problems import Findings, Place
from generator.kinds.pipes.rules.reading import TileSet, WrittenTile, name_cell
from generator.kinds.pipes.rules.text_drawing import draw_tile
from generator.kinds.pipes.rules.tiles import OPPOSITE, SIDE_NAMES, STEPS, Grid, Tile

# One pipe in one cell. A bridge has two.
Channel = tuple[int, int, str]
_CELLS_AROUND = 8


def validate(tiles: TileSet, declared_at: Place, findings: Findings) -> None:
    if len(tiles.written) != tiles.settings.count:
        findings.error(
            Place(tiles.file, tiles.written[-1].place.line),
            Message("pipes.count", count=len(tiles.written), place=declared_at.label, declared=tiles.settings.count),
        )
    whole = [entry for entry in tiles.written if entry.is_whole]
    for entry in whole:
        for x, y, fault in find_tile_faults(entry.tile, is_start=entry.tile.id == tiles.settings.start):
            findings.error(
                entry.row_places[y], fault, name_cell(entry.tile.id, x, y), drawing=draw_tile(entry.tile, (x, y))
            )
        if entry.tile.id == tiles.settings.start and not entry.tile.count("pond"):
            message = Message("pipes.pond.missing", id=entry.tile.id)
            findings.error(entry.place, message, drawing=draw_tile(entry.tile))
    _warn_of_twins(whole, findings)
    if len(whole) == len(tiles.written) and (reason := prove_impossible(tiles)):
        findings.error(
            Place(tiles.file, 1), Message("pipes.impossible", rank=tiles.settings.rank[-1].name, reasons=reason)
        )


def find_tile_faults(tile: Tile, *, is_start: bool) -> Iterator[tuple[int, int, Message]]:
    channels = [(x, y, sides) for x, y, cell in tile.cells() for sides in cell.channels]
    ponds = [(x, y, sides) for x, y, sides in channels if tile.grid[y][x].kind == "pond"]
    for x, y, _ in ponds[1:] if is_start else ponds:
        yield x, y, Message("pipes.pond.second") if is_start else Message("pipes.pond.away")
    for x, y, cell in tile.cells():
        for side in cell.sides:
            if (other := tile.beside(x, y, side)) and OPPOSITE[side] not in other.sides:
                where = Message(f"side.{SIDE_NAMES[side]}")
                yield x, y, Message("pipes.pipe.closed", where=where, other=other, side=side, opposite=OPPOSITE[side])
    at_edge = {(x, y, sides) for x, y, sides in channels if any(tile.beside(x, y, side) is None for side in sides)}
    if is_start and ponds and not _find_reached(tile, ponds[:1]) & at_edge:
        yield *ponds[0][:2], Message("pipes.pond.enclosed")
    watered = _find_reached(tile, [*at_edge, *ponds])
    for x, y, _ in (channel for channel in channels if channel not in watered):
        yield x, y, Message("pipes.crew.dry") if tile.grid[y][x].kind == "crew" else Message("pipes.pipe.dry")


def prove_impossible(tiles: TileSet) -> list[Message]:
    """Returns the reasons, found by counting, why no game can reach the top rank. Empty if it finds none."""
    needed = tiles.settings.top_points
    cells = [cell for entry in tiles.written for _, _, cell in entry.tile.cells()]
    fires = sum(cell.burns for cell in cells)
    crews = [cell for cell in cells if cell.kind == "crew"]
    # A cell that a pipe points at cannot burn.
    reach = sum(_CELLS_AROUND - len(crew.sides) for crew in crews)
    reasons = []
    if fires < needed:
        reasons.append(Message("pipes.impossible.fires", needed=needed, fires=fires))
    if not crews:
        reasons.append(Message("pipes.impossible.no_crew"))
    elif reach < needed:
        reasons.append(Message("pipes.impossible.reach", needed=needed, reach=reach))
    return reasons


def _find_reached(tile: Tile, sources: Iterable[Channel]) -> set[Channel]:
    reached, waiting = set(), list(sources)
    while waiting:
        x, y, sides = channel = waiting.pop()
        if channel not in reached:
            reached.add(channel)
            for side in sides:
                if other := tile.beside(x, y, side):
                    step = STEPS[side]
                    waiting += [
                        (x + step[0], y + step[1], joined) for joined in other.channels if OPPOSITE[side] in joined
                    ]
    return reached


def _warn_of_twins(written: list[WrittenTile], findings: Findings) -> None:
    seen: dict[Grid, tuple[WrittenTile, int]] = {}
    for entry in written:
        if twin := seen.get(entry.tile.grid):
            values = {"id": entry.tile.id, "twin": twin[0].tile.id, "line": twin[0].place.line}
            message = Message("pipes.twin.turned" if twin[1] else "pipes.twin.same", **values)
            findings.warning(entry.place, message, drawing=draw_tile(entry.tile))
        for turn in range(4):
            seen.setdefault(entry.tile.rotate(turn).grid, (entry, turn))
