"""What can be done to several cards at once. Each function gives the deck's rows as they are afterwards."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from generator.core.cells import parse_number
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.editing.deck_form import DeckForm, PlannedRow
from generator.folder.values import make_slug


def keep_rows(form: DeckForm) -> list[PlannedRow]:
    return [PlannedRow(index) for index in range(len(form.rows))]


def delete_rows(form: DeckForm, chosen: Collection[int]) -> list[PlannedRow]:
    return [entry for entry in keep_rows(form) if entry.source not in chosen]


def copy_rows(form: DeckForm, chosen: Collection[int]) -> list[PlannedRow]:
    return [entry for entry in keep_rows(form) for _ in range(1 + (entry.source in chosen))]


def move_rows(form: DeckForm, chosen: Collection[int], position: int) -> list[PlannedRow]:
    """Puts them together, with the first at `position`."""
    others = delete_rows(form, chosen)
    return [*others[:position], *map(PlannedRow, sorted(chosen)), *others[position:]]


def sort_rows(form: DeckForm, column: str, *, is_descending: bool) -> list[PlannedRow]:
    """Empty cells come last, whatever the direction."""
    filled = [index for index, row in enumerate(form.rows) if row[column]]
    filled.sort(key=lambda index: _make_sort_key(form.rows[index][column]), reverse=is_descending)
    return [*map(PlannedRow, filled), *delete_rows(form, set(filled))]


def paste_rows(form: DeckForm, start: int, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> list[PlannedRow]:
    """Writes over the cards from `start` on, and adds cards for the rows that reach past the last."""
    if any(cell.strip() for cells in rows for cell in cells[len(columns) :]):
        raise BadValueError(Message("list.paste_too_wide", count=max(map(len, rows)), room=len(columns)))
    entries = keep_rows(form)
    for index, cells in enumerate(rows, start):
        values = dict(zip(columns, cells, strict=False))
        if index < len(form.rows):
            entries[index] = PlannedRow(index, values)
        elif any(map(str.strip, values.values())):
            entries.append(PlannedRow(None, values))
    return entries


def _make_sort_key(cell: str) -> tuple[int, float, list[tuple[str, int]]]:
    """Numbers come first. Among words, "Äpfel" is under A and "Zelt 2" is before "Zelt 10"."""
    with suppress(BadValueError):
        return 0, parse_number(cell), []
    return 1, 0, [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d{0,18})", make_slug(cell) or cell)]
