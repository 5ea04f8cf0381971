"""The form for a card of a [[deck]] or [[token]], whose table may have any headings."""

from dataclasses import replace

from generator.core.messages import Message, Text
from generator.editing.deck_form import DeckForm
from generator.folder.files import File
from generator.game.decks.looks import BACK
from generator.game.decks.sides import is_replaced_by_answers
from generator.game.decks.table import DeckTable
from generator.game.forms import Field
from generator.game.kind import Sources
from generator.tables import contents
from generator.tables.editing import encode_csv
from generator.tables.headings import ROLES, make_label
from generator.tables.reading import Row

_USUAL_ROLES = ("title", "text", "image")


class ListForm(DeckForm):
    def __init__(self, table: DeckTable, sources: Sources, *, takes_answers: bool) -> None:
        first, roles, name = table.rows[0], table.roles, table.place.file
        super().__init__(table.file or File(name, sources.folder.root / name), (), table.rows)
        self._expected, self._is_folder = table.expected, not table.file
        self.is_spreadsheet |= self._is_folder
        names = set[str]().union(*(look.variables for look in table.looks))
        if any(look.is_layout for look in table.looks):
            names |= {*first.cells.keys() - table.list_control_columns(), *_USUAL_ROLES}
        wanted = {roles.get(name, name) for name in names}
        self._columns = [name for name in dict.fromkeys((*first.cells, *_USUAL_ROLES)) if name in wanted]
        back = table.defaults[BACK]
        if takes_answers and is_replaced_by_answers(back.name if back else ""):
            answer = roles.get("answer", "answer")
            self._columns = [*(name for name in self._columns if name != answer), answer]
        self._pictures |= {self._image} | {
            name
            for name in first.cells
            if contents.holds_mostly((row.cells[name] for row in table.rows), contents.is_picture)
        }

    def as_csv(self) -> bytes:
        if self._is_folder:
            return encode_csv([list(self._rows[0].cells), *(list(row.cells.values()) for row in self._rows)])
        return super().as_csv()

    def _make_field(self, column: str, row: Row) -> Field:
        return replace(super()._make_field(column, row), label=_label_column(column, row))

    def _make_new_cells(self, neighbour: Row, name: str) -> dict[str, str]:
        named = next(filter(None, map(neighbour.roles.get, ("title", "text"))), "")
        return {named: name, self._count: "1"} if named in self._columns else super()._make_new_cells(neighbour, name)


def _label_column(column: str, row: Row) -> Text:
    """The user's own heading. The page has words for the headings that are ours."""
    if (heading := row.headings.get(column, column)) in (*ROLES, "emblem"):
        return ""
    return make_label(heading) or Message("setting_label.column", number=column.rpartition("_")[2])
