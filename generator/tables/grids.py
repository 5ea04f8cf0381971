"""The raw cells of a CSV, XLSX or ODS file, before anything is known about its header."""

import csv
import datetime
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, make_error, suggest_name
from generator.folder.files import File
from generator.tables import workbooks

# A row's line and its cells. Only an XLS file gives numbers, since it does not tell how they were shown.
RawRow = tuple[int, list[object]]
SPREADSHEETS = (".xlsx", ".xlsm", ".ods", ".xls")
# Splitting at a sign that no text holds reads a table of one column.
NO_SEPARATOR = "\x1f"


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
    text = file.read_text()
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        return [Reading(_split_csv(file, "\n" + text[declared.end() :], declared[1]), separator=declared[1])]
    return [Reading(_split_csv(file, text, sign), separator=sign) for sign in (NO_SEPARATOR, ";", ",", "\t")]


def _split_csv(file: File, text: str, separator: str) -> Iterator[RawRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=separator != " ")
    line = 1
    try:
        for cells in reader:
            yield line, list(cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            message = Message("cell.unclosed_or_long", limit=limits.CELL_CHARACTERS)
        else:
            message = Message("cell.unclosed_quote")
        raise make_error(file.place(line), message) from error


def _read_sheets(file: File) -> list[Reading]:
    grids = workbooks.read_sheets(file)
    names = [name for name in grids if name.strip().casefold() == file.sheet.strip().casefold() or not file.sheet]
    if file.sheet and not names:
        raise BadValueError(Message("workbook.no_sheet", name=file.sheet, hint=suggest_name(file.sheet, grids)))
    return [Reading(enumerate(grids[name], 1), sheet=name) for name in names]


def convert_cell_to_text(cell: object) -> tuple[str, bool]:
    """Return the cell's text, and whether an old XLS file may have shown it differently (as 50 %, or 3. Mai)."""
    match cell:
        case str():
            return cell, False
        case workbooks.BadCell():
            return cell.text, False
        case bool():
            return str(cell).upper(), True
        case int() | float():
            return f"{cell:.15g}", cell != int(cell)
        case datetime.date() | datetime.time():
            return cell.isoformat(), True
    return str(cell), True
