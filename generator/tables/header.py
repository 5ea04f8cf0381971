"""Finds a table in a file: its sheet or separator, and the row with its headings."""

import itertools
import re
import statistics
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from generator.core.cells import get_original
from generator.core.messages import Message
from generator.core.problems import GameError, make_error
from generator.folder.files import File
from generator.folder.values import make_slug
from generator.tables import contents
from generator.tables.grids import NO_SEPARATOR, RawRow, Reading, convert_cell_to_text, list_readings
from generator.tables.headings import (
    GERMAN_NAMES,
    find_role,
    find_role_by_ending,
    is_language,
    make_column_names,
    name_by_position,
)

# Any table with pictures may have these columns.
PICTURE_COLUMNS = ("image_focus", "image_zoom", "credit")
# The header is looked for in this many rows, since a title and notes may stand above it.
_HEADER_WITHIN_ROWS = 20
_LONGEST_HEADING = 40
# A chat puts such a line before and after a table.
CODE_FENCE = re.compile(r"```(csv|tsv|te?xt|plain(text)?|markdown|md)?", re.IGNORECASE)


@dataclass(frozen=True)
class Expected:
    """The columns that a table's reader asks for."""

    required: Collection[str] = ()
    optional: Collection[str] = ()
    # Whether it is someone's own list of cards, which may have any headings, or none.
    is_list: bool = False

    @property
    def names(self) -> set[str]:
        return {*self.required, *self.optional}


