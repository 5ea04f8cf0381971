"""Three ways to play a pile. Their effort is counted in places weighed, never in seconds, so results repeat."""

import heapq
import random
from collections.abc import Callable, Sequence
from operator import itemgetter

from generator.core.steps import Progress, Steps, run_to_end
from generator.kinds.pipes.rules.appraisal import (
    BALANCED,
    FIRES_FIRST,
    Weights,
    appraise,
    choose_blind_weights,
    choose_informed_weights,
)
from generator.kinds.pipes.rules.table import Stamp, Table
from generator.kinds.pipes.rules.tiles import Tile

_Places = list[tuple[Stamp, int]]

HASTY_GLANCES = 60
# Only this many continuations of each line of play are kept, or the beam would fill with nearly equal tables.
_CHILDREN = 2
# The solver goes on to the next style and beam width only while the goal is missed.
_ATTEMPTS = ((BALANCED, 10), (FIRES_FIRST, 24), (BALANCED, 40), (FIRES_FIRST, 80))
_ORDERS_FOR_ANY_PILE = (5, 5, 10, 10, 24, 24)
# Widths are meant for a pile of this length and tiles of six cells; larger games get narrower beams.
_USUAL_WORK = 23 * 6


def play_hastily(start: Tile, pile: Sequence[Tile], chance: random.Random) -> Table:
    """Takes the best of a few random legal places."""
    return _play_tile_by_tile(start, pile, lambda places: chance.sample(places, min(HASTY_GLANCES, len(places))))


def play_carefully(start: Tile, pile: Sequence[Tile]) -> Table:
    """Weighs every legal place."""
    return _play_tile_by_tile(start, pile, list)


def solve_in_order(start: Tile, pile: Sequence[Tile], goal: int) -> Table:
    """Knows the pile's order, and so can follow many lines of play and keep the one that ends best."""
    tried = []
    for style, width in _ATTEMPTS:
        tried.append(search_with_beam(start, pile, _scale_beam_width(width, pile), style))
        if tried[-1].score >= goal:
            break
    return max(tried, key=lambda table: table.score)


def solve_in_any_order(start: Tile, pile: Sequence[Tile], goal: int, *, thorough: bool = False) -> Table:
    return run_to_end(try_orders(start, pile, goal, thorough=thorough))


def try_orders(start: Tile, pile: Sequence[Tile], goal: int, *, thorough: bool = False) -> Steps[Table]:
    """Tries seeded orders until one reaches `goal` with every tile laid; `thorough` tries them all."""
    chance, tried = random.Random(0), list[Table]()
    for width in _ORDERS_FOR_ANY_PILE:
        yield Progress(len(tried), len(_ORDERS_FOR_ANY_PILE))
        tried.append(table := search_with_beam(start, chance.sample(pile, len(pile)), _scale_beam_width(width, pile)))
        if table.score >= goal and len(table.moves) == len(pile) and not thorough:
            break
    return max(tried, key=lambda table: (len(table.moves) == len(pile), table.score))


def search_with_beam(start: Tile, pile: Sequence[Tile], width: int, style: Weights = BALANCED) -> Table:
    tables = [Table.begin(start)]
    for index, tile in enumerate(pile):
        weights = choose_informed_weights(style, pile[index + 1 :])
        options = [
            (*option, table)
            for table in tables
            for option in heapq.nlargest(
                _CHILDREN if index else width,
                appraise(table, table.list_places(tile), weights),
                key=itemgetter(0),
            )
        ]
        kept: dict[object, Table] = {}
        for _, stamp, position, table in sorted(options, key=itemgetter(0), reverse=True):
            child = table.lay(stamp, position)
            # Lines of play that differ only in their dry parts continue much alike, so only the best is kept.
            kept.setdefault((child.wet_down, child.put_out), child)
            if len(kept) == width:
                break
        # A tile with no legal place is set aside.
        tables = list(kept.values()) or tables
    return max(tables, key=lambda table: table.score)


def _play_tile_by_tile(start: Tile, pile: Sequence[Tile], noticed: Callable[[_Places], _Places]) -> Table:
    table = Table.begin(start)
    for index, tile in enumerate(pile):
        if places := noticed(table.list_places(tile)):
            options = appraise(table, places, choose_blind_weights(len(pile) - index - 1))
            table = table.lay(*max(options, key=itemgetter(0))[1:])
    return table


def _scale_beam_width(width: int, pile: Sequence[Tile]) -> int:
    work = sum(tile.rows * tile.columns for tile in pile)
    return max(1, round(width * min(1, _USUAL_WORK / max(1, work)) ** 2))
