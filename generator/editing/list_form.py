"""The forms for a card of a [[deck]] or [[token]], and for an entry of a kind's list. A table may have any headings."""

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import tomlkit

from generator.core.file_names import find_unused_name
from generator.core.messages import LANGUAGES, Message, Text, Wording
from generator.core.problems import Findings
from generator.editing.deck_form import Column, DeckForm, PlannedRow
from generator.editing.deck_settings import COLOURS
from generator.editing.settings_form import change_settings
from generator.folder.files import File
from generator.folder.settings import CardListSettings, CommonSettings, Key, ListSettings
from generator.game.decks.looks import AUTO, BACK, FRONT
from generator.game.decks.sides import is_replaced_by_answers
from generator.game.decks.table import DeckTable, read_deck_table
from generator.game.forms import Field, FileChanges
from generator.game.kind import Sources
from generator.tables import contents
from generator.tables.editing import encode_csv
from generator.tables.headings import ROLES, make_label
from generator.tables.reading import Row
from generator.tables.roles import assign_roles

_USUAL_ROLES = ("title", "text", "image")
# What the template that a deck has by default can show. A deck that needs more is designed by `auto` from then on.
_PLAIN_TEMPLATE, _PLAIN_ROLES = "text-card", (*_USUAL_ROLES, "answer", "count", "credit")
_LONGEST_LINE = 30


class ListForm(DeckForm):
    def __init__(self, table: DeckTable, sources: Sources, key: Key, offered: Sequence[str] = _USUAL_ROLES) -> None:
        """`offered` are the roles or columns that get a field even if the table lacks them."""
        self.table, self.sources, self.key = table, sources, key
        first, roles, name = table.rows[0], table.roles, table.place.file
        super().__init__(table.file or File(name, sources.folder.root / name), (), table.rows)
        self._expected, self._is_folder = table.expected, not table.file
        self.is_spreadsheet |= self._is_folder
        front = table.defaults[FRONT]
        self._is_plain = bool(
            front and front.name == _PLAIN_TEMPLATE and sources.folder.is_built_in_template(_PLAIN_TEMPLATE)
        )
        self.takes_columns = self._is_plain or bool(front and front.kind == "auto")
        names = set[str]().union(*(look.variables for look in table.looks))
        if any(look.is_layout for look in table.looks):
            names |= {*first.cells.keys() - table.list_control_columns(), *offered}
        wanted = {roles.get(name, name) for name in names}
        self._columns = [name for name in dict.fromkeys((*first.cells, *offered)) if name in wanted]
        back = table.defaults[BACK]
        if key[0] == "deck" and is_replaced_by_answers(back.name if back else ""):
            answer = roles.get("answer", "answer")
            self._columns += [answer] * (answer not in self._columns)
        self._pictures |= {self._image} | {
            name
            for name in first.cells
            if contents.holds_mostly((row.cells[name] for row in table.rows), contents.is_picture)
        }

    @property
    def roles(self) -> Mapping[str, str]:
        free = {role: role for role in super().roles if role not in self.table.roles.values()}
        return free | dict(self.table.roles)

    def list_colours(self) -> list[tuple[str, Text]]:
        return self._colours if self.takes_columns or "colour" in self.roles else []

    def recolour(self, indices: Collection[int], colour: str) -> FileChanges:
        column = self._find_colour_column()
        entries = [PlannedRow(at, {column.name: colour} if at in indices else {}) for at in range(len(self._rows))]
        return self.rewrite(entries, [] if "colour" in self.table.roles else [column])

    def _find_colour_column(self) -> Column:
        """It may be a new one, or one that has been without a role since the deck's template prints no colours."""
        first, roles = self._rows[0], self.table.roles
        found = roles if "colour" in roles else assign_roles(self._rows, ["colour"], roles, (), (), guesses=False)
        if name := found.get("colour"):
            return Column(name, first.headings[name], "colour")
        return _make_role_column("colour", [Column(*own) for own in first.headings.items()])

    @functools.cached_property
    def _colours(self) -> list[tuple[str, Text]]:
        """A card prints the name of its colour, so the cells are names only in a table that has names already."""
        language = self.sources.folder.language.split("-")[0]
        say = Wording(language if language in LANGUAGES else LANGUAGES[0])
        has_names = contents.holds_mostly((row[self._find_colour_column().name] for row in self._rows), str.isalpha)
        labels = {name: Message(f"setting_label.card_colour.{name}") for name in COLOURS}
        choices = [(say(label) if has_names else contents.read_colour(name), label) for name, label in labels.items()]
        return [("", Message("setting_label.card_colour.none")), *choices]

    def rewrite(
        self, entries: Sequence[PlannedRow], added: Sequence[Column] = (), *, new_name: str = ""
    ) -> FileChanges:
        if not added:
            return super().rewrite(entries, new_name=new_name)
        headings, roles = self._rows[0].headings, {column: role for role, column in self.table.roles.items()}
        old = [
            Column(name, heading, roles.get(name, ""), name in self.table.notes)
            for name, heading in headings.items()
            if all(name != column.name for column in added)
        ]
        cards = [({} if source is None else self._rows[source].cells) | dict(values) for source, values in entries]
        added = [*added, *self._make_role_holders([*old, *added], cards, added)]
        needs_auto = any(not column.is_note and column.role not in _PLAIN_ROLES for column in added)
        settings = self._describe_columns([*old, *added], needs_auto=needs_auto)
        return {**super().rewrite(entries, added, new_name=new_name), **settings}

    def replace_table(self, columns: Sequence[Column], cards: Sequence[Mapping[str, str]]) -> FileChanges:
        """Starts the table afresh, with other columns."""
        self._check_size(len(cards))
        # By these two headings the header is found again, whatever the other columns are called.
        for role in ("image", "count"):
            if all(column.role != role for column in columns):
                columns = [*columns, _make_role_column(role, columns)]
        columns = [*columns, *self._make_role_holders(columns, cards, columns)]
        rows = [
            [column.heading for column in columns],
            *([card.get(own.name, "") for own in columns] for card in cards),
        ]
        return {self.file: encode_csv(rows), **self._describe_columns(columns, needs_auto=True)}

    def _make_role_holders(
        self, columns: Sequence[Column], cards: Sequence[Mapping[str, str]], settled: Sequence[Column]
    ) -> list[Column]:
        """Makes an empty column for each role that would otherwise be guessed for one of the `settled` columns."""
        names = [column.name for column in columns if not column.is_note]
        rows = [Row(self.table.place, {name: card.get(name, "") for name in names}) for card in cards]
        plain = {column.name for column in settled if not column.role and any(row[column.name] for row in rows)}
        holders: list[Column] = []
        while plain and self.takes_columns:
            chosen = {column.role: column.name for column in (*columns, *holders) if column.role}
            guessed = assign_roles(rows, ROLES, chosen, (), (), guesses=True)
            if not (unwanted := next((role for role, name in guessed.items() if name in plain), "")):
                break
            holders.append(_make_role_column(unwanted, [*columns, *holders]))
        return holders

    def _describe_columns(self, columns: Sequence[Column], *, needs_auto: bool) -> FileChanges:
        """Writes the roles into game.toml, so that they stay as they are when the cells change."""
        (roles := tomlkit.inline_table()).update({own.role: own.heading for own in columns if own.role})
        notes = [column.heading for column in columns if column.is_note]

        values: dict[Key, object] = {(*self.key, "columns"): roles or None, (*self.key, "notes"): notes or None}
        if needs_auto and self._is_plain:
            values[*self.key, FRONT] = AUTO
        return change_settings(self.sources.folder, values)

    def encode_as_csv(self) -> bytes:
        if self._is_folder:
            return encode_csv([list(self._rows[0].cells), *(list(row.cells.values()) for row in self._rows)])
        return super().encode_as_csv()

    def _make_field(self, column: str, row: Row) -> Field:
        field = replace(super()._make_field(column, row), label=_label_column(column, row))
        if column == row.roles.get("colour") and any(look.is_layout for look in self.table.looks):
            choices = dict(self._colours)
            own = field.value if field.value[:1] != "#" else Message("setting_label.card_colour.own")
            return replace(
                field, kind="choice", detail=[*choices.items(), *[(field.value, own)] * (field.value not in choices)]
            )
        return replace(field, kind="line") if column in self._short_columns and field.kind == "text" else field

    @functools.cached_property
    def _short_columns(self) -> set[str]:
        """Those that hold a category or a figure, and so need no more than a line."""
        names = {self.table.roles.get("category"), *self.table.list_other_columns()} & self._rows[0].cells.keys()
        cells = {name: [row.cells[name] for row in self._rows] for name in names if name}
        return {
            name for name, own in cells.items() if 0 < max(map(len, own)) <= _LONGEST_LINE and "\n" not in "".join(own)
        }

    def _make_new_cells(self, neighbour: Row, name: str) -> dict[str, str]:
        named = next(filter(None, map(neighbour.roles.get, ("title", "text"))), "")
        return {named: name, self._count: "1"} if named in self._columns else super()._make_new_cells(neighbour, name)


