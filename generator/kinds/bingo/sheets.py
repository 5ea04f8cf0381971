"""Fills the sheets, so that no two share a winning line. Entries are numbers here, and a line is their bit mask."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

GRIDS = (3, 4, 5)
# A sheet's entries, row by row.
Sheet = tuple[int, ...]
# How many entries the search may try in all cells of one sheet, and how many before it starts afresh.
_MOST_TRIES, _TRIES_IN_A_RUN = 60_000, 1_500
# Once lines must repeat, a sheet is the best of this many random ones.
_CANDIDATES = 20


class Deal(NamedTuple):
    sheets: tuple[Sheet, ...]
    # How many sheets, from the first on, share no line.
    distinct: int


def choose_grid(entries: int) -> int:
    """Returns the largest grid that leaves a fifth of the list off each sheet, so that sheets differ at a glance."""
    return max((grid for grid in GRIDS if grid * grid <= 0.8 * entries), default=GRIDS[0])


@cache
def list_lines(grid: int) -> tuple[tuple[int, ...], ...]:
    """Returns the cells of each row, column and diagonal."""
    cells = tuple(range(grid * grid))
    rows = (cells[at * grid : (at + 1) * grid] for at in range(grid))
    return *rows, *(cells[at::grid] for at in range(grid)), cells[:: grid + 1], cells[grid - 1 : -1 : grid - 1]


def count_possible_sheets(entries: int, grid: int) -> int:
    """Returns a number of sheets beyond which lines must repeat, since the list has no more."""
    return math.comb(entries, grid) // len(list_lines(grid))


@lru_cache(maxsize=16)
def deal_sheets(entries: int, grid: int, count: int) -> Deal:
    """Each sheet depends only on those before it, so that more players leave the earlier sheets as they were."""
    chance = random.Random(f"bingo {entries} {grid}")
    sheets: dict[frozenset[int], Sheet] = {}
    used: Counter[int] = Counter()
    distinct = 0
    while len(sheets) < count:
        sheet = _search_sheet(entries, grid, used, chance) if distinct == len(sheets) else None
        distinct += bool(sheet)
        if not sheet:
            drawn = (tuple(chance.sample(range(entries), grid * grid)) for _ in range(_CANDIDATES))
            sheet = min(drawn, key=lambda own: sum(used[line] for line in _encode_lines(own, grid)))
        # A turned or mirrored sheet has the same lines, and would always win together with its twin.
        if (lines := frozenset(_encode_lines(sheet, grid))) not in sheets:
            sheets[lines] = sheet
            used.update(lines)
    return Deal(tuple(sheets.values()), distinct)


def _encode_lines(sheet: Sheet, grid: int) -> Iterator[int]:
    return (sum(1 << sheet[cell] for cell in line) for line in list_lines(grid))


def _search_sheet(entries: int, grid: int, used: Counter[int], chance: random.Random) -> Sheet | None:
    """Searches, with bounded work, for a sheet whose lines are all unused."""
    ending_at = [[line[:-1] for line in list_lines(grid) if line[-1] == cell] for cell in range(grid * grid)]

    def extend(sheet: Sheet, tries: Iterator[int]) -> Sheet | None:
        if len(sheet) == grid * grid:
            return sheet
        begun = [sum(1 << sheet[cell] for cell in line) for line in ending_at[len(sheet)]]
        for entry, _ in zip((own for own in order if own not in sheet), tries, strict=False):
            if all(line | 1 << entry not in used for line in begun) and (found := extend((*sheet, entry), tries)):
                return found
        return None

    for _ in range(_MOST_TRIES // _TRIES_IN_A_RUN):
        order = chance.sample(range(entries), min(entries, 2 * grid * grid))
        if found := extend((), itertools.repeat(0, _TRIES_IN_A_RUN)):
            return found
    return None
