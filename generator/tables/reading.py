"""Tables as people save them: each row with its cells by column and its line."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.core import limits
from generator.core.cells import Cell, make_cell
from generator.core.messages import Message
from generator.core.problems import Findings, Place, make_error
from generator.folder.files import File
from generator.tables import extras
from generator.tables.grids import NO_SEPARATOR, convert_cell_to_text
from generator.tables.header import PICTURE_COLUMNS, Expected, Header, find_header, is_blank
from generator.tables.headings import GERMAN_NAMES, find_role
from generator.tables.workbooks import BadCell

# These are the errors that a spreadsheet makes of a text that starts with "-" or "=".
_FORMULA_ERROR = re.compile(
    r"#(NAME\?|(VALUE|WERT|REF|BEZUG|DIV/0|NUM|ZAHL|NULL|SPILL|ÜBERLAUF|CALC|KALK)!|N/A|NV)|(Err|Fehler):5\d\d"
)
_MOST_QUOTED = 4


@dataclass(frozen=True)
class Row:
    place: Place
    cells: dict[str, str]
    # The sheet of a workbook that it was found on.
    sheet: str = ""
    # Each column's heading as the file has it. All rows of a table share this.
    headings: Mapping[str, str] = field(default_factory=dict, compare=False)
    # For each role that a column of another name has, that column.
    roles: Mapping[str, str] = field(default_factory=dict, compare=False)
    # The cells that cannot be printed as their workbook shows them.
    faults: Mapping[str, Message] = field(default_factory=dict, compare=False)

    def __getitem__(self, column: str) -> str:
        """The cell of a role or a column. For a column that may be named like a role that it lacks, use `cells`."""
        return self.cells.get(self.roles.get(column, column), "")

    def at(self, column: str) -> Place:
        return self.place.in_column(self.roles.get(column, column))


class _Line(NamedTuple):
    place: Place
    raw: list[object]
    cells: list[str]


def read_table(
    file: File, findings: Findings, required: Collection[str] = (), optional: Collection[str] = ()
) -> list[Row]:
    """Read the rows under the header, which is the row that names the most of the expected columns."""
    return read_rows(file, find_header(file, expected := Expected(required, optional)), expected, findings)


def read_rows(file: File, header: Header, expected: Expected, findings: Findings) -> list[Row]:
    _warn_of_newer_workbook(file, findings)
    findings.extend([*file.notes, *header.reading.notes])
    if file.path.suffix.lower() == ".xls":
        findings.warning(file.place(), Message("workbook.old"))
    if len(set(header.columns)) > limits.COLUMNS + ("" in header.columns):
        raise make_error(file.place(header.line), Message("table.too_wide", limit=limits.COLUMNS))
    if above := header.list_possible_cards_above():
        texts = [" ".join(filter(None, cells)) for _, cells in above[:_MOST_QUOTED]]
        findings.warning(file.place(above[0][0]), Message("table.rows_above", count=len(above), rows=texts))
    lines = list(_read_lines(file, header, findings))
    margin = extras.find_margin_columns(header, [line.cells for line in lines])
    columns = ["" if at in margin else column for at, column in enumerate(header.columns)]
    _check_header(file.place(header.line or None), columns, expected, findings)
    lines = _drop_totals(_drop_margin(file, header, lines, margin, findings), findings)
    if not lines:
        raise make_error(file.place(header.line or None), Message("table.no_rows"))
    headings = {column: heading for column, heading in zip(columns, header.headings, strict=True) if column}
    rows = []
    for line in lines:
        faults = _check_cells(line, columns, header.reading.separator, findings)
        named = itertools.zip_longest(columns, line.cells[: len(columns)], fillvalue="")
        cells = {column: cell for column, cell in named if column}
        rows.append(Row(line.place, cells, header.reading.sheet, headings, faults=faults))
    report_faults(rows, expected.names, findings)
    return rows


def report_faults(rows: list[Row], used: Collection[str], findings: Findings) -> None:
    for row in rows:
        for column in (column for column in row.faults if column in used):
            findings.error(row.at(column), row.faults[column])


def _read_lines(file: File, header: Header, findings: Findings) -> Iterator[_Line]:
    headings, count = [heading.casefold() for heading in header.headings], 0
    # In a list of single words, one may well be the same as the heading.
    may_repeat = sum(map(bool, headings)) > 1
    for number, raw in header.below:
        if is_blank(raw):
            continue
        place = file.place(number)
        cells = [_clean_cell(cell, place) for cell in raw]
        pairs = itertools.zip_longest(headings, cells[: len(headings)], fillvalue="")
        if may_repeat and all(cell.casefold() == heading for heading, cell in pairs):
            findings.warning(place, Message("row.repeats_header"))
        elif (count := count + 1) > limits.CARDS:
            raise make_error(place, Message("table.too_long", limit=limits.CARDS))
        elif any(cells):
            yield _Line(place, raw, cells)


def _drop_margin(file: File, header: Header, lines: list[_Line], margin: set[int], findings: Findings) -> list[_Line]:
    if not margin:
        return lines
    every_row = [(file.place(header.line), header.headings), *((line.place, line.cells) for line in lines)]
    if notes := [(place, cell) for place, cells in every_row for at, cell in enumerate(cells) if cell and at in margin]:
        quoted = [cell for _, cell in notes[:_MOST_QUOTED]]
        findings.warning(notes[0][0], Message("table.margin_notes", count=len(notes), cells=quoted))
    lines = [
        line._replace(cells=["" if at in margin else cell for at, cell in enumerate(line.cells)]) for line in lines
    ]
    return [line for line in lines if any(line.cells)]


def _drop_totals(lines: list[_Line], findings: Findings) -> list[_Line]:
    totals = extras.find_totals([line.cells for line in lines])
    for index in sorted(totals):
        findings.warning(lines[index].place, Message("row.totals", text=" ".join(filter(None, lines[index].cells))))
    return [line for index, line in enumerate(lines) if index not in totals]


def _check_cells(line: _Line, columns: list[str], separator: str, findings: Findings) -> dict[str, Message]:
    """Returns the faults that matter only if their column is used: those of a number's format."""
    faults: dict[str, Message] = {}
    for at, (raw, cell) in enumerate(zip(line.raw, line.cells, strict=True)):
        if not cell:
            continue
        if not (column := columns[at] if at < len(columns) else ""):
            findings.error(line.place, _describe_stray_cell(cell, separator))
        elif isinstance(raw, str):
            if _FORMULA_ERROR.fullmatch(cell):
                findings.error(line.place.in_column(column), Message("cell.formula_error", text=cell))
        elif not isinstance(raw, BadCell):
            faults |= {column: Message("cell.not_text", text=cell)} if convert_cell_to_text(raw)[1] else {}
        elif raw.message.code == "workbook.cell.format":
            faults[column] = raw.message
        else:
            findings.error(line.place.in_column(column), raw.message)
    return faults


