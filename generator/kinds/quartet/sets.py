"""Sorts the entries of a list into sets of four."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.core.messages import Message
from generator.core.problems import Findings
from generator.game.list_cells import (
    holds_pictures,
    list_cells,
)
from generator.game.list_kind import Entry
from generator.tables import contents
from generator.tables.reading import Row

SIZE = 4
_LEAST_SETS = 2
_HEADINGS = ("group", "gruppe", "quartett", "quartet", "set", "satz", "familie", "family", "serie", "series")
# These name the sets only if their groups are small. A list that was made for another game may have a few large ones.
_LOOSE_HEADINGS = ("kategorie", "category", "thema", "topic")


class CardSet(NamedTuple):
    # This is "" in a list without groups.
    name: str
    entries: Sequence[Entry]
    # A group of eight or more gives several sets, which are counted from 1.
    part: int = 0


def find_group_column(rows: Sequence[Row], free: Sequence[str]) -> str:
    """A column of a usual heading, or else one whose words mostly come four times each."""
    loose = (own for own in _LOOSE_HEADINGS if own in free and not _has_large_groups(list_cells(rows, own)))
    named = (column for column in (*_HEADINGS, *loose) if column in free)
    words = (
        column
        for column in free
        if not holds_pictures(rows, column) and not contents.holds_mostly(list_cells(rows, column), _is_figure)
    )
    return next(named, "") or next((column for column in words if _comes_in_fours(list_cells(rows, column))), "")


def form_sets(entries: Sequence[Entry], column: str, findings: Findings) -> list[CardSet]:
    """An incomplete set is an error, and is returned all the same, so that the studio can show its cards."""
    if column:
        sets = _form_groups(entries, column, findings)
    else:
        sets = [CardSet("", entries[start : start + SIZE]) for start in range(0, len(entries), SIZE)]
    if len(entries) < _LEAST_SETS * SIZE:
        findings.error(entries[-1].row.place, ask_for_more(len(entries)))
    elif not column and (spare := len(entries) % SIZE):
        message = Message("quartet.not_in_fours", total=len(entries), needed=SIZE - spare, number=spare)
        findings.error(entries[-spare].row.place, message)
    return sets


def ask_for_more(entries: int) -> Message:
    return Message("quartet.too_few", count=_LEAST_SETS * SIZE - entries, least=_LEAST_SETS * SIZE)


def _form_groups(entries: Sequence[Entry], column: str, findings: Findings) -> list[CardSet]:
    cells = list_cells((entry.row for entry in entries), column)
    # A spreadsheet often names a group only beside its first row.
    if all(bool(cell) == (index % SIZE == 0) for index, cell in enumerate(cells)):
        cells = [cells[index - index % SIZE] for index in range(len(cells))]
    groups: dict[str, tuple[str, list[Entry]]] = {}
    for entry, cell in zip(entries, cells, strict=True):
        groups.setdefault(contents.make_key(cell), (cell, []))[1].append(entry)
    sets = []
    for name, members in groups.values():
        values = {"name": name, "names": [entry.name for entry in members], "total": len(members)}
        if not name:
            # A card without a name has an error of its own.
            for entry in (entry for entry in members if entry.name):
                findings.error(entry.row.at(column), Message("quartet.no_group", name=entry.name))
        elif len(members) < SIZE:
            findings.error(members[-1].row.at(column), Message("quartet.short", count=SIZE - len(members), **values))
        elif spare := len(members) % SIZE:
            message = Message("quartet.long", needed=SIZE - spare, number=spare, **values)
            findings.error(members[-spare].row.at(column), message)
        sets += [
            CardSet(name, members[start : start + SIZE], (start // SIZE + 1) * (len(members) > SIZE))
            for start in range(0, len(members), SIZE)
        ]
    return sets


def _is_figure(cell: str) -> bool:
    return cell[0].isdigit()


def _comes_in_fours(cells: list[str]) -> bool:
    sizes = Counter(contents.make_key(cell) for cell in cells if cell)
    return len(sizes) > 1 and 2 * sum(size for size in sizes.values() if size == SIZE) > len(cells)


def _has_large_groups(cells: list[str]) -> bool:
    """Whether the groups are too large to be sets with a card to spare, and cannot be divided into sets either."""
    sizes = Counter(contents.make_key(cell) for cell in cells if cell).values()
    return sum(sizes) > (SIZE + 1) * len(sizes) and any(size % SIZE for size in sizes)
