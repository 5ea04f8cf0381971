"""The form for another language's wording of any record."""

import difflib
import re
from collections.abc import Mapping

from generator.core.components import Piece
from generator.core.messages import Message, Text
from generator.core.problems import Findings, Place
from generator.folder.game_folder import GameFolder
from generator.folder.settings import parse_language_code
from generator.game.forms import Field, FileChanges, Form, refuse_unknown
from generator.tables.editing import EditableTable, encode_csv
from generator.tables.header import Expected
from generator.tables.reading import read_table
from generator.templating.language import COLUMNS

_ORIGINAL = "original "
# Settings that are typed like a text, and are the same in every language.
_NEVER_TRANSLATED = re.compile(r"group|imprint\..+|(deck|token)\.\d+\.size")


class TranslationForm(Form):
    def __init__(self, original: Form, folder: GameFolder, language: str) -> None:
        self.original, self.lines = original, original.lines
        self.file = folder.locate_for_writing(f"translations/{parse_language_code(language)}/texts.csv")
        rows = read_table(self.file, Findings(), COLUMNS) if self.file.path.is_file() else []
        self._rows = {row["original"]: row for row in rows}

    def list_fields(self, index: int) -> list[Field]:
        """`detail` is the original."""
        return [
            Field(
                own.name,
                own.kind,
                row["translation"] if (row := self._rows.get(own.value)) else "",
                own.value,
                own.label,
                hint=self._suggest_earlier_translation(own.value),
            )
            for own in self.list_originals(index)
        ]

    def list_originals(self, index: int) -> list[Field]:
        """The original's fields that are translated in print."""
        return [
            own
            for own in self.original.list_fields(index)
            if own.kind in ("line", "text")
            and re.search(r"[^\W\d_]", re.sub(r"\{\{.*?\}\}", "", own.value))
            and not _NEVER_TRANSLATED.fullmatch(own.name)
        ]

    def _suggest_earlier_translation(self, text: str) -> Text:
        """A text that was reworded has lost its translation, which may need only as small a change."""
        near = [] if text in self._rows else difflib.get_close_matches(text, self._rows, 1, 0.75)
        return Message("edit.earlier_translation", text=self._rows[near[0]]["translation"]) if near else ""

    def cells(self, index: int) -> dict[str, str]:
        known_by = {_ORIGINAL + name: cell for name, cell in self.original.cells(index).items()}
        return known_by | super().cells(index)

    @staticmethod
    def read_original_cells(cells: Mapping[str, str]) -> dict[str, str]:
        return {name.removeprefix(_ORIGINAL): cell for name, cell in cells.items() if name.startswith(_ORIGINAL)}

    def name(self, index: int) -> str:
        return self.original.name(index)

    def locate(self, place: Place) -> tuple[int, str] | None:
        return self.original.locate(place)

    def shows(self, index: int, piece: Piece) -> bool:
        return self.original.shows(index, piece)

    def change(self, index: int, values: Mapping[str, str]) -> FileChanges:
        originals = {field.name: str(field.detail) for field in self.list_fields(index)}
        refuse_unknown(values, originals)
        name, *others = values
        # A translation is saved one text at a time.
        refuse_unknown(others, ())
        cells = dict(zip(COLUMNS, (originals[name], values[name]), strict=True))
        if not self._rows:
            return {self.file: encode_csv([COLUMNS, list(cells.values())])}
        table = EditableTable(self.file, Expected(COLUMNS))
        lines = {text: row.place.line or 0 for text, row in self._rows.items()}
        if line := lines.get(originals[name]):
            return {self.file: table.change(line, cells)}
        blank = dict.fromkeys(next(iter(self._rows.values())).cells, "")
        return {self.file: table.with_copy(max(lines.values()), blank | cells)}
