"""The base of the kinds of game that are made from a list of words, of photos, or of both."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from generator.core.messages import Message
from generator.core.problems import Place
from generator.drawing import framing
from generator.folder.settings import Key, ListSettings
from generator.game.decks import columns, pictures
from generator.game.decks.rows import add_framing, read_row_count
from generator.game.decks.table import DeckTable, read_deck_table
from generator.game.forms import SettingField
from generator.game.kind import GameKind, Sources
from generator.game.list_cells import name_picture
from generator.tables.headings import make_column_name, make_label
from generator.tables.reading import Row, report_faults

_FOR_GAME, _NOTE = "game", "note"


@dataclass(frozen=True, eq=False)
class Entry:
    """A row of the list. Its title is translated, and its picture's link holds the focus and zoom."""

    row: Row
    title: str
    picture: str
    # An object on no ground, which is shown whole. A photo may be cropped.
    is_drawing: bool
    count: int

    @property
    def name(self) -> str:
        """Its title, or else its picture's. `check --json` and messages name it so."""
        return self.title or name_picture(self.picture)


class ListKind(GameKind):
    """Its `load` calls `read_table`, `read_entries`, and at last `report_columns`."""

    Settings: ClassVar[type[ListSettings]]
    # Its table in game.toml.
    name: ClassVar[str]
    tables = ("source",)

    table: DeckTable

    def __init__(self, settings: Any, sources: Sources) -> None:
        self.settings, self.sources, self.findings = settings, sources, sources.findings
        self.key: Key = (self.name,)
        self.deck = settings.describe_as_deck()
        self._rows: list[Row] = []
        self._read: set[str] = set()
        self._unused: list[str] = []

    def get_place(self, *setting: str | int) -> Place:
        return self.sources.settings_file.place(self.name, *setting)

    def read_table(self) -> list[Row]:
        """Returns the rows of the chosen variant. Raises GameError if the table cannot be read."""
        self.table = read_deck_table(self.deck, self.key, self.sources, self.findings)
        self._rows = [row for row in self.table.rows if self.sources.choice.has_row(row, self.findings)]
        return self._rows

    def find_column(self, headings: Iterable[str]) -> str:
        """Returns the first column that has one of these headings, or ""."""
        cells = self.table.rows[0].cells
        return next((name for name in map(make_column_name, headings) if name in cells), "")

    def find_title_column(self) -> str:
        """A list of phrases has no title, and is named by its text."""
        filled = (self.table.roles[role] for role in ("title", "text") if any(row[role] for row in self._rows))
        return next(filled, self.table.roles.get("title", ""))

    def find_text_column(self) -> str:
        """Returns the column of the entries' texts, or "" if there is none or it serves as their titles."""
        column = self.table.roles.get("text", "")
        return "" if column == self.find_title_column() else column

    def read_text(self, row: Row, column: str) -> str:
        """Returns a cell in the language being printed, and notes that its column is used. `column` may be ""."""
        cell = self.read_cell(row, column)
        return cell and self.sources.language.translate(cell, row.place, column)

    def read_cell(self, row: Row, column: str) -> str:
        """Like `read_text`, for a cell that is not translated."""
        if column not in row.cells:
            return ""
        self._read.add(column)
        return row.cells[column]

    def read_picture(self, row: Row, column: str) -> str:
        """Returns the link to a cell's picture. A missing picture is an error at that cell, and gives ""."""
        if link := self.read_cell(row, column):
            with self.findings.at(row.at(column)):
                self.sources.folder.picture(framing.split_link(link)[0])
                has_own_framing = row[column + framing.FOCUS] or row[column + framing.ZOOM]
                is_main = column == row.roles.get("image") and not has_own_framing
                return add_framing(link, row, "image" if is_main else column, self.findings)
        return ""

    def read_entries(self, *, title_column: str | None = None) -> list[Entry]:
        """Returns an entry for each row whose count is not 0."""
        title_column = self.find_title_column() if title_column is None else title_column
        entries = []
        for row in self._rows:
            if not (count := read_row_count(row, self.findings)):
                continue
            if count > 1:
                self.findings.warning(row.at("count"), Message("list.no_copies", count=count))
            picture = self.read_picture(row, row.roles.get("image", ""))
            is_drawing = pictures.is_drawing(picture, self.sources.folder)
            entries.append(entry := Entry(row, self.read_text(row, title_column), picture, is_drawing, count))
            self.sources.note_credit(row, entry.title)
        return entries

    def report_columns(self, printed: Iterable[Entry], also_read: Collection[str] = ()) -> None:
        """Warns of the filled columns that were not read, and notes which rows and columns a site may publish."""
        read, controls = {*self._read, *also_read}, self.table.list_control_columns()
        report_faults(self._rows, {*read, *controls}, self.findings)
        self._unused = columns.note_reading(self.deck, self.table, read, (), self.sources)
        if names := [Message("quoted", text=self.table.rows[0].headings[column]) for column in self._unused]:
            self.findings.warning(self.table.place, Message("list.unprinted_columns", count=len(names), names=names))
        places = {entry.row.place for entry in printed}
        for row in self._rows if self.table.file else ():
            self.sources.note_row(row, {*read, *controls}, is_printed=row.place in places)

    def list_column_settings(self) -> list[SettingField]:
        """For each column that is a note or has no place in the game: a choice between the two."""
        headings = self.table.rows[0].headings
        notes, key = [headings[column] for column in self.table.notes], (*self.key, "notes")
        uses = [(use, Message(f"setting_label.column_use.{use}")) for use in (_FOR_GAME, _NOTE)]

        def store(heading: str, use: str) -> dict[Key, object]:
            return {key: [other for other in notes if other != heading] + [heading] * (use == _NOTE)}

        return [
            SettingField(
                (*key, column),
                "choice",
                _NOTE if column in self.table.notes else _FOR_GAME,
                Message("setting_label.list_column", name=make_label(heading) or column.rpartition("_")[2]),
                detail=uses,
                store=partial(store, heading),
            )
            for column, heading in headings.items()
            if column in (*self.table.notes, *self._unused)
        ]
