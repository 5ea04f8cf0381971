"""Reads tiles.toml, remembering the line of every row of cells."""

from dataclasses import dataclass

from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, Place, make_error
from generator.folder.toml_files import TomlFile
from generator.game.kind import Sources
from generator.kinds.pipes.rules.settings import PipeSettings, TileEntry, TilesFile
from generator.kinds.pipes.rules.text_drawing import draw_words
from generator.kinds.pipes.rules.tiles import Tile, TileCell


@dataclass(frozen=True)
class WrittenTile:
    tile: Tile
    place: Place
    row_places: tuple[Place, ...]
    # False if a cell could not be read and was replaced by meadow. The tile is then not validated, because the faults
    # found could be false.
    is_whole: bool = True


@dataclass(frozen=True)
class TileSet:
    settings: PipeSettings
    written: tuple[WrittenTile, ...]
    file: str

    @property
    def tiles(self) -> dict[str, Tile]:
        return {entry.tile.id: entry.tile for entry in self.written}

    @property
    def start(self) -> Tile:
        return self.tiles[self.settings.start]

    @property
    def pile(self) -> list[Tile]:
        return [tile for tile in self.tiles.values() if tile.id != self.settings.start]


def read_tiles(settings: PipeSettings, sources: Sources) -> TileSet:
    """Reports what keeps the tiles from being played at all; validator.py reports the rest."""
    try:
        file = TomlFile.read(sources.folder.file(settings.tiles))
    except BadValueError as error:
        raise make_error(sources.settings_file.place("pipes", "tiles"), error.message) from error
    findings = sources.findings
    written: list[WrittenTile] = []
    first_use: dict[str, Place] = {}
    for index, entry in enumerate(file.validate(TilesFile).tile):
        written.append(_read_tile(entry, index, file, settings, findings))
        if entry.id in first_use:
            message = Message("pipes.tile.id_twice", id=entry.id, line=first_use[entry.id].line)
            findings.error(written[-1].place, message)
        first_use.setdefault(entry.id, written[-1].place)
    if settings.start not in first_use:
        findings.error(Place(file.name, 1), Message("pipes.no_start", start=settings.start))
    return TileSet(settings, tuple(written), file.name)


def _read_tile(entry: TileEntry, index: int, file: TomlFile, settings: PipeSettings, findings: Findings) -> WrittenTile:
    cells_place = file.place("tile", index, "cells")
    # TOML drops a line break straight after the opening quotes.
    opening = file.source_line(cells_place.line or 1)
    first_line = (cells_place.line or 1) + opening.endswith(('"""', "'''"))
    is_multiline = '"""' in opening or "'''" in opening
    lines = [(number, line.split()) for number, line in enumerate(entry.cells.split("\n")) if line.strip()]
    places = [Place(file.name, first_line + number if is_multiline else first_line) for number, _ in lines]
    words = [row for _, row in lines]
    grid = [[TileCell()] * settings.columns for _ in range(settings.rows)]
    faults = Findings()
    if [len(row) for row in words] != [settings.columns] * settings.rows:
        odd = next((y for y, row in enumerate(words) if len(row) != settings.columns), None)
        found = (
            Message("pipes.grid.rows", count=len(words))
            if odd is None
            else Message("pipes.grid.cells", row=odd + 1, count=len(words[odd]))
        )
        faults.error(
            cells_place if odd is None else places[odd],
            Message("pipes.grid.size", id=entry.id, found=found, rows=settings.rows, columns=settings.columns),
            drawing=draw_words(words),
        )
    for y, row in enumerate(words[: settings.rows]):
        for x, word in enumerate(row[: settings.columns]):
            try:
                grid[y][x] = TileCell.parse(word)
            except BadValueError as error:
                faults.error(places[y], error.message, name_cell(entry.id, x, y), drawing=draw_words(words, (x, y)))
    findings.extend(faults)
    row_places = (*places, *[cells_place] * settings.rows)[: settings.rows]
    tile = Tile(entry.id, tuple(map(tuple, grid)))
    return WrittenTile(tile, file.place("tile", index, "id"), row_places, is_whole=not faults.error_count)


def name_cell(tile: str, x: int, y: int) -> Message:
    return Message("pipes.cell", tile=tile, row=y + 1, column=x + 1)
