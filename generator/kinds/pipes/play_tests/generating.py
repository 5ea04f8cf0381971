"""Generates a set of tiles.

Each tile rearranges the cells of one from a tuned set at random, so the new set plays much like that one.
"""

import heapq
import random
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter

from generator.kinds.pipes.play_tests.simulation import shuffle_pile
from generator.kinds.pipes.rules import players
from generator.kinds.pipes.rules.checking import is_witness
from generator.kinds.pipes.rules.reading import TileSet
from generator.kinds.pipes.rules.table import Table
from generator.kinds.pipes.rules.tiles import OPPOSITE, STEPS, Kind, Tile, TileCell, sort_sides
from generator.kinds.pipes.rules.validator import find_tile_faults

# A set is good when careful play typically ends one rank below the top, judged on this many shuffles.
_TRIAL_SHUFFLES = 21
_FIRST_DRAFTS, _REVISIONS, _TILES_A_REVISION = 6, 50, 2
_DRAWS_FOR_A_TILE = 5000
_CHANCE_OF_A_JOINT = 0.75


@dataclass(frozen=True)
class FreshSet:
    tiles: list[Tile]
    witness: Table


def generate(model: TileSet, seed: int) -> FreshSet | None:
    """Takes the best of a few drafts, and redraws a few tiles at a time for as long as that helps."""
    chance = random.Random(seed)
    models, settings = [model.start, *model.pile], model.settings

    def try_set(tiles: list[Tile]) -> tuple[float, list[Tile]]:
        piles = (shuffle_pile(tiles[1:], seed, number)[0] for number in range(_TRIAL_SHUFFLES))
        return statistics.fmean(players.play_carefully(tiles[0], pile).score for pile in piles), tiles

    drafts = [try_set(_redraw_tiles(models, models, range(len(models)), chance)) for _ in range(_FIRST_DRAFTS)]
    for _ in range(_REVISIONS):
        score, best = max(drafts, key=itemgetter(0))
        # The best of many trials scores higher than it will in play, so one more point is required.
        if score >= settings.rank[-2].points + 1:
            break
        drafts.append(
            try_set(_redraw_tiles(best, models, chance.sample(range(len(models)), _TILES_A_REVISION), chance))
        )
    for _, (start, *pile) in heapq.nlargest(_FIRST_DRAFTS, drafts, key=itemgetter(0)):
        table = players.solve_in_any_order(start, pile, settings.top_points)
        if is_witness(table, model):
            return FreshSet([start, *pile], table)
    return None


def format_tiles_toml(tiles: list[Tile], model_text: str) -> str:
    """Returns the text of tiles.toml, starting with the legend from the top of the model's file."""
    legend = model_text[: model_text.index("\n[[tile]]")]
    return legend + "".join(f'\n[[tile]]\nid = "{tile.id}"\ncells = """\n{tile.text()}\n"""\n' for tile in tiles)


def _redraw_tiles(tiles: list[Tile], models: list[Tile], indices: Iterable[int], chance: random.Random) -> list[Tile]:
    tiles = list(tiles)
    for index in indices:
        taken = {tile.rotate(turn).grid for tile in tiles for turn in range(4)}
        draws = (_draw_random_tile(models[index], chance) for _ in range(_DRAWS_FOR_A_TILE))
        tiles[index] = next((tile for tile in draws if tile and tile.grid not in taken), tiles[index])
    return tiles


def _draw_random_tile(model: Tile, chance: random.Random) -> Tile | None:
    """Shuffles the model's cells and joins them at random, with as many pipe ends at the edge.

    Returns None if the result is not a valid tile.
    """
    spots = [(x, y) for x, y, _ in model.cells()]
    kinds: dict[tuple[int, int], Kind] = dict(
        zip(chance.sample(spots, len(spots)), (cell.kind for _, _, cell in model.cells()), strict=True)
    )
    sides = {spot: "" for spot in spots if kinds[spot] in ("pipe", "bridge", "crew", "pond")}
    outer = []
    for x, y in sides:
        for side, (right, down) in STEPS.items():
            if model.beside(x, y, side) is None:
                outer.append(((x, y), side))
            elif side in "ES" and (x + right, y + down) in sides and chance.random() < _CHANCE_OF_A_JOINT:
                sides[x, y] += side
                sides[x + right, y + down] += OPPOSITE[side]
    openings = sum(model.beside(x, y, side) is None for x, y, cell in model.cells() for side in cell.sides)
    if openings > len(outer):
        return None
    for spot, side in chance.sample(outer, openings):
        sides[spot] += side
    least = {"pipe": 2, "bridge": 4, "crew": 1, "pond": 3}
    if any(len(opened) < least[kinds[spot]] for spot, opened in sides.items()):
        return None
    cells = {spot: TileCell(kind, sort_sides(sides.get(spot, ""))) for spot, kind in kinds.items()}
    tile = Tile(model.id, tuple(tuple(cells[x, y] for x in range(model.columns)) for y in range(model.rows)))
    return None if any(find_tile_faults(tile, is_start=bool(model.count("pond")))) else tile
