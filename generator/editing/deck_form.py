"""The form for a row of any deck's table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from generator.core import limits
from generator.core.file_names import find_unused_name
from generator.core.messages import Message, Text, shorten
from generator.core.problems import BadValueError, Findings
from generator.drawing import framing
from generator.folder.files import File
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.folder.values import make_slug
from generator.game.forms import Field, FileChanges, Form, refuse_unknown
from generator.tables.editing import EditableTable
from generator.tables.grids import SPREADSHEETS
from generator.tables.header import Expected
from generator.tables.headings import ROLES
from generator.tables.reading import Row, read_table

_LONGEST_NAME = 30
_PICTURE_COLUMNS = ("image", "emblem", "picture", "photo", "bild", "foto")
Cells = Mapping[str, str]


class PlannedRow(NamedTuple):
    """A row of a table that is written anew."""

    # The record whose cells it starts with. None makes a new card.
    source: int | None
    values: Mapping[str, str] = {}


class Column(NamedTuple):
    name: str
    heading: str
    role: str = ""
    is_note: bool = False


class DeckForm(Form):
    # Whether its cards can show a column that the table does not have yet.
    takes_columns = False

    def __init__(self, file: File, columns: Collection[str], rows: list[Row] | None = None) -> None:
        self.file, self._expected = file, Expected(optional={*columns, "id", "count"})
        self._rows = rows or read_table(file, Findings(), optional=self._expected.optional)
        self._count, self._image = (self._rows[0].roles.get(role, role) for role in ("count", "image"))
        self.lines = [row.place.line or 0 for row in self._rows]
        self.is_spreadsheet = file.path.suffix.lower() in SPREADSHEETS
        written = self._rows[0].cells
        self._pictures = {*_PICTURE_COLUMNS} | {
            name for row in self._rows for name, cell in row.cells.items() if cell.lower().endswith(PICTURE_SUFFIXES)
        }
        self._columns = [name for name in dict.fromkeys((*written, "title", "text", "image")) if name in columns]

    @property
    def rows(self) -> Sequence[Row]:
        return self._rows

    @property
    def roles(self) -> Mapping[str, str]:
        """For each role that its cards have, the column. The table need not have that column yet."""
        return {role: role for role in ROLES if role in (*self._columns, "count")}

    @property
    def picture_columns(self) -> list[str]:
        return [field.name for field in self.list_fields(0) if field.kind == "picture"]

    def list_grid_fields(self, index: int) -> list[Field]:
        """The fields that make sense as a cell of a grid. They keep the table's order, as pasted rows do."""
        order = {column: at for at, column in enumerate(self._rows[index].cells)}
        fields = (field for field in self.list_fields(index) if field.kind not in ("focus", "zoom", "credit"))
        return sorted(fields, key=lambda field: order.get(field.name, len(order)))

    def list_colours(self) -> list[tuple[str, Text]]:
        """The colours that a card can be given: each as a cell, and in words."""
        return []

    def recolour(self, indices: Collection[int], colour: str) -> FileChanges:
        values = {self.roles["colour"]: colour}
        return self.rewrite([PlannedRow(at, values if at in indices else {}) for at in range(len(self._rows))])

    def list_fields(self, index: int) -> list[Field]:
        row = self._rows[index]
        return [
            field
            for column in dict.fromkeys((*self._columns, self._count))
            for field in (self._make_field(column, row), *self._list_framing_fields(column, row))
        ] + self.list_condition_fields(row["variant"])

    def cells(self, index: int) -> dict[str, str]:
        return dict(self._rows[index].cells)

    def rewrite_column(self, column: str, changed: Callable[[str], str]) -> FileChanges:
        """With every cell of a column put through `changed`."""
        if all(changed(row[column]) == row[column] for row in self._rows):
            return {}
        return {self.file: self._open_table().with_column(column, lambda cell: changed(cell.strip()))}

    def name(self, index: int) -> str:
        row = self._rows[index]
        return shorten(row["title"] or row["name"] or row["text"], _LONGEST_NAME) or f"#{index + 1}"

    def change(self, index: int, values: Mapping[str, str]) -> FileChanges:
        refuse_unknown(values, self._list_editable_columns(index))
        return {self.file: self._open_table().change(self.lines[index], self._complete_change(index, values))}

    def rewrite(
        self, entries: Sequence[PlannedRow], added: Sequence[Column] = (), *, new_name: str = ""
    ) -> FileChanges:
        """Makes `entries` the table's cards. A new card that needs a name and has none gets `new_name`."""
        self._check_size(len(entries))
        if len(self._rows[0].headings) + len(added) > limits.COLUMNS:
            raise BadValueError(Message("table.too_wide", limit=limits.COLUMNS))
        # Of the entries for one record, the first is that record and the others are copies.
        firsts = {entry.source: at for at, entry in reversed(list(enumerate(entries))) if entry.source is not None}
        others = [self._rows[source].cells | dict(entries[at].values) for source, at in firsts.items()]
        cards = []
        for at, (source, given) in enumerate(entries):
            cells = {} if source is None else self._rows[source].cells
            if source is None:
                values = self._complete_new_cells(given, new_name, others)
            elif firsts[source] == at:
                values = self._complete_change(source, given)
            else:
                values = self._make_distinct_cells(cells, others)
            if source is None or firsts[source] != at:
                others.append(cells | values)
            cards.append((None if source is None else self.lines[source], values))
        headings = {column.name: column.heading for column in added}
        return {self.file: self._open_table().with_cards(self.lines, cards, headings)}

    def _list_editable_columns(self, index: int) -> list[str]:
        return [field.name for field in self.list_fields(index)]

    def _check_size(self, count: int) -> None:
        if not count:
            raise BadValueError(Message("edit.last_card"))
        if count > limits.CARDS:
            raise BadValueError(Message("table.too_long", limit=limits.CARDS))

    def _complete_change(self, index: int, values: Mapping[str, str]) -> dict[str, str]:
        for column in (name for name in self._pictures & values.keys() if values[name] != self._rows[index][name]):
            # The focus, zoom and credit belonged to the old picture.
            values = self._make_framing_cells(column, values[column]) | dict(values)
            values = {"credit": "", **values} if column == self._image and self._rows[index]["image"] else values
        if not any(cell.strip() for cell in {**self._rows[index].cells, **values}.values()):
            # An empty row is no card, and the form would go on with the next one.
            values = {**values, self._count: "1"}
        return dict(values)

    def find_picture_column(self) -> str:
        """The column of the picture on the cards' fronts, or "" if they show none."""
        names = [field.name for field in self.list_fields(0) if field.kind == "picture" and field.name != "emblem"]
        return self._image if self._image in names else next(iter(names), "")

    def add_pictures(self, links: Mapping[int, str]) -> FileChanges:
        column = self.find_picture_column()
        rows = {self.lines[at]: {column: link, **self._make_framing_cells(column, link)} for at, link in links.items()}
        return {self.file: self._open_table().change_rows(rows)}

    def _make_framing_cells(self, column: str, _link: str) -> dict[str, str]:
        """The focus and zoom that a new picture starts with."""
        return {column + framing.FOCUS: "", column + framing.ZOOM: ""}

    def add(self, index: int, *, name: str | None) -> FileChanges:
        row = self._rows[index]
        values = {} if name is None else dict.fromkeys(row.headings, "") | self._make_new_cells(row, name)
        values |= self._make_distinct_cells(row.cells | values, [other.cells for other in self._rows])
        return {self.file: self._open_table().with_copy(self.lines[index], values)}

    def remove(self, index: int) -> FileChanges:
        if len(self.lines) == 1:
            raise BadValueError(Message("edit.last_card"))
        return {self.file: self._open_table().without(self.lines[index])}

    def encode_as_csv(self) -> bytes:
        table = EditableTable(self.file, self._expected)
        return table.encode(table.rows)

    def _open_table(self) -> EditableTable:
        if self.is_spreadsheet:
            raise BadValueError(Message("edit.workbook", name=self.file.name))
        return EditableTable(self.file, self._expected)

    def _make_field(self, column: str, row: Row) -> Field:
        if column in self._pictures:
            return Field(column, "picture", row[column], "events")
        kind = "count" if column == self._count else "line" if column == row.roles.get("title", "title") else "text"
        return Field(column, kind, row[column])

    def _list_framing_fields(self, column: str, row: Row) -> list[Field]:
        """The page shows them once there is a picture of one's own."""
        if column not in self._pictures:
            return []
        focus, zoom = row[column + framing.FOCUS], row[column + framing.ZOOM]
        detail: dict[str, object] = {"picture": row[column] if row[column].lower().endswith(PICTURE_SUFFIXES) else ""}
        with suppress(BadValueError):
            detail["focus"] = framing.parse_focus(focus)
        with suppress(BadValueError):
            detail["zoom"] = framing.parse_zoom(zoom)
        fields = [
            Field(column + framing.FOCUS, "focus", focus, detail),
            Field(column + framing.ZOOM, "zoom", zoom, detail),
        ]
        # A column such as "Fotograf" that holds the credits has a field of its own.
        has_credit_field = "credit" in self._columns or "credit" in row.roles.keys() - row.cells.keys()
        if column == self._image and not has_credit_field:
            fields.append(Field("credit", "credit", row["credit"], detail))
        return fields

    def _make_new_cells(self, _neighbour: Row, name: str) -> dict[str, str]:
        texts = [column for column in self._columns if column not in self._pictures]
        return dict.fromkeys(texts[:1], name) | {self._count: "1"}

    def _complete_new_cells(self, values: Mapping[str, str], name: str, _others: Sequence[Cells]) -> dict[str, str]:
        """Adds what a card cannot do without."""
        return dict(values) if any(values.values()) else self._make_new_cells(self._rows[-1], name)

    def _make_distinct_cells(self, cells: Cells, others: Sequence[Cells]) -> dict[str, str]:
        """What a new row may not share with any other."""
        wish = cells.get("id", "")
        return {"id": wish and find_unused_name(make_slug(wish), {make_slug(own.get("id", "")) for own in others}, "-")}
