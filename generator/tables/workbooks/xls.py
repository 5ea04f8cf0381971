"""Reads the sheets of an old XLS file, of which calamine gives only the stored values and the merged cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from generator.host import packs
from generator.tables.workbooks.sheets import Merge, Sheet


class XlsBook:
    def __init__(self, data: bytes) -> None:
        packs.require_pack("workbooks")
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        with _report_damage():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.is_visible = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in self._book.sheets_metadata
        }

    def fill(self, sheet: Sheet) -> None:
        with _report_damage():
            found = self._book.get_sheet_by_name(sheet.name)
        for row, cells in enumerate(found.to_python(skip_empty_area=False), 1):
            for column, cell in enumerate(cells, 1):
                if cell != "":
                    sheet.put(row, column, cell)
        for (top, left), (bottom, right) in found.merged_cell_ranges or ():
            sheet.merges.append(Merge(top + 1, left + 1, bottom - top + 1, right - left + 1))


@contextmanager
def _report_damage() -> Iterator[None]:
    """Raise calamine's errors as the ValueError that a damaged file of any format gives."""
    from python_calamine import CalamineError

    try:
        yield
    except CalamineError as error:
        raise ValueError(error) from error
