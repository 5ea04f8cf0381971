"""The raw cells of a CSV, XLSX or ODS file, before anything is known about its header."""

import csv
import datetime
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, make_error
from generator.folder.files import File
from generator.tables.workbooks import BadCell

# A row's line and its cells. Only an XLS file gives numbers, since it does not tell how they were shown.
RawRow = tuple[int, list[object]]
SPREADSHEETS = (".xlsx", ".xlsm", ".ods", ".xls")
# Splitting at a sign that no text holds reads a table of one column.
NO_SEPARATOR = "\x1f"
_LINES_KEPT_WHOLE = 1000


@dataclass(frozen=True)
class Reading:
    """One way to read a file: a sheet of a workbook, or text split at one separator."""

    rows: Iterator[RawRow]
    sheet: str = ""
    separator: str = ""
    # What was left out, such as hidden rows. It is reported if this reading is chosen.
    notes: tuple[Finding, ...] = ()


def list_readings(file: File) -> list[Reading]:
    if file.path.suffix.lower() in SPREADSHEETS:
        return _read_sheets(file)
    if file.sheet:
        raise BadValueError(Message("workbook.not_one", name=file.name))
    text = _drop_empty_end(file.read_text())
    if text.count("\n") > limits.TABLE_LINES or max(map(text.count, ";,\t")) > limits.GRID_CELLS:
        raise make_error(file.place(), Message("table.too_large", lines=limits.TABLE_LINES, cells=limits.GRID_CELLS))
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        return [Reading(_split_csv(file, "\n" + text[declared.end() :], declared[1]), separator=declared[1])]
    signs = (NO_SEPARATOR, *(sign for sign in ";,\t" if sign in text))
    return [Reading(_split_csv(file, text, sign), separator=sign) for sign in signs]


def _drop_empty_end(text: str) -> str:
    """Drop most of a long run of empty lines at the end, since a spreadsheet may export a million of them."""
    # As much as a cell can hold is kept, in case that the last cell's closing quote is among these signs.
    cut = text.find("\n", len(text.rstrip(' \t\n\xa0;,"')) + limits.CELL_CHARACTERS)
    return text if cut < 0 else text[: cut + 1]


def _split_csv(file: File, text: str, separator: str) -> Iterator[RawRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=separator != " ")
    line = 1
    try:
        for cells in reader:
            # Far down, a line of bare separators is not worth the time that it takes to look at each cell.
            yield line, list(cells) if line < _LINES_KEPT_WHOLE or "".join(cells).strip() else []
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            message = Message("cell.unclosed_or_long", limit=limits.CELL_CHARACTERS)
        else:
            message = Message("cell.unclosed_quote")
        raise make_error(file.place(line), message) from error


def _read_sheets(file: File) -> list[Reading]:
    # Imported late, since most tables are CSV files.
    from generator.tables.workbooks.opening import read_sheets

    return [Reading(sheet.list_rows(), sheet=sheet.name, notes=tuple(sheet.notes)) for sheet in read_sheets(file)]


def convert_cell_to_text(cell: object) -> tuple[str, bool]:
    """Return the cell's text, and whether an old XLS file may have shown it differently (as 50 %, or 3. Mai)."""
    match cell:
        case str():
            return cell, False
        case BadCell():
            return cell.text, False
        case bool():
            return str(cell).upper(), True
        case int() | float():
            return f"{cell:.15g}", cell != int(cell)
        case datetime.date() | datetime.time():
            return cell.isoformat(), True
    return str(cell), True
