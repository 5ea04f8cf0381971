"""A deck's table, with the role of each column and the templates that it names."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, GameError, Place, make_error, suggest_name
from generator.drawing import framing
from generator.folder.files import File
from generator.folder.settings import Deck, Key, ListDeck, TableUser
from generator.game.decks import looks
from generator.game.decks.looks import BACK, FRONT, Look
from generator.game.kind import Sources
from generator.game.variants import CONDITION
from generator.tables import contents
from generator.tables.header import PICTURE_COLUMNS, Expected, find_header
from generator.tables.headings import ROLES, make_column_name
from generator.tables.picture_folders import find_picture_folder, read_picture_folder
from generator.tables.reading import Row, read_rows
from generator.tables.roles import assign_roles
from generator.templating.templates import COMMON

_FROM_COLUMN = re.compile(r"\s*\{\{\s*+(.*?\S)\s*+\}\}\s*")
# A column of such a heading that names templates or pictures gives each row its own, with no setting.
_SIDE_HEADINGS = {
    FRONT: ("template", "vorlage", "layout"),
    BACK: ("back", "rückseite", "card_back", "back_image", "back_picture", "hinten", "bild_hinten", "bild_rückseite"),
}
_DEFAULTS = {FRONT: "text-card", BACK: "plain-back"}


@dataclass(frozen=True)
class DeckTable:
    # This is None for a folder of pictures.
    file: File | None
    expected: Expected
    # The line of the headings. It is 0 if there are none.
    line: int
    # Without the columns under `notes`.
    rows: list[Row]
    notes: list[str]
    # For the front and the back: the deck's own look, and the column that gives a row another.
    defaults: Mapping[str, Look | None]
    side_columns: Mapping[str, str]
    # Those looks by the cell that names them.
    row_looks: Mapping[str, Look]
    has_variants: bool

    @property
    def roles(self) -> Mapping[str, str]:
        return self.rows[0].roles

    @property
    def place(self) -> Place:
        return replace(self.rows[0].place, line=self.line or None)

    @property
    def looks(self) -> list[Look]:
        return [*filter(None, self.defaults.values()), *self.row_looks.values()]

    def find_look(self, side: str, row: Row) -> Look | None:
        cell = row.cells[self.side_columns[side]] if side in self.side_columns else ""
        return self.row_looks.get(cell) if cell else self.defaults[side]

    def list_control_columns(self) -> list[str]:
        """The columns that are not printed as they stand, but decide what is."""
        cells, roles = self.rows[0].cells, self.roles
        pictures = {*roles, *cells}
        return [
            column
            for column in cells
            if column in (roles.get("count"), roles.get("credit"), *self.side_columns.values())
            or (column == CONDITION and self.has_variants)
            or any(
                column.endswith(end) and column.removesuffix(end) in pictures for end in (framing.FOCUS, framing.ZOOM)
            )
            or column in PICTURE_COLUMNS[:2]
        ]

    def list_other_columns(self) -> list[str]:
        """The columns that have neither a role nor a job."""
        busy = {*self.roles.values(), *self.list_control_columns()}
        return [column for column in self.rows[0].cells if column not in busy]


def read_deck_table(deck: TableUser, key: Key, sources: Sources, findings: Findings) -> DeckTable:
    """Raises GameError if the table or one of the deck's own templates cannot be read."""
    faults, file = Findings(), sources.settings_file
    defaults: dict[str, Look | None] = {}
    for side, name in ((FRONT, deck.template), (BACK, deck.back)):
        with faults.at(file.place(*key, side)):
            name = _DEFAULTS[side] if _FROM_COLUMN.fullmatch(name) else name
            defaults[side] = looks.find_look(name, sources) if name or side == FRONT else None
    if isinstance(deck, ListDeck) and (front := defaults.get(FRONT)):
        defaults[FRONT] = replace(front, variables={*front.variables, *deck.own_columns})
    by_name = set[str]().union(*(look.variables for look in defaults.values() if look))
    is_designed = any(look and look.is_layout for look in defaults.values())
    expected = Expected(optional=by_name if is_designed else {"id", "count", "answer", *by_name}, is_list=True)
    with faults.at(file.place(*key, "source")):
        table, line, rows = _read_source(deck, expected, sources, findings)
    faults.raise_errors()

    def find_column(heading: str, *setting: str) -> str:
        with faults.at(file.place(*key, *setting)):
            return _find_column(heading, rows[0])
        return ""

    notes = [find_column(heading, "notes") for heading in deck.notes]
    rows = [replace(row, cells=_leave_out(row.cells, notes)) for row in rows] if notes else rows
    chosen = {
        str(role): find_column(name, "columns")
        for role, name in (deck.columns if isinstance(deck, Deck) else {}).items()
    }
    side_columns = {}
    for side, name in ((FRONT, deck.template), (BACK, deck.back)):
        if named := _FROM_COLUMN.fullmatch(name):
            side_columns[side] = find_column(named[1], side)
        elif isinstance(deck, Deck) and (
            column := _find_side_column(side, rows, {*by_name, *chosen.values()}, sources)
        ):
            side_columns[side] = column
    faults.raise_errors()
    if not rows[0].cells:
        raise make_error(file.place(*key, "notes"), Message("deck.only_notes"))
    row_looks = _find_row_looks(rows, side_columns, sources, findings)
    found = DeckTable(
        table, expected, line, rows, notes, defaults, side_columns, row_looks, bool(sources.choice.declared)
    )
    if COMMON in rows[0].cells and not is_designed:
        findings.error(found.place, Message("column.reserved", column=COMMON))
    roles = _assign_roles(found, chosen) if isinstance(deck, Deck) else {}
    printed = [row for row in rows if row.cells.get(roles.get("count", "")) != "0"]
    if 0 < len(printed) < len(rows):
        # A card that is never printed has no say in the roles, so a site's copy without it prints the same.
        roles = _assign_roles(replace(found, rows=printed), chosen)
    return replace(found, rows=[replace(row, roles=roles) for row in rows])