class EntryForm(ListForm):
    """For the list of a kind of game, which has each entry once."""

    def __init__(self, table: DeckTable, sources: Sources, key: Key, settings: ListSettings) -> None:
        super().__init__(table, sources, key, settings.offered)
        self._prints_colours = isinstance(settings, CardListSettings)
        # A list that was made for a deck may have counts to correct, and to a quartet they may be figures.
        self._has_counts = any(row[self._count] not in ("", "1") for row in self._rows)

    def list_fields(self, index: int) -> list[Field]:
        return [field for field in super().list_fields(index) if field.name != self._count or self._has_counts]

    def list_colours(self) -> list[tuple[str, Text]]:
        return super().list_colours() if self._prints_colours else []

    def _list_editable_columns(self, index: int) -> list[str]:
        # While the last such count is being corrected, the page still shows its field.
        return [*super()._list_editable_columns(index), self._count]

    def _make_new_cells(self, neighbour: Row, name: str) -> dict[str, str]:
        cells = super()._make_new_cells(neighbour, name)
        return {column: cell for column, cell in cells.items() if column != self._count}


def open_list_form(settings: CommonSettings, sources: Sources, key: Key) -> ListForm:
    table = read_deck_table(settings.decks_and_lists[key], key, sources, Findings())
    return (
        EntryForm(table, sources, key, settings.lists[key]) if key in settings.lists else ListForm(table, sources, key)
    )


def _make_role_column(role: str, others: Sequence[Column]) -> Column:
    name = find_unused_name(role, {column.name for column in others}, "_")
    return Column(name, name, role)


def _label_column(column: str, row: Row) -> Text:
    """The user's own heading. The page has words for the headings that are ours."""
    if (heading := row.headings.get(column, column)) in (*ROLES, "emblem"):
        return ""
    role = next((role for role in (*_USUAL_ROLES, "answer") if row.roles.get(role) == column), "")
    number = column.rpartition("_")[2]
    return make_label(heading) or (
        Message(f"setting_label.role.{role}") if role else Message("setting_label.column", number=number)
    )
