"""The form for a row of any deck's table."""

from collections.abc import Collection, Mapping

from generator.messages import Message, shortened
from generator.problems import BadValueError, Findings, suggestion
from generator.project.folder import PICTURE_SUFFIXES, File
from generator.project.forms import Changes, Field, Form, unused
from generator.project.grids import SPREADSHEETS
from generator.project.table_editing import EditableTable
from generator.project.tables import Row, read_table
from generator.project.values import slug

_LONGEST_NAME = 30
_PICTURE_COLUMNS = ("image", "emblem", "picture", "photo", "bild", "foto")


class DeckForm(Form):
    def __init__(self, file: File, columns: Collection[str]) -> None:
        self.file, self._expected = file, {*columns, "id", "count"}
        self._rows = read_table(file, Findings(), optional=self._expected)
        self.lines = [row.place.line or 0 for row in self._rows]
        written = self._rows[0].cells
        self._pictures = {*_PICTURE_COLUMNS} | {
            name for row in self._rows for name, cell in row.cells.items() if cell.lower().endswith(PICTURE_SUFFIXES)
        }
        self._columns = [name for name in dict.fromkeys((*written, "title", "text", "image")) if name in columns]

    def fields(self, index: int) -> list[Field]:
        row = self._rows[index]
        return [self._field(column, row) for column in dict.fromkeys((*self._columns, "count"))]

    def name(self, index: int) -> str:
        row = self._rows[index]
        return shortened(row["title"] or row["name"] or row["text"], _LONGEST_NAME) or f"#{index + 1}"

    def changed(self, index: int, values: Mapping[str, str]) -> Changes:
        fields = {field.name: field.value for field in self.fields(index)}
        for name in values.keys() - fields.keys():
            raise BadValueError(Message("edit.unknown_field", name=name, hint=suggestion(name, fields)))
        if not any(cell.strip() for cell in {**self._rows[index].cells, **values}.values()):
            # An empty row is no card, and the form would go on with the next one.
            values = {**values, "count": "1"}
        return {self.file: self._table().changed(self.lines[index], values)}

    def added(self, index: int, *, name: str | None) -> Changes:
        row = self._rows[index]
        values = {} if name is None else dict.fromkeys(row.cells, "") | self._fresh(row, name)
        return {self.file: self._table().with_copy(self.lines[index], values | self._distinct(row, values))}

    def removed(self, index: int) -> Changes:
        if len(self.lines) == 1:
            raise BadValueError(Message("edit.last_card"))
        return {self.file: self._table().without(self.lines[index])}

    def as_csv(self) -> bytes:
        table = EditableTable(self.file, self._expected)
        return table.saved(table.rows)

    @property
    def is_spreadsheet(self) -> bool:
        return self.file.path.suffix.lower() in SPREADSHEETS

    def _table(self) -> EditableTable:
        if self.is_spreadsheet:
            raise BadValueError(Message("edit.workbook", name=self.file.name))
        return EditableTable(self.file, self._expected)

    def _field(self, column: str, row: Row) -> Field:
        if column in self._pictures:
            return Field(column, "picture", row[column], "events")
        return Field(column, "count" if column == "count" else "line" if column == "title" else "text", row[column])

    def _fresh(self, _neighbour: Row, name: str) -> dict[str, str]:
        texts = [column for column in self._columns if column not in self._pictures]
        return dict.fromkeys(texts[:1], name) | {"count": "1"}

    def _distinct(self, row: Row, values: Mapping[str, str]) -> dict[str, str]:
        """What a new row may not share with any other."""
        wish = values.get("id", row["id"])
        return {"id": wish and unused(slug(wish), {slug(other["id"]) for other in self._rows}, "-")}
