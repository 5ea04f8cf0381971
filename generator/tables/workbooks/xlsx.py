"""Reads the sheets of an XLSX file (ECMA-376, part 1, chapter 18)."""

import datetime
import io
import re
from functools import cached_property, lru_cache
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from generator.tables import number_formats
from generator.tables.number_formats import UnfollowedError
from generator.tables.workbooks import values
from generator.tables.workbooks.archive import Archive, get_link_id, get_name, is_true
from generator.tables.workbooks.rich_text import PLAIN, Font, make_formatted_text, make_rich_cell, restyle
from generator.tables.workbooks.sheets import Merge, Picture, Sheet, make_bad_cell
from generator.tables.workbooks.xlsx_pictures import read_drawing, read_pictures_in_cells

# A column's width is given in digits of the usual font.
_POINTS_PER_DIGIT = 5.25
# This many bytes of empty rows are read, since pictures may lie over them.
_EMPTY_END_KEPT = 2_000_000
_ROW_START = re.compile(rb"<(?:\w+:)?row[ >]")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9]\d{0,8})")
# Google Sheets stores no picture with the first, and WPS Office has the second for pictures in cells.
_PICTURE_FORMULA = re.compile(r"(_xlfn\.)?(IMAGE|DISPIMG)\(", re.IGNORECASE)
_ESCAPE = re.compile("_x((?![dD][89a-fA-F])[0-9a-fA-F]{4})_")
# The texts of a string, each with its font unless that is the cell's.
_Runs = tuple[tuple[str, Font | None], ...]


class _Style(NamedTuple):
    code: str = "General"
    font: Font = PLAIN


class XlsxBook:
    def __init__(self, archive: Archive, language: str) -> None:
        self._archive, self._language = archive, language
        main = (link.part for link in archive.read_links("").values() if link.kind == "officeDocument")
        book = ElementTree.fromstring(archive.read_xml(part := next(main, "xl/workbook.xml")))
        links = archive.read_links(part)
        self._parts = {link.kind: link.part for link in links.values()}
        sheets = [(sheet, links[get_link_id(sheet)]) for sheet in book.iterfind("{*}sheets/*")]
        sheets = [(sheet, link) for sheet, link in sheets if link.kind == "worksheet"]
        self._sheet_parts = {sheet.get("name", ""): link.part for sheet, link in sheets}
        self.is_visible = {sheet.get("name", ""): sheet.get("state", "visible") == "visible" for sheet, _ in sheets}
        is_of_1904 = any(is_true(entry.get("date1904")) for entry in book.iterfind("{*}workbookPr"))
        self._epoch = datetime.datetime(1904, 1, 1) if is_of_1904 else values.EPOCH
        self._make_text_cell = lru_cache(maxsize=4096)(_make_text_cell)

    def fill(self, sheet: Sheet) -> None:
        part, row = self._sheet_parts[sheet.name], 0
        for _, element in ElementTree.iterparse(io.BytesIO(_drop_empty_end(self._archive.read_xml(part)))):
            if element.tag.endswith(("}c", "}v")):
                continue
            match get_name(element):
                case "row":
                    self._read_row(sheet, row := int(element.get("r", row + 1)), element)
                    element.clear()
                case "sheetFormatPr":
                    sheet.rows.usual_size = _read_size(element, "defaultRowHeight") or sheet.rows.usual_size
                    width = _read_size(element, "defaultColWidth", _POINTS_PER_DIGIT)
                    sheet.columns.usual_size = width or sheet.columns.usual_size
                case "cols":
                    for entry in sorted(element, key=lambda entry: int(entry.attrib["min"])):
                        first, width = int(entry.attrib["min"]), _read_size(entry, "width", _POINTS_PER_DIGIT)
                        count = int(entry.attrib["max"]) - first + 1
                        sheet.columns.add(first, count, width, is_hidden=is_true(entry.get("hidden")))
                case "mergeCell":
                    ends = [_parse_address(end) for end in element.attrib["ref"].split(":")]
                    (top, left), (bottom, right) = ends[0], ends[-1]
                    sheet.merges.append(Merge(top, left, bottom - top + 1, right - left + 1))
        for link in self._archive.read_links(part).values():
            if link.kind == "drawing":
                sheet.pictures += read_drawing(self._archive, link.part, sheet)

    def _read_row(self, sheet: Sheet, row: int, element: Element) -> None:
        if (is_hidden := is_true(element.get("hidden"))) or element.get("ht"):
            sheet.rows.add(row, 1, _read_size(element, "ht"), is_hidden=is_hidden)
        if not any(map(len, element)):
            return
        column = 0
        for cell in element:
            row, column = _parse_address(address) if (address := cell.get("r")) else (row, column + 1)
            if len(cell) and row > 0:
                self._read_cell(sheet, row, column, cell)

    def _read_cell(self, sheet: Sheet, row: int, column: int, cell: Element) -> None:
        children = {get_name(child): child for child in cell}
        kind, style = cell.get("t", "n"), self._styles.get(cell.get("s", "0"), _Style())
        value = children["v"].text or "" if "v" in children else ""
        if (key := cell.get("vm")) and key in self._pictures_in_cells:
            sheet.pictures.append(Picture(row, column, self._pictures_in_cells[key], is_in_cell=True))
        elif "f" in children and _PICTURE_FORMULA.match(children["f"].text or ""):
            sheet.pictures.append(Picture(row, column, "", is_in_cell=True))
        elif "f" in children and not value and "is" not in children and (kind != "str" or "v" not in children):
            sheet.put(row, column, make_bad_cell("no_value", row, column))
        elif kind == "e":
            sheet.put(row, column, make_bad_cell("error_value", row, column, value))
        elif value or "is" in children:
            try:
                sheet.put(row, column, self._make_cell(kind, value, children.get("is"), style), style.font)
            except UnfollowedError:
                sheet.put(row, column, make_bad_cell("format", row, column, style.code, value))

    def _make_cell(self, kind: str, value: str, inline: Element | None, style: _Style) -> str:
        if inline is not None:
            return self._make_text_cell(_read_runs(inline), style)
        if kind == "s":
            return self._make_text_cell(self._strings[int(value)], style)
        if kind == "b":
            return restyle(values.make_truth_cell(is_true(value), self._language), style.font)
        if kind == "d":
            moment = value[:19] if "-" in value[:5] else f"{self._epoch.date()}T{value[:8]}"
            number = (datetime.datetime.fromisoformat(moment) - self._epoch).total_seconds() / 86400
        elif kind == "n":
            number = float(value)
        else:
            return self._make_text_cell(((_unescape(value), None),), style)
        return restyle(values.make_number_cell(number, style.code, self._language, self._epoch), style.font)

    @cached_property
    def _strings(self) -> list[_Runs]:
        strings = self._archive.parse(self._parts.get("sharedStrings", "xl/sharedStrings.xml"))
        return [_read_runs(string) for string in strings]

    @cached_property
    def _styles(self) -> dict[str, _Style]:
        styles = self._archive.parse(self._parts.get("styles", "xl/styles.xml"))
        codes = {entry.get("numFmtId"): entry.get("formatCode", "") for entry in styles.iterfind("{*}numFmts/*")}
        fonts = {str(index): _read_font(font) for index, font in enumerate(styles.iterfind("{*}fonts/*"))}
        return {
            str(index): _Style(
                codes.get(key := entry.get("numFmtId", "0"))
                or number_formats.get_built_in_format(int(key), self._language),
                fonts.get(entry.get("fontId", "0"), PLAIN),
            )
            for index, entry in enumerate(styles.iterfind("{*}cellXfs/*"))
        }

    @cached_property
    def _pictures_in_cells(self) -> dict[str, str]:
        return read_pictures_in_cells(self._archive)


