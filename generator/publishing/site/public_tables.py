"""The tables of a game's public copy, with only the rows and columns that the game uses."""

import tomllib
from collections.abc import Iterator, Mapping, Set

from pydantic import ValidationError

from generator.core.file_names import find_unused_name
from generator.core.problems import Findings, GameError, Place
from generator.folder.files import File
from generator.publishing.site.usage import Usage, UsedTable
from generator.tables.editing import encode_csv
from generator.tables.grids import SPREADSHEETS
from generator.tables.headings import ROLES, make_column_name
from generator.tables.ods_files import encode_ods
from generator.tables.reading import Row
from generator.tables.roles import is_number_column
from generator.templating.layouts.filling import DeckData, FilledLayout
from generator.templating.layouts.schema import Layout


def rename_workbooks(usage: Usage) -> dict[str, str]:
    """Gives each workbook the name of its ODS copy. Unlike CSV, that holds a cell's value and its shown text."""
    stems: dict[str, str] = {}
    for name in (name for name in usage.tables if name.lower().endswith(SPREADSHEETS)):
        stems[name] = find_unused_name(name.rpartition(".")[0], stems.values(), "-")
    return {name: f"{stem}.ods" for name, stem in stems.items()}


def keep_needed_headings(usage: Usage) -> None:
    """Adds an empty column to each table of one column whose heading is needed, so that it is not read as a card.

    Any other table of one column is headed by that column's role, which is always read as a heading.
    """
    layouts = [file for file in usage.files if file.name.lower().endswith(".toml")]
    named = {make_column_name(heading) for file in layouts for heading in _list_named_headings(file)}
    for table in usage.list_tables():
        if len(table.columns) == 1 and (row := next(iter(table.rows.values()), None)):
            (column,) = table.columns
            table.columns |= {"count": None} if _needs_heading(column, row, named) else {}


def _needs_heading(column: str, row: Row, named: Set[str]) -> bool:
    if row.roles.get(column) == column:
        return False
    if column not in row.roles.values():
        return column not in ROLES
    is_named = bool(named & {column, make_column_name(row.headings.get(column, column))})
    # A layout can also ask for a role's name or for "number", which it never reports as missing.
    return is_named or column in ROLES or is_number_column(column)


def _list_named_headings(file: File) -> list[str]:
    """Lists the headings that a layout's shown boxes ask for: those that it misses in a table without columns."""
    try:
        layout = Layout.model_validate(tomllib.loads(file.read_text()))
    except (tomllib.TOMLDecodeError, GameError, ValidationError):  # it is no layout
        return []
    place, findings = Place(file.name), Findings()
    FilledLayout(layout, lambda *_: place, DeckData([Row(place, {})], (), lambda text, _: text, bool), findings)
    return [str(found.message.values["name"]) for found in findings if found.message.code == "layout.no_column"]


def write_table(sheets: Mapping[str, UsedTable], *, is_workbook: bool) -> tuple[bytes, list[str]]:
    """Gives the file's content, and its headings."""
    grids = {name: list(_list_rows(table)) for name, table in sheets.items()}
    headings = [heading for rows in grids.values() for heading in rows[0]]
    return encode_ods(grids) if is_workbook else encode_csv(grids[""]), headings


def _list_rows(table: UsedTable) -> Iterator[list[str]]:
    rows = [[row[name] for name in table.columns] for _, row in sorted(table.rows.items())]
    # A blank card needs a filled cell, or its row would be skipped.
    columns = list(table.columns if all(map(any, rows)) else {**table.columns, "count": None})
    yield [find_heading(name, table) for name in columns]
    yield from (row if any(row) else ["1" * (name == "count") for name in columns] for row in rows)
    # A table needs a row, and an event a text.
    if not table.rows:
        yield [{"count": "0", "text": "–"}.get(name, "") for name in table.columns]


def find_heading(column: str, table: UsedTable) -> str:
    """Gives the table's own heading, since `auto` prints it. An only column is headed by its role instead."""
    if not (row := next(iter(table.rows.values()), None)):
        return column
    role = next((role for role, own in row.roles.items() if own == column), "")
    return role if role and len(table.columns) == 1 else row.headings.get(column, column)
