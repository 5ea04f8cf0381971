"""The sheets of a workbook, with each cell as its spreadsheet shows it.

calamine gives only the stored values. So each file is read twice: as it is, and with every cell rewritten as text.
"""

import datetime
import html
import io
import itertools
import re
import zipfile
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree import ElementTree

from generator.core import limits
from generator.core.cells import Exact, make_cell
from generator.core.messages import Message
from generator.core.problems import BadValueError, make_error
from generator.folder import zip_files
from generator.folder.files import File
from generator.host import packs
from generator.tables import number_formats

# This noncharacter, which no real cell holds, marks a faulty cell. The fault's kind and detail follow it.
_FAULT = "\ufdd2"
_XLSX_CELL = re.compile(r"<((?:\w+:)?)c\b([^<>]*)(?<!/)>((?:[^<]|<(?!/?(?:\w+:)?c[ >/]))*+)</\1c>")
_ODS_TAG = re.compile(r"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>")
_ODS_VALUES = re.compile(r'\s(office:(value-type|(date-|time-|boolean-|string-)?value)|calcext:value-type)="[^"]*"')
_TRUTH = {"de": ("FALSCH", "WAHR")}

Grid = list[list[object]]


class BadCell(NamedTuple):
    """A cell that cannot be read. It is reported only if it turns out to be part of the table."""

    message: Message
    text: str


def read_sheets(file: File) -> dict[str, Grid]:
    """Read the workbook's visible sheets, and also the one that `file` names if that is hidden."""
    packs.require_pack("workbooks")
    from python_calamine import CalamineError

    data = file.read_bytes()
    try:
        if not zipfile.is_zipfile(io.BytesIO(data)):
            return _read_grids(data, file.sheet)
        entries = _unpack_entries(zipfile.ZipFile(io.BytesIO(data)))
        rewritten = entries | _rewrite_cells_as_text(entries, file.language.split("-")[0])
        stored, shown = (_read_grids(_zip_entries(version), file.sheet) for version in (entries, rewritten))
    except BadValueError as error:
        raise make_error(file.place(), error.message) from error
    except (CalamineError, ElementTree.ParseError, *zip_files.DAMAGE) as error:
        raise make_error(file.place(), Message("workbook.unreadable", reason=error)) from error
    return {name: list(_merge_grids(stored[name], grid)) for name, grid in shown.items()}


def _unpack_entries(archive: zipfile.ZipFile) -> dict[str, bytes]:
    if zip_files.is_too_large([entry.file_size for entry in archive.infolist()]):
        raise BadValueError(Message("workbook.too_large"))
    return {entry.filename: zip_files.unpack_entry(archive, entry) for entry in archive.infolist()}


def _zip_entries(entries: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _read_grids(data: bytes, wanted: str) -> dict[str, Grid]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible or sheet.name == wanted
    ]
    return {name: list(map(list, book.get_sheet_by_name(name).to_python(skip_empty_area=False))) for name in names}


def _merge_grids(stored: Grid, shown: Grid) -> Iterator[list[object]]:
    for row, (values, texts) in enumerate(itertools.zip_longest(stored, shown, fillvalue=()), 1):
        pairs = itertools.zip_longest(values, texts, fillvalue="")
        yield [_make_cell(value, str(text), column, row) for column, (value, text) in enumerate(pairs)]


def _make_cell(value: object, text: str, column: int, row: int) -> object:
    if text.startswith(_FAULT):
        kind, _, detail = text[1:].partition(" ")
        return BadCell(
            Message(f"workbook.cell.{kind}", cell=_name_cell(column, row), text=detail), str(value) or detail or "="
        )
    if isinstance(value, bool):
        return make_cell(text, str(value).upper())
    if isinstance(value, int | float):
        return make_cell(text, Exact(f"{value:.15g}"))
    return make_cell(text, value.isoformat()) if isinstance(value, datetime.date | datetime.time) else text


def _name_cell(column: int, row: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row}"


def _refuse_distant_cell(columns: int, rows: int, last: tuple[int, int]) -> None:
    """Refuse a cell far from the others, since calamine would fill a whole grid in memory to reach it."""
    if columns * rows > limits.GRID_CELLS:
        raise BadValueError(Message("workbook.stray_cell", cell=_name_cell(last[0] - 1, last[1])))


