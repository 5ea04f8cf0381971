"""A sheet as the reader of each file format gives it: its cells, and what is merged, hidden or lies over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.core import limits
from generator.core.messages import Message, Text
from generator.core.problems import BadValueError, Finding, Place
from generator.tables.workbooks.axes import Axis, name_cell
from generator.tables.workbooks.rich_text import PLAIN, Font, is_struck

_MOST_NAMED = 8


class BadCell(NamedTuple):
    """A cell that cannot be read. It is reported only if it turns out to be part of the table."""

    message: Message
    text: str


class Merge(NamedTuple):
    row: int
    column: int
    height: int
    width: int


class Picture(NamedTuple):
    """`name` is empty if the picture cannot be printed. `is_altered` says that the sheet crops, turns or mirrors it."""

    row: int
    column: int
    name: str
    is_in_cell: bool = False
    is_altered: bool = False


@dataclass
class Sheet:
    """Rows and columns are numbered from 1."""

    name: str
    # The sheet's file, for its notes.
    place: Place
    # By row. An empty cell is "".
    cells: dict[int, list[object]] = field(default_factory=dict)
    rows: Axis = field(default_factory=lambda: Axis(15))
    columns: Axis = field(default_factory=lambda: Axis(48))
    merges: list[Merge] = field(default_factory=list)
    # From the one at the back to the one in front.
    pictures: list[Picture] = field(default_factory=list)
    # The row and column of each cell that is struck through as a whole.
    struck: list[tuple[int, int]] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    height: int = 0
    width: int = 0

    def get(self, row: int, column: int) -> object:
        cells = self.cells.get(row, ())
        return cells[column - 1] if column <= len(cells) else ""

    def put(self, row: int, column: int, cell: object, font: Font = PLAIN) -> None:
        if is_struck(cell, font):
            self.struck.append((row, column))
        if row > self.height or column > self.width:
            self.extend_to(row, column)
        cells = self.cells.setdefault(row, [])
        if column > len(cells):
            cells += [""] * (column - len(cells))
        cells[column - 1] = cell

    def extend_to(self, row: int, column: int) -> None:
        """Refuse a cell far from the others, since each row is handed on at the sheet's full width."""
        self.height, self.width = max(self.height, row), max(self.width, column)
        if self.height * self.width > limits.GRID_CELLS or row > limits.TABLE_LINES:
            raise BadValueError(Message("workbook.stray_cell", cell=name_cell(row, column)))

    def list_filled_columns(self, row: int) -> list[int]:
        return [column for column, cell in enumerate(self.cells.get(row, ()), 1) if is_filled(cell)]

    def list_rows(self) -> Iterator[tuple[int, list[object]]]:
        for row in range(1, max(self.cells, default=0) + 1):
            cells = self.cells.get(row, [])
            yield row, cells and cells + [""] * (self.width - len(cells))

    def note(self, kind: str, names: Sequence[Text], count: int | None = None) -> None:
        """Warn once of some rows, columns or cells, if there are any. `count` is needed if `names` are ranges."""
        if names:
            shown = [*names[:_MOST_NAMED], *(["…"] if len(names) > _MOST_NAMED else [])]
            message = Message(f"workbook.note.{kind}", names=shown, count=count or len(names))
            self.notes.append(Finding("warning", self.place, message))


def is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def make_bad_cell(kind: str, row: int, column: int, detail: str = "", text: str = "") -> BadCell:
    message = Message(f"workbook.cell.{kind}", cell=name_cell(row, column), text=detail)
    return BadCell(message, text or detail or "=")