def _drop_empty_end(xml: bytes) -> bytes:
    """Drop most of a long run of empty rows at the end of a sheet, of which a colour or a border can make a million."""
    end = xml.rfind(b"</", 0, max(0, xml.rfind(b"sheetData>")))
    last_filled = max(xml.rfind(tag, 0, end) for tag in (b"v>", b"is>", b"f>"))
    cut = _ROW_START.search(xml, last_filled + _EMPTY_END_KEPT, end)
    return xml[: cut.start()] + xml[end:] if cut else xml


def _make_text_cell(runs: _Runs, style: _Style) -> str:
    cell = make_rich_cell([(text, font or style.font) for text, font in runs])
    return cell and make_formatted_text(number_formats.format_text(cell, style.code), cell)


def _read_runs(string: Element) -> _Runs:
    """Phonetic hints, the third kind of child, are not shown."""
    runs: list[tuple[str, Font | None]] = []
    for child in string:
        if (name := get_name(child)) == "t":
            runs.append((_unescape(child.text or ""), None))
        elif name == "r":
            font = child.find("{*}rPr")
            runs.append((_unescape(child.findtext("{*}t", "")), None if font is None else _read_font(font)))
    return tuple(runs)


def _read_font(font: Element) -> Font:
    marks = {get_name(mark): mark.get("val", "true") for mark in font}
    return Font(
        bold=is_true(marks.get("b")),
        italic=is_true(marks.get("i")),
        raised=marks.get("vertAlign") == "superscript",
        lowered=marks.get("vertAlign") == "subscript",
        struck=is_true(marks.get("strike")),
    )


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


def _read_size(element: Element, name: str, unit: float = 1) -> float | None:
    return abs(float(text)) * unit if (text := element.get(name)) else None


def _parse_address(address: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(address)):
        raise ValueError(f"{address[:20]} is no cell")
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]), column
