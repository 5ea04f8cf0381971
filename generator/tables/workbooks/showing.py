"""Makes a sheet's cells say what a person sees: merged cells fill their rows, and what is hidden is left out."""

import itertools

from generator.core import limits
from generator.core.cells import get_original
from generator.core.messages import Message, Text
from generator.core.problems import BadValueError
from generator.tables.workbooks.axes import name_cell, name_column, name_ranges
from generator.tables.workbooks.pictures import find_headings, place_pictures
from generator.tables.workbooks.sheets import Merge, Sheet, is_filled


def arrange_as_shown(sheet: Sheet) -> None:
    merged = _map_merged_cells(sheet)
    for (row, column), merge in merged.items():
        # A cell that is covered by a merged one may still hold its old text.
        if (row, column) != merge[:2] and is_filled(sheet.get(row, column)):
            sheet.put(row, column, "")
    hidden = [column for column in range(1, sheet.width + 1) if sheet.columns.is_hidden(column)]
    hidden_cells = {column: _take_column(sheet, column) for column in hidden}
    _fill_merged_cells(sheet, merged)
    _leave_out_hidden_rows(sheet)
    if any(hidden_cells.values()):
        header = find_headings(sheet).row
        names = [_name_hidden_column(column, cells.get(header)) for column, cells in hidden_cells.items() if cells]
        sheet.note("hidden_columns", names)
    sheet.note("struck", [name_cell(*at) for at in sorted(set(sheet.struck)) if is_filled(sheet.get(*at))])
    if sheet.pictures:
        place_pictures(sheet, merged)


def _map_merged_cells(sheet: Sheet) -> dict[tuple[int, int], Merge]:
    """Give each cell within the filled part of the sheet the merge that it belongs to."""
    height = max([sheet.height, *(picture.row for picture in sheet.pictures)])
    width = max([sheet.width, *(picture.column for picture in sheet.pictures)])
    merged: dict[tuple[int, int], Merge] = {}
    count = 0
    for merge in sheet.merges:
        rows = range(merge.row, min(merge.row + merge.height, height + 1))
        columns = range(merge.column, min(merge.column + merge.width, width + 1))
        if (count := count + len(rows) * len(columns)) > limits.MERGED_CELLS:
            raise BadValueError(Message("workbook.too_large"))
        merged |= dict.fromkeys(itertools.product(rows, columns) if rows and columns else (), merge)
    return merged


def _take_column(sheet: Sheet, column: int) -> dict[int, object]:
    taken = {row: cell for row in sheet.cells if is_filled(cell := sheet.get(row, column))}
    for row in taken:
        sheet.put(row, column, "")
    return taken


def _fill_merged_cells(sheet: Sheet, merged: dict[tuple[int, int], Merge]) -> None:
    """Fill only downwards, since a title that is merged across the top is no row of headings.

    A row with nothing of its own stays empty: it only makes the row above it taller, and would print that card twice.
    """
    if merged:
        rows = {row for row in sheet.cells if sheet.list_filled_columns(row)}
        rows |= {picture.row for picture in sheet.pictures if picture[:2] not in merged}
        for (row, column), merge in merged.items():
            if column == merge.column and row in rows and is_filled(cell := sheet.get(merge.row, column)):
                sheet.put(row, column, cell)


def _leave_out_hidden_rows(sheet: Sheet) -> None:
    hidden = [row for row in sheet.cells if sheet.rows.is_hidden(row)]
    filled = {row for row in hidden if sheet.list_filled_columns(row)}
    filled |= {picture.row for picture in sheet.pictures if sheet.rows.is_hidden(picture.row)}
    sheet.note("hidden_rows", name_ranges(filled), len(filled))
    for row in hidden:
        del sheet.cells[row]


def _name_hidden_column(column: int, heading: object) -> Text:
    if not isinstance(heading, str):
        return name_column(column)
    return Message("workbook.column", letter=name_column(column), heading=get_original(heading))
