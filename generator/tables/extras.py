"""What people keep in and beside a table that is no card: totals, and notes in the margin."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from generator.core.cells import parse_number
from generator.core.problems import BadValueError
from generator.folder.values import make_slug
from generator.tables import contents
from generator.tables.header import Header

_TOTAL_WORDS = {
    "summe", "gesamt", "gesamtsumme", "gesamtzahl", "gesamtanzahl", "gesamtergebnis", "insgesamt", "zusammen",
    "zwischensumme", "ergebnis", "total", "totals", "sum", "subtotal",
}  # fmt: skip
# What a workbook's formula without a stored result reads as.
_UNCOMPUTED = "="


def find_margin_columns(header: Header, rows: Sequence[list[str]]) -> set[int]:
    """Find the positions of the columns that hold notes beside the table.

    They are set off by an empty column, or have no heading, and most of their cells are empty.
    """
    filled = [0] * max(len(header.columns), *map(len, rows), 0)
    for cells in rows:
        for at, cell in enumerate(cells):
            filled[at] += bool(cell)
    columns = header.columns + [""] * (len(filled) - len(header.columns))
    first = next(at for at, column in enumerate(columns) if column) if any(columns) else 0
    gap = next((at for at in range(first, len(columns)) if not columns[at] and not filled[at]), len(columns))
    # A hidden column is read as an empty one, and sets nothing off.
    if any(note.message.code == "workbook.note.hidden_columns" for note in header.reading.notes):
        gap = max(gap, max(at for at, column in enumerate(["-", *columns]) if column))
    # In a CSV file, a cell past the header's last is the rest of a text that holds the separator.
    grid_width = len(header.columns) if header.reading.separator else len(columns)

    def is_margin(at: int) -> bool:
        is_sparse = 2 * filled[at] <= len(rows)
        if columns[at]:
            return (
                at > gap
                and columns[at] not in header.known
                and (_is_total_word(columns[at]) or 4 * filled[at] < len(rows))
            )
        return at > gap or (at < grid_width and is_sparse)

    return {at for at in range(len(columns)) if is_margin(at)}


def find_totals(rows: Sequence[list[str]]) -> set[int]:
    """Find the rows that add up the others. Beside their numbers they hold a word such as "Summe", or nothing."""
    totals: set[int] = set()
    # Most tables have two words in every row, and reading all their numbers is slow.
    if all(len(list(itertools.islice(_find_words(cells), 2))) == 2 for cells in rows):
        return totals
    sums: dict[int, float] = {}
    all_have_words = False
    for index, cells in enumerate(rows):
        words = list(_find_words(cells))
        numbers, is_last = _read_numbers(cells), index == len(rows) - 1
        if words:
            is_labelled = len(words) == 1 and sum(map(bool, cells)) > 1 and _is_total_word(words[0])
            is_total = is_labelled and index > 0 and (is_last or _adds_up(numbers, sums))
        else:
            is_formula = any(cells[at] == _UNCOMPUTED for at in sums if at < len(cells))
            is_total = is_last and all_have_words and (is_formula or _adds_up(numbers, sums))
        if is_total:
            totals.add(index)
            sums = {}
        else:
            sums |= {at: sums.get(at, 0) + number for at, number in numbers.items()}
            all_have_words = bool(words) and (all_have_words or not index)
    return totals


def _find_words(cells: list[str]) -> Iterator[str]:
    return (cell for cell in cells if cell and cell != _UNCOMPUTED and not contents.is_number(cell))


def _adds_up(numbers: dict[int, float], sums: dict[int, float]) -> bool:
    return bool(numbers) and all(math.isclose(number, sums.get(at, math.nan)) for at, number in numbers.items())


def _is_total_word(text: str) -> bool:
    words = make_slug(text[:60]).split("-")
    return len(words) <= 3 and not _TOTAL_WORDS.isdisjoint(words)


def _read_numbers(cells: list[str]) -> dict[int, float]:
    numbers = {}
    for at, cell in enumerate(cells):
        if cell[:1].isdigit():
            with suppress(BadValueError):
                numbers[at] = parse_number(cell)
    return numbers
