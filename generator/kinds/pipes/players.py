"""Three ways to play a pile. Their effort is counted in places weighed, never in seconds, so results repeat."""

import heapq
import math
import random
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

from generator.kinds.pipes.appraisal import BALANCED, FIRES_FIRST, Weights, appraise, blind_weights, informed_weights
from generator.kinds.pipes.table import Stamp, Table
from generator.kinds.pipes.tiles import Tile

_Places = list[tuple[Stamp, int]]

HASTY_GLANCES = 60
# Only so many continuations of each line of play are kept, or the beam would fill with near twins.
_CHILDREN = 2
# The solver goes on to the next style and beam width only while the goal is missed.
_ATTEMPTS = ((BALANCED, 10), (FIRES_FIRST, 24), (BALANCED, 40), (FIRES_FIRST, 80))
_ORDERS_FOR_ANY_PILE = (5, 5, 10, 10, 24, 24)
# Widths are meant for a pile of this length and tiles of six cells; larger games get narrower beams.
_USUAL_WORK = 23 * 6


def hasty(start: Tile, pile: Sequence[Tile], chance: random.Random) -> Table:
    """Takes the best of a few random legal places."""
    return _tile_by_tile(start, pile, lambda places: chance.sample(places, min(HASTY_GLANCES, len(places))))


def careful(start: Tile, pile: Sequence[Tile]) -> Table:
    """Weighs every legal place."""
    return _tile_by_tile(start, pile, list)


def solver(start: Tile, pile: Sequence[Tile], goal: int) -> Table:
    """Knows the pile's order, and so can follow many lines of play and keep the one that ends best."""
    return _best_of(
        (beam(start, pile, _scaled(width, pile), style) for style, width in _ATTEMPTS), goal, tiles_to_lay=0
    )


def any_order(start: Tile, pile: Sequence[Tile], goal: int, *, thorough: bool = False) -> Table:
    """Tries seeded orders until one reaches `goal` with every tile laid; `thorough` tries them all."""
    chance = random.Random(0)
    orders = ((chance.sample(pile, len(pile)), _scaled(width, pile)) for width in _ORDERS_FOR_ANY_PILE)
    return _best_of((beam(start, order, width) for order, width in orders), math.inf if thorough else goal, len(pile))


def beam(start: Tile, pile: Sequence[Tile], width: int, style: Weights = BALANCED) -> Table:
    tables = [Table.begin(start)]
    for index, tile in enumerate(pile):
        weights = informed_weights(style, pile[index + 1 :])
        options = [
            (*option, table)
            for table in tables
            for option in heapq.nlargest(
                _CHILDREN if index else width,
                appraise(table, table.places(tile), weights),
                key=itemgetter(0),
            )
        ]
        kept: dict[object, Table] = {}
        for _, stamp, position, table in sorted(options, key=itemgetter(0), reverse=True):
            child = table.lay(stamp, position)
            # Lines that differ only in their dry parts play on alike.
            kept.setdefault((child.wet_down, child.put_out), child)
            if len(kept) == width:
                break
        # A tile with no legal place is set aside.
        tables = list(kept.values()) or tables
    return max(tables, key=lambda table: table.score)


def _tile_by_tile(start: Tile, pile: Sequence[Tile], noticed: Callable[[_Places], _Places]) -> Table:
    table = Table.begin(start)
    for index, tile in enumerate(pile):
        if places := noticed(table.places(tile)):
            options = appraise(table, places, blind_weights(len(pile) - index - 1))
            table = table.lay(*max(options, key=itemgetter(0))[1:])
    return table


def _scaled(width: int, pile: Sequence[Tile]) -> int:
    work = sum(tile.rows * tile.columns for tile in pile)
    return max(1, round(width * min(1, _USUAL_WORK / max(1, work)) ** 2))


def _best_of(tables: Iterator[Table], goal: float, tiles_to_lay: int) -> Table:
    tried = []
    for table in tables:
        if table.score >= goal and len(table.moves) >= tiles_to_lay:
            return table
        tried.append(table)
    return max(tried, key=lambda table: (len(table.moves) >= tiles_to_lay, table.score))
