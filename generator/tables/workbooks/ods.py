"""Reads the sheets of an ODS file (OpenDocument 1.3, part 3, chapter 9), which stores each cell's shown text."""

import bisect
import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from generator.core.cells import make_cell
from generator.tables.workbooks import values
from generator.tables.workbooks.archive import Archive, is_true
from generator.tables.workbooks.ods_styles import DRAW, OFFICE, SVG, TABLE, TEXT, Styles, parse_length
from generator.tables.workbooks.rich_text import Font, Run, make_formatted_text, make_rich_cell
from generator.tables.workbooks.sheets import Merge, Picture, Sheet, is_filled, make_bad_cell

_TYPE_IN_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_LINK = "{http://www.w3.org/1999/xlink}href"
_SPACES = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
# A run of spaces prints as one, however many the file asks for.
_MOST_SPACES = 20


class OdsBook:
    def __init__(self, archive: Archive, language: str) -> None:
        self._archive, self._language = archive, language
        content = archive.parse("content.xml")
        self._styles = Styles(archive.parse("styles.xml"), content)
        tables = content.iterfind(f"{OFFICE}body/{OFFICE}spreadsheet/{TABLE}table")
        self._tables = {table.get(f"{TABLE}name", ""): table for table in tables}
        self.is_visible = {name: self._styles.is_shown(table) for name, table in self._tables.items()}
        # Of the sheet that is being read: the first column of each run of columns, and their cells' style.
        self._column_styles: list[tuple[int, str]] = []

    def fill(self, sheet: Sheet) -> None:
        table, self._column_styles = self._tables[sheet.name], [(0, "")]
        for first, count, column in _number(_find_nested(table, "column"), "columns"):
            sheet.columns.add(first, count, self._styles.get_size(column, "column"), is_hidden=_is_hidden(column))
            self._column_styles.append((first, column.get(f"{TABLE}default-cell-style-name", "")))
        rows = list(_number(_find_nested(table, "row"), "rows"))
        for first, count, row in rows:
            sheet.rows.add(first, count, self._styles.get_size(row, "row"), is_hidden=_is_hidden(row))
        for shapes in table.iterfind(f"{TABLE}shapes"):
            self._read_pictures(sheet, shapes, None)
        for first, count, row in rows:
            self._read_row(sheet, range(first, first + count), row)

    def _read_row(self, sheet: Sheet, rows: range, row: Element) -> None:
        for column, count, cell in _number(iter(row), "columns"):
            height, width = (int(cell.get(f"{TABLE}number-{name}-spanned", "1")) for name in ("rows", "columns"))
            if height > 1 or width > 1:
                sheet.merges.append(Merge(rows[0], column, height, width))
            if not (len(cell) or cell.get(f"{OFFICE}value-type") or cell.get(f"{TABLE}formula")):
                continue
            self._read_pictures(sheet, cell, (rows[0], column))
            style = cell.get(f"{TABLE}style-name") or row.get(f"{TABLE}default-cell-style-name")
            style = style or self._column_styles[bisect.bisect(self._column_styles, (column + 1,)) - 1][1]
            font = self._styles.get_font("table-cell", style)
            if is_filled(content := self._make_cell(cell, font, rows[0], column)):
                sheet.extend_to(rows[-1], column + count - 1)
                for at in ((y, x) for y in rows for x in range(column, column + count)):
                    sheet.put(*at, content, font)

    def _make_cell(self, cell: Element, font: Font, row: int, column: int) -> object:
        # Only the cell's own paragraphs count, and not those of a comment or a shape.
        paragraphs = [child for child in cell if child.tag in (f"{TEXT}p", f"{TEXT}h")]
        runs = [run for paragraph in paragraphs for run in (("\n", font), *self._read_runs(paragraph, font))][1:]
        if cell.get(_TYPE_IN_CALC) == "error":
            return make_bad_cell("error_value", row, column, "".join(text for text, _ in runs))
        if cell.get(f"{TABLE}formula") and not paragraphs and not cell.get(f"{OFFICE}value-type"):
            return make_bad_cell("no_value", row, column)
        unformatted = self._read_value(cell)
        shown = make_rich_cell(runs if paragraphs else [(str(unformatted), font)])
        if cell.get(f"{OFFICE}value-type", "string") != "string":
            return make_cell(shown, unformatted)
        return make_formatted_text(shown, unformatted) if unformatted else shown

    def _read_value(self, cell: Element) -> str:
        if number := cell.get(f"{OFFICE}value"):
            return values.make_number_cell(float(number), "General", self._language)
        if truth := cell.get(f"{OFFICE}boolean-value"):
            return values.make_truth_cell(is_true(truth.lower()), self._language)
        if time := cell.get(f"{OFFICE}time-value"):
            parts = re.fullmatch(r"PT(\d+)H(\d+)M(\d+)[.\d]*S", time)
            return ":".join(part.zfill(2) for part in parts.groups()) if parts else time
        return cell.get(f"{OFFICE}date-value") or cell.get(f"{OFFICE}string-value", "")

    def _read_runs(self, element: Element, font: Font) -> Iterator[Run]:
        font = self._styles.get_font("text", element.get(f"{TEXT}style-name", ""), font)
        yield element.text or "", font
        for child in element:
            if child.tag in _SPACES:
                yield _SPACES[child.tag] * min(int(child.get(f"{TEXT}c", "1")), _MOST_SPACES), font
            elif child.tag.startswith(TEXT):
                yield from self._read_runs(child, font)
            yield child.tail or "", font

    def _read_pictures(self, sheet: Sheet, parent: Element, anchor: tuple[int, int] | None) -> None:
        """A picture's place counts from its anchor's cell, or else from the corner of the sheet."""
        for frame in parent.iter(f"{DRAW}frame"):
            # A chart has an image too, as a preview.
            if not (images := frame.findall(f"{DRAW}image")) or frame.find(f"{DRAW}object") is not None:
                continue
            x, y, width, height = (parse_length(frame.get(SVG + name, "")) for name in ("x", "y", "width", "height"))
            transform = frame.get(f"{DRAW}transform", "")
            if shift := re.search(r"translate\s*\(\s*([^\s,]+)[\s,]+([^\s)]+)", transform):
                x, y = map(parse_length, shift.groups())
            top, left = ((anchor[0], y), (anchor[1], x)) if anchor else (sheet.rows.locate(y), sheet.columns.locate(x))
            row, column = sheet.rows.find_covered(*top, height), sheet.columns.find_covered(*left, width)
            name = self._archive.name_picture(*(unquote(image.get(_LINK, "")).removeprefix("./") for image in images))
            is_altered = "rotate" in transform or self._styles.is_cropped_or_mirrored(frame)
            sheet.pictures.append(Picture(row, column, name, is_altered=is_altered))


def _find_nested(parent: Element, name: str) -> Iterator[Element]:
    """Yield a table's rows or columns, also those in groups and those that repeat on each page."""
    for child in parent:
        if child.tag == f"{TABLE}table-{name}":
            yield child
        elif child.tag in (f"{TABLE}table-{name}s", f"{TABLE}table-header-{name}s", f"{TABLE}table-{name}-group"):
            yield from _find_nested(child, name)


def _number(elements: Iterator[Element], name: str) -> Iterator[tuple[int, int, Element]]:
    """Yield each element with the number of the first row or column that it stands for, and how many those are."""
    number = 1
    for element in elements:
        yield number, (count := max(1, int(element.get(f"{TABLE}number-{name}-repeated", "1")))), element
        number += count


def _is_hidden(element: Element) -> bool:
    return element.get(f"{TABLE}visibility", "visible") != "visible"