@dataclass(frozen=True)
class Header:
    reading: Reading
    # This is 0 if the table has no headings.
    line: int
    columns: list[str]
    # As the file has them.
    headings: list[str]
    below: Iterator[RawRow]
    # The first few filled rows under it.
    sample: list[list[str]]
    # Its columns that are expected, or that have a role in a list.
    known: set[str]
    # The filled rows over the table, such as a title, each with its line.
    above: list[tuple[int, list[str]]]

    @property
    def is_even(self) -> bool:
        """Whether most rows split into as many cells as the header, as they do at the right separator."""
        return 2 * sum(len(cells) == len(self.columns) for cells in self.sample) >= len(self.sample)

    @property
    def is_doubtful(self) -> bool:
        """Whether nothing tells the header from a card: no heading is a usual one, and the rows are words like it."""
        has_word = self.known or any(find_role_by_ending(column) or is_language(column) for column in self.columns)
        is_unlike = any(_is_no_heading(cell) for cells in self.sample for cell in cells)
        return bool(self.line) and not has_word and not is_unlike and sum(map(bool, self.columns)) > 1

    def list_possible_cards_above(self) -> list[tuple[int, list[str]]]:
        """The rows over the table that may be cards. Over headings, a title and notes such as "Date: May" are none."""
        if not self.line or not self.is_even:
            return self.above
        least = max(2, sum(map(bool, self.columns)) // 2 + 1)
        return [(line, cells) for line, cells in self.above if sum(map(bool, cells)) >= least and cells[0][-1:] != ":"]


def is_blank(cells: list[object]) -> bool:
    filled = [text for cell in cells if (text := str(cell).strip())]
    return not filled or (len(filled) == 1 and bool(CODE_FENCE.fullmatch(filled[0])))


def find_header(file: File, expected: Expected) -> Header:
    headers = [header for reading in list_readings(file) if (header := _find_header_row(reading, expected, file))]
    if not headers:
        raise make_error(file.place(), Message("table.empty", names=sorted(expected.names - {"emblem"}) or ["Name"]))
    return _choose_sheet(headers, expected, file) if headers[0].reading.sheet else _choose_separator(headers, expected)


def _choose_sheet(headers: list[Header], expected: Expected, file: File) -> Header:
    """Refuses to choose between sheets that could each be meant, since the better match may be an old draft."""
    wanted = expected.names - {"id", "count"}

    def fits(header: Header) -> bool:
        if expected.required:
            return {*expected.required} <= header.known
        roles = {found[0] for column in header.known if (found := find_role(column))}
        return bool(wanted & (header.known | roles))

    filled = [header for header in headers if header.sample]
    rivals = list(filter(fits, filled)) or (filled if expected.is_list else [])
    if len(rivals) > 1:
        raise make_error(file.place(), Message("workbook.two_tables", names=[own.reading.sheet for own in rivals]))
    return rivals[0] if rivals else max(headers, key=lambda header: len(header.known))


def _choose_separator(headers: list[Header], expected: Expected) -> Header:
    unsplit = next((header for header in headers if header.reading.separator == NO_SEPARATOR), None)
    lines = [cell for cells in [unsplit.headings, *unsplit.sample] for cell in cells] if unsplit else []

    def rate(header: Header) -> tuple[int, bool, int, int]:
        # A space follows every comma of a sentence.
        is_prose = header.reading.separator == "," and bool(lines) and not re.search(r",\S", "\n".join(lines))
        is_plausible = not expected.is_list or bool(header.known) or (header.is_even and not is_prose)
        return len(header.known), is_plausible, sum(map(bool, header.columns)), len(header.columns)

    return max(headers, key=rate)


def _find_header_row(reading: Reading, expected: Expected, file: File) -> Header | None:
    top, rest = _read_top(reading)
    if not top:
        return None
    texts = [[get_original(convert_cell_to_text(cell)[0]).strip() for cell in cells] for _, cells in top]
    names = list(map(make_column_names, texts))
    if file.language.startswith("de"):
        names = [_translate_german_headings(row, expected.names) for row in names]
    known = [expected.names & {*row} | {name for name in row if expected.is_list and find_role(name)} for row in names]
    scores = [_count_roles(row) if expected.is_list else len(row) for row in known]
    index, is_card = scores.index(max(scores)), False
    if expected.is_list and scores[index] < 2:
        # Two words for one role, as in "Bild;picture", may well be a pair of words to learn.
        is_asked_for = len(known[index]) == 1 and known[index] <= expected.names
        index = _find_start_of_list(top, texts, index, is_asked_for=is_asked_for)
        is_card = not known[index] and _is_card(top[index:], texts[index], file.path.stem, reading.sheet)
    above = [(line, cells) for (line, _), cells in zip(top[:index], texts, strict=False)]
    if is_card:
        columns = _name_filled_columns(texts[index:])
        return Header(reading, 0, columns, columns, itertools.chain(top[index:], rest), texts[index:], set(), above)
    below = itertools.chain(top[index + 1 :], rest)
    return Header(reading, top[index][0], names[index], texts[index], below, texts[index + 1 :], known[index], above)


def _count_roles(columns: set[str]) -> int:
    return len({found[0] if (found := find_role(column)) else column for column in columns})


def _read_top(reading: Reading) -> tuple[list[RawRow], Iterator[RawRow]]:
    top: list[RawRow] = []
    try:
        for line, cells in reading.rows:
            if not is_blank(cells):
                top.append((line, cells))
            if len(top) == _HEADER_WITHIN_ROWS:
                break
    except GameError as error:
        # With the wrong separator good quotes look broken, so this counts only if the reading is chosen.
        return top, _raise_when_read(error)
    return top, reading.rows


def _find_start_of_list(top: list[RawRow], texts: list[list[str]], best: int, *, is_asked_for: bool) -> int:
    """One known word does not make a row the header: "Bild" may as well be a word to guess. So its shape decides."""
    widths = [sum(map(bool, cells)) for cells in texts]
    usual = statistics.median_high(widths)
    first_full = next(at for at, width in enumerate(widths) if 2 * width > usual)
    follows_title = 0 < best < 3 and top[best][0] > top[best - 1][0] + 1
    full_rows_above = sum(width >= usual for width in widths[:best])
    is_near_top = best < 3 if usual == 1 else full_rows_above < 2
    return best if follows_title or (is_asked_for and is_near_top) else first_full


def _is_card(rows: list[RawRow], cells: list[str], *list_names: str) -> bool:
    """Whether a first row without a usual heading is a card. A card too many is seen at once, and a lost one is not."""
    first, *others = filter(None, cells)
    if others:
        return any(map(_is_no_heading, (first, *others)))
    lines = [line for line, _ in rows]
    stands_apart = len(lines) > 2 and lines[1] > lines[0] + 1 and lines[2] == lines[1] + 1
    # "Vogel" heads the list in vogelliste.csv.
    names_list = len(first) > 3 and any(make_slug(name).startswith(make_slug(first) or "-") for name in list_names)
    return not (stands_apart or names_list or first.endswith(":") or first == name_by_position(1))


def _is_no_heading(cell: str) -> bool:
    is_sentence = len(cell) > _LONGEST_HEADING or (cell.count(" ") > 1 and cell.endswith(("?", ".", "!")))
    return is_sentence or contents.is_number(cell) or contents.is_picture(cell)


def _name_filled_columns(rows: list[list[str]]) -> list[str]:
    columns = itertools.zip_longest(*rows, fillvalue="")
    return [name_by_position(number) if any(cells) else "" for number, cells in enumerate(columns, 1)]


def _translate_german_headings(headings: list[str], expected: set[str]) -> list[str]:
    """Replace German headings by the English column names.

    A heading stays if the template uses the German word itself, or if the table has the English column too.
    """
    columns = list(headings)
    for at, heading in enumerate(headings):
        meant = GERMAN_NAMES.get(heading, "")
        if (meant in expected or meant in PICTURE_COLUMNS) and heading not in expected and meant not in columns:
            columns[at] = meant
    return columns


def _raise_when_read(error: GameError) -> Iterator[RawRow]:
    yield from ()
    raise error
