"""Reads a list that someone brings into the studio: a table file, or pasted text."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path, PurePath, PureWindowsPath
from tempfile import TemporaryDirectory

from generator.core import limits
from generator.core.file_names import make_safe_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings
from generator.folder import workbook_pictures
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.game.lists import TABLE_SUFFIXES
from generator.game.variants import CONDITION
from generator.host.storage import write_all
from generator.tables.contents import is_picture
from generator.tables.editing import encode_csv
from generator.tables.grids import SPREADSHEETS, convert_cell_to_text, list_readings
from generator.tables.header import Expected, Header, find_header, is_blank
from generator.tables.headings import ROLES, make_column_names, name_by_position
from generator.tables.pasted_text import split_pasted_text
from generator.tables.reading import Row, read_rows, report_faults
from generator.tables.roles import assign_roles

_ANY_LIST = Expected(is_list=True)


@dataclass(frozen=True)
class IncomingList:
    rows: list[Row]
    # The column that each role is guessed to have.
    roles: dict[str, str]
    has_headings: bool
    # The pictures from inside a workbook, by the names that the cells now give them.
    pictures: dict[str, bytes]
    findings: Findings


class SheetNeededError(Exception):
    def __init__(self, names: list[str]) -> None:
        super().__init__(names)
        self.names = names


def read_incoming_list(
    name: str, content: bytes, language: str, sheet: str = "", has_headings: bool | None = None
) -> IncomingList:
    """Raises SheetNeededError for a workbook with several filled sheets. `has_headings` overrules the guess."""
    given = PurePath(name)
    if given.suffix.lower() not in TABLE_SUFFIXES:
        raise BadValueError(Message("list.no_table", name=given.name))
    with TemporaryDirectory() as scratch:
        folder, name = GameFolder(Path(scratch)), make_safe_name(given.stem) + given.suffix.lower()
        write_all([(folder.root / name, content)])
        folder.language = language
        file = folder.read_table(name, sheet)
        if file.path.suffix in SPREADSHEETS and not sheet:
            filled = [own.sheet for own in list_readings(file) if not all(is_blank(cells) for _, cells in own.rows)]
            if len(filled) > 1:
                raise SheetNeededError(filled)
        elif file.path.suffix == ".txt" and (guess := _rewrite_as_csv(file)) is not None and has_headings is None:
            has_headings = guess
        header, findings = _overrule_header(find_header(file, _ANY_LIST), has_headings), Findings()
        rows = read_rows(file, header, _ANY_LIST, findings)
        report_faults(rows, rows[0].cells, findings)
        if (first := header.line or rows[0].place.line or 1) > 1 and not header.list_possible_cards_above():
            findings.warning(replace(rows[0].place, line=first), Message("list.starts_below"))
        rows, pictures = _take_pictures(rows, folder)
    roles = assign_roles(rows, ROLES, {}, (CONDITION,), (), guesses=True)
    return IncomingList(rows, roles, bool(header.line), pictures, findings)


def _rewrite_as_csv(file: File) -> bool | None:
    """Returns whether the text has headings, if its form tells."""
    text = file.read_text()
    # The CSV reader refuses text of this size.
    is_too_large = text.count("\n") > limits.TABLE_LINES or max(map(text.count, ";,\t")) > limits.GRID_CELLS
    if is_too_large or not (pasted := split_pasted_text(text)):
        return None
    write_all([(file.path, encode_csv(pasted.rows))])
    return pasted.has_headings


def _overrule_header(header: Header, has_headings: bool | None) -> Header:
    if has_headings in (None, bool(header.line)):
        return header
    if has_headings:
        line, cells = next(header.below)
        texts = [convert_cell_to_text(cell)[0].strip() for cell in cells]
        headings = [text or own for text, own in itertools.zip_longest(texts, header.columns, fillvalue="")]
        return replace(header, line=line, columns=make_column_names(headings), headings=headings)
    columns = itertools.zip_longest(header.headings, *header.sample, fillvalue="")
    numbered = [name_by_position(number) if any(cells) else "" for number, cells in enumerate(columns, 1)]
    below = itertools.chain([(header.line, list[object](header.headings))], header.below)
    return replace(header, line=0, columns=numbered, headings=numbered, below=below)


def _take_pictures(rows: list[Row], folder: GameFolder) -> tuple[list[Row], dict[str, bytes]]:
    files = folder.extract_pictures(cell for row in rows for cell in row.cells.values())
    # Such a name is an upload's, so the picture is shared only while a card shows it. But its tag is not the one for
    # its content, which tells that the camera's notes are still to be removed then.
    names = {
        file.name: f"pictures/{own[1][8:12]}-{own[1][:8]}{file.path.suffix}"
        for file in files
        if (own := workbook_pictures.split_name(file.name))
    }
    rows = [
        replace(row, cells={column: names.get(cell) or _drop_folders(cell) for column, cell in row.cells.items()})
        for row in rows
    ]
    return rows, {names[file.name]: content for file, content in files.items()}


def _drop_folders(cell: str) -> str:
    """Of a picture's place on the user's computer, only its name can find the photo that is brought in later."""
    return PureWindowsPath(cell).name if is_picture(cell) and PureWindowsPath(cell).root else cell
