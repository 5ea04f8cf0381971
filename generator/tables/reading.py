"""Tables as people save them: find the header, and give each row its cells by column and its line."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from generator.core import limits
from generator.core.cells import Cell, make_cell
from generator.core.messages import Message
from generator.core.problems import Findings, GameError, Place, make_error
from generator.folder.files import File
from generator.tables.grids import NO_SEPARATOR, RawRow, Reading, convert_cell_to_text, list_readings
from generator.tables.workbooks import BadCell

# The header is looked for in this many rows, since a title and notes may stand above it.
_HEADER_WITHIN_ROWS = 20
# These are the errors that a spreadsheet makes of a text that starts with "-" or "=".
_FORMULA_ERROR = re.compile(
    r"#(NAME\?|(VALUE|WERT|REF|BEZUG|DIV/0|NUM|ZAHL|NULL|SPILL|ÜBERLAUF|CALC|KALK)!|N/A|NV)|(Err|Fehler):5\d\d"
)
_GERMAN_HEADINGS = {
    "anzahl": "count", "menge": "count", "stück": "count", "bild": "image", "foto": "image", "wirkung": "effect",
    "aktion": "effect", "effekt": "effect", "farbe": "colour", "preis": "price", "miete": "rent", "titel": "title",
    "überschrift": "title", "beschreibung": "text", "antwort": "answer", "lösung": "answer",
    "übersetzung": "translation", "gruppe": "group", "fokus": "image_focus", "bild_fokus": "image_focus",
    "bild_zoom": "image_zoom", "bildnachweis": "credit",
}  # fmt: skip
# These headings are not accepted in place of a column. They only lead to a hint that names it.
_OTHER_HEADINGS = {"copies": "count", "quantity": "count", "photo": "image", "picture": "image", "action": "effect"}
# Any table with pictures may have these columns.
PICTURE_COLUMNS = ("image_focus", "image_zoom", "credit")


@dataclass(frozen=True)
class Row:
    place: Place
    cells: dict[str, str]
    # The sheet of a workbook that it was found on.
    sheet: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def at(self, column: str) -> Place:
        return self.place.in_column(column)


@dataclass(frozen=True)
class Header:
    reading: Reading
    line: int
    columns: list[str]
    below: Iterator[RawRow]
    known: int
    # The headings as the file has them, before German ones are replaced by the English column names.
    written: list[str]


@lru_cache(maxsize=2048)
def make_column_name(heading: str) -> str:
    """Turn a heading into a name that a template can use: "Card Title " becomes card_title."""
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFC", heading).lower()).strip("_")
    return f"_{name}" if name[:1].isdigit() else name


def read_table(
    file: File, findings: Findings, required: Collection[str] = (), optional: Collection[str] = ()
) -> list[Row]:
    """Read the rows under the header, which is the row that names the most of the expected columns."""
    header = find_header(file, {*required, *optional})
    _check_header(file, header, required, optional, findings)
    _warn_of_newer_workbook(file, findings)
    findings.extend([*file.notes, *header.reading.notes])
    if file.path.suffix.lower() == ".xls":
        findings.warning(file.place(), Message("workbook.old"))
    rows: list[Row] = []
    for line, raw in header.below:
        place = file.place(line)
        cells = [_clean_cell(cell, place, findings) for cell in raw]
        for column, cell in zip(header.columns, raw, strict=False):
            # An unsupported number format matters only in a column that is used.
            if isinstance(cell, BadCell) and (
                column in (*required, *optional) or cell.message.code != "workbook.cell.format"
            ):
                findings.error(place.in_column(column), cell.message)
            elif column in (*required, *optional) and (read := convert_cell_to_text(cell))[1]:
                findings.error(place.in_column(column), Message("cell.not_text", text=read[0]))
        if not any(cells):
            continue
        if _repeats_header(header, cells):
            findings.warning(place, Message("row.repeats_header"))
            continue
        for column, cell in itertools.zip_longest(header.columns, cells, fillvalue=""):
            if cell and not column:
                findings.error(place, _describe_stray_cell(cell, header.reading.separator))
        named = itertools.zip_longest(header.columns, cells[: len(header.columns)], fillvalue="")
        rows.append(Row(place, {column: cell for column, cell in named if column}, header.reading.sheet))
        if len(rows) > limits.CARDS:
            raise make_error(place, Message("table.too_long", limit=limits.CARDS))
    if not rows:
        raise make_error(file.place(header.line), Message("table.no_rows"))
    return rows


def _repeats_header(header: Header, cells: list[str]) -> bool:
    pairs = itertools.zip_longest(header.written, cells[: len(header.written)], fillvalue="")
    return all(len(cell) < 100 and make_column_name(cell) == heading for heading, cell in pairs)


def _warn_of_newer_workbook(file: File, findings: Findings) -> None:
    """Warn if a newer workbook lies beside the file, as spreadsheets urge users to save in their own format."""
    for other in (file.path.with_suffix(suffix) for suffix in (".xlsx", ".ods")):
        if other.is_file() and other.stat().st_mtime > file.path.stat().st_mtime:
            findings.warning(file.place(), Message("table.newer_workbook", name=other.name))


def find_header(file: File, expected: set[str]) -> Header:
    headers = [
        header
        for reading in list_readings(file)
        if (header := _find_header_row(reading, expected, file.language.startswith("de")))
    ]
    if not headers:
        raise make_error(file.place(), Message("table.empty", names=sorted(expected)))
    best = max(headers, key=lambda header: (header.known, sum(map(bool, header.columns)), len(header.columns)))
    rivals = [header.reading.sheet for header in headers if header.reading.sheet and header.known == best.known]
    if len(rivals) > 1 and best.known:
        raise make_error(file.place(), Message("workbook.two_tables", names=rivals))
    return best


def _find_header_row(reading: Reading, expected: set[str], is_german: bool) -> Header | None:
    top: list[RawRow] = []
    rest = reading.rows
    try:
        for line, cells in rest:
            if any(str(cell).strip() for cell in cells):
                top.append((line, cells))
            if len(top) == _HEADER_WITHIN_ROWS:
                break
    except GameError as error:
        # With the wrong separator good quotes look broken, so this counts only if the reading is chosen.
        rest = _raise_when_read(error)
    if not top:
        return None
    written = [[make_column_name(convert_cell_to_text(cell)[0]) for cell in cells] for _, cells in top]
    names = [_translate_german_headings(row, expected) for row in written] if is_german else written
    index = max(range(len(top)), key=lambda index: (len(expected & {*names[index]}), -index))
    below = itertools.chain(top[index + 1 :], rest)
    return Header(reading, top[index][0], names[index], below, len(expected & {*names[index]}), written[index])


def _translate_german_headings(headings: list[str], expected: set[str]) -> list[str]:
    """Replace German headings by the English column names.

    A heading stays if the template uses the German word itself, or if the table has the English column too.
    """
    columns = list(headings)
    for at, heading in enumerate(headings):
        meant = _GERMAN_HEADINGS.get(heading, "")
        if meant in (*expected, *PICTURE_COLUMNS) and heading not in expected and meant not in columns:
            columns[at] = meant
    return columns


def _raise_when_read(error: GameError) -> Iterator[RawRow]:
    yield from ()
    raise error


def _check_header(
    file: File, header: Header, required: Collection[str], optional: Collection[str], findings: Findings
) -> None:
    place = file.place(header.line)
    columns = [column for column in header.columns if column]
    if len(columns) > limits.COLUMNS:
        raise make_error(place, Message("table.too_wide", limit=limits.COLUMNS))
    faults = Findings()
    for column in dict.fromkeys(columns):
        if columns.count(column) > 1:
            faults.error(place, Message("column.twice", column=column))
    others = [column for column in columns if column not in (*required, *optional, *PICTURE_COLUMNS)]
    for column in required:
        if column not in columns:
            found = columns[:12]
            remedy = next(
                (Message("hint.rename_column", column=other) for other in others if _guess_column(other, [column])),
                Message("hint.add_column"),
            )
            faults.error(place, Message("column.missing", column=column, found=found, hint=remedy))
    faults.raise_errors()
    absent = [column for column in optional if column not in columns]
    for column in others:
        if meant := _guess_column(column, absent):
            findings.warning(place, Message("column.misspelt", column=column, meant=meant))


def _guess_column(heading: str, columns: Collection[str]) -> str:
    near = difflib.get_close_matches(
        (_GERMAN_HEADINGS | _OTHER_HEADINGS).get(heading, heading), columns, n=1, cutoff=0.75
    )
    return near[0] if near else ""


def _clean_cell(cell: object, place: Place, findings: Findings) -> str:
    text = convert_cell_to_text(cell)[0]
    if len(text) > limits.CELL_CHARACTERS:
        raise make_error(place, Message("cell.too_long", limit=limits.CELL_CHARACTERS))
    if isinstance(cell, str) and _FORMULA_ERROR.fullmatch(text):
        findings.error(place, Message("cell.formula_error", text=text))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "")
    text = text.replace("\r\n", "\n").strip()
    return make_cell(text, cell.original) if isinstance(cell, Cell) else text


def _describe_stray_cell(cell: str, separator: str) -> Message:
    if separator.strip(NO_SEPARATOR):
        return Message("cell.stray_in_text", cell=cell, separator=repr(separator))
    return Message("cell.stray", cell=cell)
