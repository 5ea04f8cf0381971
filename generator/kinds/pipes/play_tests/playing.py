"""Reads a pipe game's tiles for `score` and `solve`, and solves the game."""

from collections.abc import Sequence

from generator.core.messages import Message
from generator.core.problems import OptionError, Place, make_error, suggest_name
from generator.folder.game_folder import GAME_FILE
from generator.game.loading import open_game
from generator.game.schema import get_kind_settings
from generator.kinds.pipes.rules import players
from generator.kinds.pipes.rules.reading import TileSet, read_tiles
from generator.kinds.pipes.rules.settings import PipeSettings
from generator.kinds.pipes.rules.table import Table


def read_playable_tiles(game: str) -> TileSet:
    """Reads a game's tiles without validating the set, because the referee can judge moves with any tiles."""
    settings, sources = open_game(game)
    if not isinstance(table := get_kind_settings(settings).get("pipes"), PipeSettings):
        raise make_error(Place(GAME_FILE), Message("pipes.no_tiles"))
    tiles = read_tiles(table, sources)
    sources.findings.raise_errors()
    return tiles


def solve(tiles: TileSet, order: Sequence[str]) -> Table:
    goal = tiles.settings.top_points
    if not order:
        return players.solve_in_any_order(tiles.start, tiles.pile, goal, thorough=True)
    pile = {tile.id: tile for tile in tiles.pile}
    for index, name in enumerate(order):
        if name not in pile:
            raise OptionError(Message("pipes.order.unknown", name=name, hint=suggest_name(name, pile)))
        if name in order[:index]:
            raise OptionError(Message("pipes.order.twice", name=name))
    return players.solve_in_order(tiles.start, [pile[name] for name in order], goal)