def _read_source(
    deck: TableUser, expected: Expected, sources: Sources, findings: Findings
) -> tuple[File | None, int, list[Row]]:
    folder = sources.folder
    if path := find_picture_folder(folder, deck.source):
        if deck.sheet:
            raise BadValueError(Message("workbook.not_one", name=deck.source))
        return None, 0, read_picture_folder(folder, path, findings)
    header = find_header(file := folder.read_table(deck.source, deck.sheet), expected)
    if header.is_doubtful and not (isinstance(deck, Deck) and deck.columns):
        findings.warning(
            file.place(header.line), Message("table.doubtful_header", names=list(filter(None, header.headings))[:6])
        )
    return file, header.line, read_rows(file, header, expected, findings)


def _leave_out(cells: dict[str, str], columns: list[str]) -> dict[str, str]:
    return {column: cell for column, cell in cells.items() if column not in columns}


def _find_column(heading: str, row: Row) -> str:
    """Finds a column by its heading, or by the name that a template has for it."""
    for column in row.cells:
        if row.headings[column].casefold() == heading.strip().casefold():
            return column
    name = make_column_name(heading)
    for column in row.cells:
        if name in (column, make_column_name(row.headings[column])):
            return column
    headings = [row.headings[column] for column in row.cells]
    raise BadValueError(Message("deck.no_column", name=heading, hint=suggest_name(heading, headings)))


def _find_side_column(side: str, rows: list[Row], taken: set[str], sources: Sources) -> str:
    def names_look(cell: str) -> bool:
        with suppress(BadValueError, GameError):
            # A word such as "token" on the back of a vocabulary card is no template.
            is_name = side == FRONT or "-" in cell
            return (
                contents.is_picture(cell)
                or cell.endswith(".toml")
                or (is_name and bool(looks.find_look(cell, sources)))
            )
        return False

    for column in (column for column in _SIDE_HEADINGS[side] if column in rows[0].cells and column not in taken):
        if contents.holds_mostly(list(dict.fromkeys(row.cells[column] for row in rows))[:20], names_look):
            return column
    return ""


def _find_row_looks(
    rows: list[Row], columns: Mapping[str, str], sources: Sources, findings: Findings
) -> dict[str, Look]:
    found, tried = {}, {""}
    for row, column in ((row, column) for column in columns.values() for row in rows):
        if (name := row.cells[column]) not in tried:
            tried.add(name)
            with findings.at(row.at(column)):
                found[name] = looks.find_look(name, sources)
    return found


def _assign_roles(table: DeckTable, chosen: dict[str, str]) -> dict[str, str]:
    """A column that a template reads keeps its name and meaning. Any other may take a role that is still open."""
    rows, cells = table.rows, table.rows[0].cells
    by_name = set[str]().union(*(look.variables for look in table.looks))
    is_designed = any(look.is_layout for look in table.looks)
    wanted = set(ROLES) if is_designed else {"count", "answer"} | (by_name - {"category", "credit"})
    own = by_name | {"count", "credit"} if is_designed else {*by_name, "count", "answer", "credit"}
    settled = {role: role for role in ROLES if role in cells and role in own and role not in chosen.values()} | chosen
    # A layout names a column by its heading, unless that is a role's name.
    named = {column for look in table.looks for column in look.list_headings() if column not in ROLES}
    jobs = {*table.side_columns.values(), *([CONDITION] if table.has_variants else [])}
    roles = assign_roles(rows, wanted, settled, by_name | jobs, named, guesses=is_designed)
    if not is_designed and not by_name & {*cells, *roles}:
        return assign_roles(rows, wanted, settled, by_name | jobs, named, guesses=True)
    return roles
