"""Puts the name of each picture that lies in or over a cell into a cell of its row."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from generator.core.cells import get_original
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.tables.workbooks.axes import name_cell
from generator.tables.workbooks.sheets import Merge, Picture, Sheet, is_filled

_ADDED_HEADING = "image"
_PICTURE_HEADINGS = {"image", "images", "picture", "pictures", "photo", "photos", "bild", "bilder", "foto", "fotos"}
_USUAL_HEADINGS = {"name", "title", "titel", "text", "word", "wort", "question", "frage", *_PICTURE_HEADINGS}
_ROWS_LOOKED_AT = 40


class Headings(NamedTuple):
    # This is 0 if the sheet starts with its first card.
    row: int
    # The last column of the table. Notes may stand to the right of it.
    last: int
    # The column whose heading says that it is for pictures, or 0.
    for_pictures: int = 0


def find_headings(sheet: Sheet) -> Headings:
    """Judge by the sheet's shape where its headings are, since it is not known here which columns a template wants.

    They are in the fullest of the first rows that fill all the columns which most rows fill. Among equals a row with a
    usual heading wins, and then one with no empty row under it, as a title has.
    """
    rows = ((row, columns) for row in sorted(sheet.cells) if (columns := sheet.list_filled_columns(row)))
    if not (filled := dict(itertools.islice(rows, _ROWS_LOOKED_AT))):
        return Headings(0, 0)
    counts = Counter(column for columns in filled.values() for column in columns)
    most = max(counts.values())
    usual = {column for column, count in counts.items() if count * 2 > most}
    first, *others = [row for row, columns in filled.items() if usual <= set(columns)] or list(filled)
    with_pictures = {picture.row for picture in sheet.pictures}

    def read_words(row: int) -> list[str]:
        last = next(column for column in itertools.count(max(usual)) if not is_filled(sheet.get(row, column + 1)))
        cells = (sheet.get(row, column) for column in range(1, last + 1))
        return [get_original(cell).strip(" :").lower() if isinstance(cell, str) else "?" for cell in cells]

    def rate(row: int) -> tuple[int, bool, bool]:
        words, below = read_words(row), row + 1
        is_followed = below in filled or below in with_pictures or sheet.rows.is_hidden(below)
        return sum(map(bool, words)), not _USUAL_HEADINGS.isdisjoint(words), is_followed

    row = max([first, *itertools.takewhile(lambda other: other not in with_pictures, others[:3])], key=rate)
    words = read_words(row)
    in_row = {picture.column for picture in sheet.pictures if picture.row == row}
    if _USUAL_HEADINGS.isdisjoint(words) and any(own.row > row and own.column in in_row for own in sheet.pictures):
        return Headings(0, len(words))
    return Headings(row, len(words), next((at for at, word in enumerate(words, 1) if word in _PICTURE_HEADINGS), 0))


def place_pictures(sheet: Sheet, merged: Mapping[tuple[int, int], Merge]) -> None:
    placer = _Placer(sheet)
    noted: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    # Those in cells come first, and then those in front, which cover the others.
    for picture in sorted(sheet.pictures, key=lambda picture: picture.is_in_cell)[::-1]:
        if remark := placer.place(picture, merged.get(picture[:2], Merge(picture.row, picture.column, 1, 1))):
            noted[remark].add(picture[:2])
    _write_names(sheet, placer.headings, placer.placed)
    for remark, cells in noted.items():
        sheet.note(f"picture_{remark}", [name_cell(*at) for at in sorted(cells)])


class _Placer:
    """A picture keeps its column if that has a heading and no texts. Any other goes to the column for pictures."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self.headings = sheet, find_headings(sheet)
        filled = {row: sheet.list_filled_columns(row) for row in sheet.cells if row > self.headings.row}
        self._cards = {row for row, columns in filled.items() if columns}
        self._text_columns = {at for row in filled for at in filled[row] if not _is_link(sheet.get(row, at))}
        self._text_columns.discard(self.headings.for_pictures)
        self._taken: dict[Merge, str] = {}
        # The pictures' names by row and column. The column 0 stands for one that must be added.
        self.placed: dict[tuple[int, int], str] = {}

    def place(self, picture: Picture, cell: Merge) -> str:
        """Give the picture to each card that its cell belongs to. Return what must be said about it, if anything."""
        sheet = self._sheet
        if cell in self._taken:
            return "" if self._taken[cell] == picture.name else "surplus"
        rows = [row for row in range(cell.row, min(cell.row + cell.height, sheet.height + 1)) if row in self._cards]
        if not rows and sheet.rows.is_hidden(picture.row):
            return ""
        if sheet.columns.is_hidden(cell.column):
            return "hidden"
        has_heading = is_filled(sheet.get(self.headings.row, cell.column))
        stays = has_heading and (picture.is_in_cell or cell.column not in self._text_columns)
        if not rows and self.headings.last and not (stays and cell.row > self.headings.row):
            return "no_row"
        if not picture.name:
            return "format"
        self._taken[cell] = picture.name
        column = cell.column if stays else self.headings.for_pictures
        targets = [(row, column) for row in rows or [cell.row]]
        if any(at in self.placed or (column and is_filled(sheet.get(*at))) for at in targets):
            return "surplus"
        self.placed |= dict.fromkeys(targets, picture.name)
        return "altered" if picture.is_altered else ""


def _is_link(cell: object) -> bool:
    return isinstance(cell, str) and cell.strip().lower().endswith(PICTURE_SUFFIXES)


def _write_names(sheet: Sheet, headings: Headings, placed: Mapping[tuple[int, int], str]) -> None:
    for (row, column), name in placed.items():
        if column:
            sheet.put(row, column, name)
    if added := {row: name for (row, column), name in placed.items() if not column}:
        # The column is inserted, so that notes beside the table keep their distance from it.
        sheet.extend_to(1, sheet.width + 1)
        for cells in sheet.cells.values():
            cells.insert(headings.last, "")
        for row, name in (added | ({headings.row: _ADDED_HEADING} if headings.row else {})).items():
            sheet.put(row, headings.last + 1, name)
