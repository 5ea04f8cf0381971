"""Plays shuffled piles with three kinds of player, to see if the ranks tell them apart and if every tile helps."""

import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from generator.host.parallel import map_in_processes
from generator.kinds.pipes.rules import players
from generator.kinds.pipes.rules.reading import TileSet
from generator.kinds.pipes.rules.table import Table, make_stamps
from generator.kinds.pipes.rules.tiles import Move, Tile

PLAYERS = ("hasty", "careful", "solver")


@dataclass(frozen=True)
class TileUse:
    """What one tile did in one careful game."""

    places: int
    points: int
    # In the final position it carries water, or holds something that is put out.
    counts_at_end: bool


@dataclass(frozen=True)
class Shuffle:
    scores: dict[str, int]
    uses: dict[str, TileUse]
    # The moves of the highest-scoring game on this shuffle that laid every tile.
    best_moves: tuple[Move, ...]


def shuffle_pile(pile: Sequence[Tile], seed: int, number: int) -> tuple[list[Tile], random.Random]:
    chance = random.Random(f"{seed}/{number}")
    return chance.sample(pile, len(pile)), chance


def play_shuffles(tiles: TileSet, games: int, seed: int) -> Iterator[Shuffle]:
    return map_in_processes(
        partial(_play_shuffle, tiles.start, tiles.pile, tiles.settings.top_points, seed), range(games)
    )


def summarise(tiles: TileSet, shuffles: Sequence[Shuffle]) -> dict[str, object]:
    settings = tiles.settings
    by_player = {}
    for player in PLAYERS:
        scores = [shuffle.scores[player] for shuffle in shuffles]
        ranks = Counter(settings.rank_of(score) for score in scores)
        by_player[player] = {
            "median": statistics.median(scores),
            "lowest": min(scores),
            "highest": max(scores),
            "top_rank": ranks[settings.rank[-1]] / len(scores),
            "ranks": [ranks[rank] / len(scores) for rank in settings.rank],
        }
    by_tile = {}
    for tile in tiles.pile:
        uses = [shuffle.uses[tile.id] for shuffle in shuffles]
        by_tile[tile.id] = {
            "useful": statistics.fmean(use.counts_at_end for use in uses),
            "points": statistics.fmean(use.points for use in uses),
            "places": statistics.median(use.places for use in uses),
            "set_aside": statistics.fmean(not use.places for use in uses),
        }
    return {
        "games": len(shuffles),
        "ranks": [rank.name for rank in settings.rank],
        "players": by_player,
        "tiles": by_tile,
    }


def _play_shuffle(start: Tile, pile: list[Tile], goal: int, seed: int, number: int) -> Shuffle:
    order, chance = shuffle_pile(pile, seed, number)
    careful = players.play_carefully(start, order)
    tables = (players.play_hastily(start, order, chance), careful, players.solve_in_order(start, order, goal))
    whole = [table for table in tables if len(table.moves) == len(order)]
    best = max(whole, key=lambda table: table.score).moves if whole else ()
    scores = {player: table.score for player, table in zip(PLAYERS, tables, strict=True)}
    return Shuffle(scores, _measure_tile_uses(careful, order), best)


def _measure_tile_uses(final: Table, order: list[Tile]) -> dict[str, TileUse]:
    valuable = final.wet_down | final.wet_across | final.put_out
    showing = final.map_visible_cells()
    moves = {move.tile: move for move in final.moves}
    table = Table.begin(final.start)
    uses = {}
    for tile in order:
        before, places = table, len(table.list_places(tile))
        if move := moves.get(tile.id):
            table = table.lay(make_stamps(tile, table.stride)[move.turn], table.position(move.x, move.y) or 0)
        uses[tile.id] = TileUse(places, table.score - before.score, bool(showing.get(tile.id, 0) & valuable))
    return uses
