"""A pipe game beyond printing: solving it, and playing it on screen."""

from collections.abc import Callable, Sequence
from typing import Any

from generator.core.components import Design
from generator.core.geometry import MM_PER_INCH, Rect, Size
from generator.core.messages import Message
from generator.core.problems import BadValueError, OptionError, Place, failure, suggestion
from generator.drawing.nodes import Face
from generator.folder.game_folder import GAME_FILE
from generator.game.kind import Sources
from generator.game.loading import open_game
from generator.game.schema import kind_settings
from generator.kinds.pipes.printing.contents import rank_values
from generator.kinds.pipes.printing.pipework import CELL
from generator.kinds.pipes.printing.scenery import Scenery, figure
from generator.kinds.pipes.rules import players
from generator.kinds.pipes.rules.reading import TileSet, read_tiles
from generator.kinds.pipes.rules.referee import replay
from generator.kinds.pipes.rules.settings import PipeSettings
from generator.kinds.pipes.rules.table import Table
from generator.kinds.pipes.rules.tiles import Move
from generator.printing import pictures
from generator.svg import serialise

_OUTLINE = 1.0


def playable_tiles(game: str) -> TileSet:
    """Tiles that can be laid. They need not make a good game: the referee judges any position."""
    settings, sources = open_game(game)
    if not isinstance(table := kind_settings(settings).get("pipes"), PipeSettings):
        raise failure(Place(GAME_FILE), Message("pipes.no_tiles"))
    tiles = read_tiles(table, sources)
    sources.findings.raise_errors()
    return tiles


def solve(tiles: TileSet, order: Sequence[str]) -> Table:
    goal = tiles.settings.top_points
    if not order:
        return players.any_order(tiles.start, tiles.pile, goal, thorough=True)
    pile = {tile.id: tile for tile in tiles.pile}
    for index, name in enumerate(order):
        if name not in pile:
            raise OptionError(Message("pipes.order.unknown", name=name, hint=suggestion(name, pile)))
        if name in order[:index]:
            raise OptionError(Message("pipes.order.twice", name=name))
    return players.solver(tiles.start, [pile[name] for name in order], goal)


def on_screen(
    sources: Sources, tiles: TileSet, draw: Callable[[Design], Face], moves: list[Move], drawn: str, *, relaxed: bool
) -> dict[str, object]:
    """The position after `moves`, its picture, and where the `drawn` tile may go. Places count in cells."""
    verdict = replay(tiles.start, tiles.tiles, moves, relaxed=relaxed)
    if verdict.reason:
        raise BadValueError(verdict.reason)
    table, scenery = verdict.table, Scenery(tiles)
    panel: dict[str, Any] = scenery.panel(table, shows_water=True)
    face = draw(figure([panel]))
    laid = Rect.centre_on(Size(panel["columns"] * CELL, panel["rows"] * CELL), face.size)
    # Half a line's width more, so that the outer outlines show whole.
    picture = serialise.svg_document(face.drawing.nodes, laid.grow(_OUTLINE), pictures.DPI / MM_PER_INCH)
    rank = tiles.settings.rank_of(table.score)
    places = table.places(tiles.tiles[drawn], relaxed=relaxed) if drawn in tiles.tiles else []
    return {
        "picture": serialise.data_address("image/svg+xml", picture.encode()),
        "box": Rect(*(panel[key] for key in ("left", "top", "columns", "rows"))).grow(_OUTLINE / CELL),
        "tile": (tiles.settings.columns, tiles.settings.rows),
        "pile": [tile.id for tile in tiles.pile],
        "places": [Move(drawn, *table.coordinates(position), stamp.turn)._asdict() for stamp, position in places],
        "score": table.score,
        "rank": rank.name,
        **{key: rank_values(tiles, sources)[tiles.settings.rank.index(rank)][key] for key in ("badge", "cheer")},
    }