def _warn_of_newer_workbook(file: File, findings: Findings) -> None:
    """Warn if a newer workbook lies beside the file, as spreadsheets urge users to save in their own format."""
    for other in (file.path.with_suffix(suffix) for suffix in (".xlsx", ".ods")):
        if other.is_file() and other.stat().st_mtime > file.path.stat().st_mtime:
            findings.warning(file.place(), Message("table.newer_workbook", name=other.name))


def _check_header(place: Place, columns: list[str], expected: Expected, findings: Findings) -> None:
    columns = [column for column in columns if column]
    faults = Findings()
    for column in dict.fromkeys(columns):
        if columns.count(column) > 1:
            faults.error(place, Message("column.twice", column=column))
    others = [column for column in columns if column not in (*expected.names, *PICTURE_COLUMNS)]
    for column in expected.required:
        if column not in columns:
            remedy = next(
                (Message("hint.rename_column", column=other) for other in others if guess_column(other, [column])),
                Message("hint.add_column"),
            )
            faults.error(place, Message("column.missing", column=column, found=columns[:12], hint=remedy))
    faults.raise_errors()
    absent = [column for column in expected.optional if column not in columns]
    # Whoever reads a list names the columns that it leaves out, once their roles are known.
    for column in () if expected.is_list else others:
        if meant := guess_column(column, absent):
            findings.warning(place, Message("column.misspelt", column=column, meant=meant))


def guess_column(heading: str, columns: Collection[str]) -> str:
    """Which of the columns the heading may be meant as, or ""."""
    role = find_role(heading)
    for word in (GERMAN_NAMES.get(heading, heading), role[0] if role else ""):
        if near := difflib.get_close_matches(word, columns, n=1, cutoff=0.75):
            return near[0]
    return ""


def _clean_cell(cell: object, place: Place) -> str:
    text = convert_cell_to_text(cell)[0]
    if len(text) > limits.CELL_CHARACTERS:
        raise make_error(place, Message("cell.too_long", limit=limits.CELL_CHARACTERS))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "")
    text = text.replace("\r\n", "\n").strip()
    return make_cell(text, cell.original) if isinstance(cell, Cell) else text


def _describe_stray_cell(cell: str, separator: str) -> Message:
    if separator.strip(NO_SEPARATOR):
        return Message("cell.stray_in_text", cell=cell, separator=repr(separator))
    return Message("cell.stray", cell=cell)
