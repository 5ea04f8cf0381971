"""The raw cells of a CSV, XLSX or ODS file, before anything is known about its header."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from generator.machine import parts
from generator.messages import Message
from generator.problems import failure
from generator.project import limits
from generator.project.folder import File

# Cells as the file gives them. What is not text comes from a spreadsheet, which hides how it was shown.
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


def readings(file: File) -> list[Reading]:
    if file.path.suffix.lower() in SPREADSHEETS:
        return _sheets(file)
    text = file.read_text()
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        return [Reading(_split(file, "\n" + text[declared.end() :], declared[1]), separator=declared[1])]
    return [Reading(_split(file, text, sign), separator=sign) for sign in (NO_SEPARATOR, ";", ",", "\t")]


def _split(file: File, text: str, separator: str) -> Iterator[RawRow]:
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
        raise failure(file.place(line), message) from error


def _sheets(file: File) -> list[Reading]:
    parts.need("workbooks")
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    data = io.BytesIO(file.read_bytes())
    try:
        if zipfile.is_zipfile(data):
            _refuse_huge(file, archive := zipfile.ZipFile(data))
            data = _with_errors_as_text(archive)
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        message = Message("workbook.unreadable", reason=error)
        raise failure(file.place(), message) from error
    return [Reading(enumerate(map(list, grid), 1), sheet=name) for name, grid in grids.items()]


def _with_errors_as_text(archive: zipfile.ZipFile) -> io.BytesIO:
    """calamine reads a cell such as #NAME? as empty, and its card would be printed without the text."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as rewritten:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            if name.startswith("xl/worksheets/"):
                content = re.sub(rb'(<c [^<>]*t=)"e"', rb'\1"str"', content)
            elif name == "content.xml":
                content = content.replace(b' office:string-value="" calcext:value-type="error"', b"")
            rewritten.writestr(name, content)
    return copy


def _refuse_huge(file: File, archive: zipfile.ZipFile) -> None:
    too_large = failure(file.place(), Message("workbook.too_large"))
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise too_large
    # One stray cell far away would make the reader fill a grid up to it.
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            cells = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>', archive.read(name))
            columns = max((_column_number(letters) for letters in {letters for letters, _ in cells}), default=0)
            if columns * max((int(row) for _, row in cells), default=0) > limits.GRID_CELLS:
                raise too_large


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def cell_text(cell: object) -> tuple[str, bool]:
    """The cell's text, and whether the spreadsheet may have shown it differently (as 50 %, or 3. Mai)."""
    match cell:
        case str():
            return cell, False
        case bool():
            return str(cell).upper(), True
        case int() | float():
            return f"{cell:.15g}", cell != int(cell)
        case datetime.date() | datetime.time():
            return cell.isoformat(), True
    return str(cell), True