def _rewrite_cells_as_text(entries: Mapping[str, bytes], language: str) -> dict[str, bytes]:
    if "content.xml" in entries:
        return {"content.xml": _rewrite_ods_as_text(entries["content.xml"].decode()).encode()}
    styles = ElementTree.fromstring(entries.get("xl/styles.xml", "<none/>"))
    own = {entry.get("numFmtId"): entry.get("formatCode", "") for entry in styles.iterfind("{*}numFmts/*")}
    used = [entry.get("numFmtId", "0") for entry in styles.iterfind("{*}cellXfs/*")]
    formats = {
        str(index): own.get(key) or number_formats.get_built_in_format(int(key), language)
        for index, key in enumerate(used)
    }
    is_of_1904 = re.search(rb'date1904="(1|true)"', entries.get("xl/workbook.xml", b""))
    epoch = datetime.datetime(1904, 1, 1) if is_of_1904 else datetime.datetime(1899, 12, 30)
    return {
        name: _rewrite_xlsx_as_text(content.decode(), formats, language, epoch).encode()
        for name, content in entries.items()
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)
    }


def _rewrite_xlsx_as_text(sheet: str, formats: Mapping[str, str], language: str, epoch: datetime.datetime) -> str:
    columns = rows = 0

    def rewrite_cell(match: re.Match[str]) -> str:
        nonlocal columns, rows
        prefix, attributes, body = match[1], dict(re.findall(r"""(\w+)=["']([^"']*)""", match[2])), match[3]
        if at := re.fullmatch(r"([A-Z]+)(\d+)", attributes.get("r", "")):
            column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(at[1])))
            columns, rows = max(columns, column), max(rows, int(at[2]))
            _refuse_distant_cell(columns, rows, (column, int(at[2])))
        kind, code = attributes.get("t", "n"), formats.get(attributes.get("s", "0"), "General")
        value = html.unescape(found[1]) if (found := re.search(rf"<{prefix}v>([^<]*)", body)) else ""
        if f"<{prefix}f" in body and not value and (kind != "str" or f"<{prefix}v" not in body):
            text = f"{_FAULT}no_value"
        elif kind == "e":
            text = f"{_FAULT}error_value {value}"
        elif kind == "b":
            text = _TRUTH.get(language, ("FALSE", "TRUE"))[value == "1"]
        elif kind in ("n", "d") and value:
            days = (
                float(value)
                if kind == "n"
                else (datetime.datetime.fromisoformat(value[:19]) - epoch).total_seconds() / 86400
            )
            try:
                text = number_formats.format_value(days, code, language, epoch)
            except (number_formats.UnfollowedError, ArithmeticError):
                text = f"{_FAULT}format {code}"
        else:
            return match[0]
        place = f' r="{at[0]}"' if at else ""
        return f'<{prefix}c{place} t="str"><{prefix}v>{html.escape(text)}</{prefix}v></{prefix}c>'

    return _XLSX_CELL.sub(rewrite_cell, sheet)


def _rewrite_ods_as_text(content: str) -> str:
    """Mark every cell as text, so that calamine reads the shown text that an ODS file stores with each value."""
    column = row = columns = 0

    def rewrite_cell(match: re.Match[str]) -> str:
        nonlocal column, row, columns
        tag, attributes = match[1], match[2] or ""
        repeats = int(found[1]) if (found := re.search(r'-repeated="(\d+)"', attributes)) else 1
        if tag == "table":
            row = columns = 0
        elif tag == "table-row":
            column, row = 0, row + repeats
        else:
            column += repeats
        has_value, is_formula = "office:value-type" in attributes, "table:formula" in attributes
        if tag in ("table", "table-row") or not (has_value or is_formula):
            return match[0]
        columns = max(columns, column)
        _refuse_distant_cell(columns, row, (column, row))
        is_bare, text = attributes.endswith("/"), ""
        if 'calcext:value-type="error"' in attributes:
            shown = re.match(r"\s*<text:p>([^<]*)", content[match.end() : match.end() + 80])
            text = f"{_FAULT}error_value {shown[1] if shown else ''}"
        elif is_formula and not has_value and is_bare:
            text = f"{_FAULT}no_value"
        elif is_bare or 'office:value-type="string"' in attributes:
            return match[0]
        value = f' office:string-value="{html.escape(text)}"' if text else ""
        return f'<table:{tag} office:value-type="string"{value}{_ODS_VALUES.sub("", attributes)}>'

    return _ODS_TAG.sub(rewrite_cell, content)
