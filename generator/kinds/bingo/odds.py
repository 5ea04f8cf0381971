"""Plays games with the printed sheets, to tell when the first bingo comes and how often several come at once."""

import random
from functools import lru_cache
from typing import NamedTuple

from generator.kinds.bingo.sheets import Sheet, list_lines

# With so many, the share of ties has a standard error of at most 0.8 percentage points.
GAMES = 4000


class Odds(NamedTuple):
    # The numbers of calls by which a tenth, half, and nine tenths of the games have their first bingo.
    early: int
    median: int
    late: int
    mean: float
    # The share of games in which the first bingo is on several sheets at once.
    ties: float


@lru_cache(maxsize=16)
def estimate_odds(sheets: tuple[Sheet, ...], entries: int, grid: int) -> Odds:
    """Plays all games at once: each is one bit of an integer, so that a few ANDs check a line in all of them."""
    draw = random.Random(1).random
    lines = [[[sheet[cell] for cell in line] for line in list_lines(grid)] for sheet in sheets]
    piles = {game: list(range(entries)) for game in range(GAMES)}
    called = [0] * entries
    # The number of calls of each game, in rising order.
    lengths: list[int] = []
    running, ties = (1 << GAMES) - 1, 0
    for calls in range(1, entries + 1):
        for game, pile in piles.items():
            called[pile.pop(int(draw() * len(pile)))] |= 1 << game
        once = twice = 0
        for own in lines:
            won = _find_wins(own, called, running)
            once, twice = once | won, twice | (once & won)
        lengths += [calls] * once.bit_count()
        ties += twice.bit_count()
        if not (running := running & ~once):
            break
        bits = f"{running:0{GAMES}b}"[::-1]
        piles = {game: pile for game, pile in piles.items() if bits[game] == "1"}
    early, median, late = (lengths[GAMES * tenths // 10 - 1] for tenths in (1, 5, 9))
    return Odds(early, median, late, sum(lengths) / GAMES, ties / GAMES)


def _find_wins(lines: list[list[int]], called: list[int], running: int) -> int:
    """Returns the running games in which one of a sheet's lines is complete."""
    won = 0
    for line in lines:
        complete = running
        for entry in line:
            complete &= called[entry]
        won |= complete
    return won
