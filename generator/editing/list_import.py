"""Works out what bringing a list into a deck does: where each column goes, and which cards are new."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Literal

from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.drawing import framing
from generator.editing.card_matching import match_cards
from generator.editing.deck_form import Column, DeckForm, PlannedRow
from generator.editing.incoming_list import IncomingList
from generator.editing.list_form import ListForm
from generator.folder.game_folder import GameFolder
from generator.game.forms import FileChanges
from generator.tables.headings import GERMAN_NAMES, ROLES, make_column_name, make_label

# "update" changes the cards that the deck has and adds the others. "replace" also removes those that the list lacks.
Mode = Literal["add", "update", "replace"]
# What a column of the list is used for: a role, one of these three, or INTO and the name of a column of the deck.
PRINTED, NOTE, SKIPPED = "printed", "note", "skipped"
INTO = "column:"


class ListImport:
    def __init__(self, form: DeckForm, incoming: IncomingList, folder: GameFolder, chosen: Mapping[str, str]) -> None:
        """`chosen` holds the uses that the user has set, by the list's columns."""
        self._form, self._incoming, self._folder = form, incoming, folder
        self._first = incoming.rows[0]
        self._filled = [name for name in self._first.cells if any(row.cells[name] for row in incoming.rows)]
        self.offered = self._list_uses()
        self.uses = self._choose_uses(chosen)
        self._targets = self._find_targets()
        self._cards = self._read_cards(self._targets)
        roles = {**form.roles, **{column.role: column.name for column in self._targets.values() if column.role}}
        self.matches = match_cards([row.cells for row in form.rows], self._cards, roles)

    def plan(self, mode: Mode, new_name: str) -> tuple[FileChanges, list[int]]:
        """Gives the files to write, and the records that the list's rows will be."""
        form = self._form
        if not self._cards:
            raise BadValueError(Message("list.nothing_used"))
        cells = {cell for card in self._cards for cell in card.values()}
        used = {name: content for name, content in self._incoming.pictures.items() if name in cells}
        pictures = {self._folder.locate_for_writing(name): content for name, content in used.items()}
        if mode == "replace" and not self.matches and isinstance(form, ListForm) and form.takes_columns:
            columns = self._keep_own_columns()
            changes = form.replace_table(list(columns.values()), self._read_cards(columns))
            return {**changes, **pictures}, list(range(len(self._cards)))
        matches = {} if mode == "add" else self.matches
        brought = [self._make_entry(matches.get(at), card) for at, card in enumerate(self._cards)]
        entries = [] if mode == "replace" else [PlannedRow(index) for index in range(len(form.rows))]
        places = []
        for entry in brought:
            places.append(place := len(entries) if mode == "replace" or entry.source is None else entry.source)
            entries[place : place + 1] = [entry]
        added = [column for column in self._targets.values() if column.name not in form.rows[0].headings]
        return {**form.rewrite(entries, added, new_name=new_name), **pictures}, places

    def count_cards(self) -> int:
        return len(self._cards)

    def list_missing_pictures(self) -> list[str]:
        """The files that the list names for cards that have no picture yet."""
        pictures = {*self._form.picture_columns, *(own.name for own in self._targets.values() if own.role == "image")}
        cards = (self._make_entry(self.matches.get(at), card).values for at, card in enumerate(self._cards))
        names = dict.fromkeys(cell for card in cards for column, cell in card.items() if cell and column in pictures)
        return [name for name in names if not self._is_present(name)]

    def _list_uses(self) -> list[str]:
        form = self._form
        roles = [role for role in ROLES if form.takes_columns or role in form.roles]
        fields = (field.name for field in form.list_fields(0) if field.kind not in ("focus", "zoom"))
        others = [INTO + name for name in fields if name not in (*form.roles.values(), *roles)]
        return [*roles, *others, *[PRINTED] * isinstance(form, ListForm), NOTE, SKIPPED]

    def _choose_uses(self, chosen: Mapping[str, str]) -> dict[str, str]:
        uses: dict[str, str] = {}
        for name, use in (*chosen.items(), *self._guess_uses()):
            is_free = use in (PRINTED, NOTE, SKIPPED) or use not in uses.values()
            if name in self._filled and name not in uses and use in self.offered and is_free:
                uses[name] = use
        return {name: uses[name] for name in self._filled}

    def _guess_uses(self) -> Iterator[tuple[str, str]]:
        """Yields columns of the list with uses that they might have, the likeliest first."""
        form, guessed = self._form, self._incoming.roles
        roles = {column: role for role, column in form.roles.items()}
        known = {make_column_name(heading): name for name, heading in form.rows[0].headings.items()}
        known = {**{use.removeprefix(INTO): use.removeprefix(INTO) for use in self.offered if INTO in use}, **known}
        for name in self._filled:
            if column := known.get(name) or known.get(GERMAN_NAMES.get(name, "")):
                is_note = isinstance(form, ListForm) and column in form.table.notes
                yield name, NOTE if is_note else roles.get(column) or INTO + column
                yield name, PRINTED if isinstance(form, ListForm) else NOTE
        words = [role for role in ("title", "text") if any(row[form.roles.get(role, "")] for row in form.rows)]
        if len(own := [role for role in ("title", "text") if role in guessed]) == 1:
            # With one column of words on either side, those two belong together. An event cannot do without a text.
            wanted = words if len(words) == 1 else [] if isinstance(form, ListForm) else ["text"]
            yield from ((guessed[own[0]], role) for role in wanted)
        yield from ((name, role) for role, name in guessed.items())
        if not self._incoming.has_headings:
            for name, column in zip(self._first.cells, form.rows[0].cells, strict=False):
                if column not in (*form.picture_columns, form.roles.get("count")):
                    yield name, roles.get(column) or INTO + column
        for use in (PRINTED, NOTE):
            yield from ((name, use) for name in self._filled)

    def _find_targets(self) -> dict[str, Column]:
        """The deck's column for each of the list's."""
        form, headings = self._form, self._form.rows[0].headings
        targets: dict[str, Column] = {}
        for name, use in self.uses.items():
            column = use.removeprefix(INTO) if INTO in use else form.roles.get(use, "")
            if column in headings or (column and not form.takes_columns):
                targets[name] = Column(column, headings.get(column, column), use if use in ROLES else "")
        for name, use in self.uses.items():
            if name not in targets and use != SKIPPED:
                targets[name] = self._place_column(self._make_column(name), {own.name for own in targets.values()})
        return targets

    def _place_column(self, column: Column, filled: set[str]) -> Column:
        """It goes on in the deck's column of its name if that has the same job. Otherwise it may need a number."""
        form, name, headings = self._form, column.name, self._form.rows[0].headings
        is_note = name in form.table.notes if isinstance(form, ListForm) else True
        is_free = name in headings and name not in (*filled, *form.roles.values())
        if is_free and not column.role and column.is_note == is_note:
            return column
        unused = find_unused_name(name, {*filled, *headings, *map(make_column_name, headings.values())}, "_")
        return column._replace(name=unused, heading=column.heading + unused.removeprefix(name).replace("_", " "))

    def _keep_own_columns(self) -> dict[str, Column]:
        return {name: self._make_column(name) for name, use in self.uses.items() if use != SKIPPED}

    def _make_column(self, name: str) -> Column:
        use, heading = self.uses[name], self._first.headings[name]
        return Column(name, heading if make_label(heading) else name, use if use in ROLES else "", use == NOTE)

    def _read_cards(self, targets: Mapping[str, Column]) -> list[dict[str, str]]:
        printed = [column.name for column in targets.values() if not column.is_note]
        cards = ({column.name: row.cells[name] for name, column in targets.items()} for row in self._incoming.rows)
        return [card for card in cards if any(card[name] for name in printed)]

    def _make_entry(self, index: int | None, card: Mapping[str, str]) -> PlannedRow:
        """A card keeps its picture, unless the list brings another."""
        if index is None:
            return PlannedRow(None, card)
        row = self._form.rows[index]
        kept = [name for name in self._pictures if row[name] and not self._is_present(card.get(name, ""))]
        # An empty cell of the list does not erase the framing of a kept picture, or the card's credit.
        protected = {name + end for name in kept for end in (framing.FOCUS, framing.ZOOM)}
        protected.add(self._form.roles.get("credit", "credit"))
        values = {name: cell for name, cell in card.items() if name not in kept and (cell or name not in protected)}
        return PlannedRow(index, values)

    @cached_property
    def _pictures(self) -> list[str]:
        return self._form.picture_columns

    def _is_present(self, picture: str) -> bool:
        with suppress(BadValueError):
            return bool(picture and (picture in self._incoming.pictures or self._folder.picture(picture)))
        return False
