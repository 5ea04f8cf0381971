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
    return Headings(row, len(words), next((at for at, word in enumerate(words, 1) if word in _PICTURE_HEADINGS), 0))


def place_pictures(sheet: Sheet, merged: Mapping[tuple[int, int], Merge]) -> None:
    """A picture keeps its column if that has a heading and no texts. Any other goes to the column for pictures."""
    headings = find_headings(sheet)
    cards = {row for row in sheet.cells if row > headings.row and sheet.list_filled_columns(row)}
    with_text = {at for row in cards for at in sheet.list_filled_columns(row) if not _is_link(sheet.get(row, at))}
    # By row and column. The column 0 stands for one that must be added.
    placed: dict[tuple[int, int], str] = {}
    noted: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    # Those in cells come first, and then those in front, which cover the others.
    for picture in sorted(sheet.pictures, key=lambda picture: picture.is_in_cell)[::-1]:
        merge = merged.get(picture[:2], Merge(picture.row, picture.column, 1, 1))
        covered = range(merge.row, min(merge.row + merge.height, sheet.height + 1))
        rows = [row for row in covered if row in cards] if merge.height > 1 else []
        if sheet.columns.is_hidden(merge.column) or (not rows and sheet.rows.is_hidden(picture.row)):
            noted["hidden"] += [] if sheet.rows.is_hidden(picture.row) else [picture[:2]]
            continue
        is_own = is_filled(sheet.get(headings.row, merge.column)) and (
            picture.is_in_cell or merge.column not in with_text or merge.column == headings.for_pictures
        )
        cells = [(row, merge.column if is_own else headings.for_pictures) for row in rows or [merge.row]]
        if cells[0][0] <= headings.row or not (is_own or cells[0][0] in cards):
            fault = "no_row"
        elif any(placed.get(at, picture.name) != picture.name or (at[1] and is_filled(sheet.get(*at))) for at in cells):
            fault = "surplus"
        else:
            fault = _judge_picture(picture)
            placed |= dict.fromkeys(cells if picture.name else (), picture.name)
        noted[fault].append(picture[:2])
    _write_names(sheet, headings, placed)
    for fault in filter(None, noted):
        sheet.note(f"workbook.pictures.{fault}", [name_cell(*at) for at in sorted(set(noted[fault]))])


def _judge_picture(picture: Picture) -> str:
    return "format" if not picture.name else "altered" if picture.is_altered else ""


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
        for row, name in {headings.row: _ADDED_HEADING, **added}.items():
            sheet.put(row, headings.last + 1, name)
