"""The fronts and backs of cards that come from a table: a deck's, and those that a kind computes from its list."""

from contextlib import suppress
from functools import cached_property

from generator.core.messages import Message
from generator.core.problems import GameError
from generator.editing.design_side import SIDE_SETTINGS, DesignColumn, DesignSide
from generator.folder.settings import Deck, Key
from generator.game.decks.cards import DeckReader
from generator.game.decks.looks import AUTO, BACK, Look
from generator.game.decks.sides import Card, LayoutSide, Numbering, SideContext, is_replaced_by_answers
from generator.game.decks.table import DeckTable
from generator.game.list_cards import ListCardKind
from generator.game.loading import LoadedGame
from generator.tables import contents
from generator.tables.headings import find_role, make_label
from generator.templating.layouts.writing import scale_text, write_layout


class _TableSide(DesignSide):
    """A side of cards that come from a table of the user's."""

    def __init__(self, game: LoadedGame, key: Key, deck: Deck, side: str) -> None:
        name = getattr(deck, SIDE_SETTINGS[side])
        super().__init__(game, deck.id, side, (*key, SIDE_SETTINGS[side]), name, deck.size, deck.shape)
        self._deck = deck

    @property
    def columns(self) -> list[DesignColumn]:
        table = self._setting.table
        assert table
        roles, first = {column: role for role, column in table.roles.items()}, table.rows[0]
        controls = set(table.list_control_columns()) - {table.roles.get("count"), table.roles.get("credit")}

        def describe(name: str) -> DesignColumn:
            heading = first.headings[name] if make_label(first.headings.get(name, "")) else name
            role, cells = roles.get(name, ""), (row.cells[name] for row in table.rows)
            holds_pictures = role == "image" or contents.holds_mostly(cells, contents.is_picture)
            return DesignColumn(name, heading, role, holds_pictures, heading)

        return [describe(name) for name in first.cells if name not in controls]

    def _find_look_to_restore(self) -> str | None:
        original = self._find_original()
        return AUTO if original is None and self._side == "front" else original

    def _name_guessed_roles(self, table: DeckTable) -> dict[Key, str | None]:
        """A role that was guessed would move to another column as soon as a box names its own by the heading."""
        return {
            (*self.key[:-1], "columns", role): table.rows[0].headings[column] or column
            for role, column in table.roles.items()
            if role not in (column, *self._deck.columns) and (find_role(column) or [""])[0] != role
        }


class DeckSide(_TableSide):
    @cached_property
    def _present_reader(self) -> DeckReader:
        return self._read_deck(self._deck)

    @cached_property
    def _reader(self) -> DeckReader:
        """The deck as it is read once this side is a layout, when more columns have roles."""
        if self._classify(self.name) in ("own layout", "built-in layout", "auto"):
            with suppress(GameError):
                return self._present_reader
        return self._read_deck(self._deck.model_copy(update={SIDE_SETTINGS[self._side]: AUTO}))

    def _read_deck(self, deck: Deck) -> DeckReader:
        return DeckReader(deck, self.key[:-1], self.sources, self._game.common)

    @property
    def _setting(self) -> SideContext:
        return self._reader.setting

    @property
    def _shown_name(self) -> str:
        """A deck with answers has a back even if its settings name none."""
        if self._side == "back" and is_replaced_by_answers(self.name):
            with suppress(GameError):
                look = self._present_reader.get_usual_look(BACK)
                return look.name if look else ""
        return self.name

    def _list_cards(self, side: LayoutSide) -> list[Card]:
        return self._reader.list_cards(side)

    def _list_filled(self) -> tuple[set[str], set[str]]:
        # A template prints none of the columns whose role only a layout would guess.
        known = {*(table := self._present_reader.table).roles, *table.rows[0].cells}
        used, always = super()._list_filled()
        return used & known, always & known

    def _list_settings_to_keep(self) -> dict[Key, str | None]:
        settings = {}
        with suppress(GameError):
            settings = self._name_guessed_roles(self._reader.table)
            # Only under an `auto` front do the answers get an `auto` back by themselves.
            back = self._present_reader.get_usual_look(BACK)
            if self._side == "front" and back and back.kind == "auto" and self._classify(self._deck.back) != "auto":
                settings[*self.key[:-1], BACK] = AUTO
        return settings


class ComputedSide(_TableSide):
    """A side of the cards that a kind computes from its list. Their backs must all be alike."""

    def __init__(self, game: LoadedGame, key: Key, deck: Deck, side: str, kind: ListCardKind) -> None:
        super().__init__(game, key, deck, side)
        self._kind, self._emblem = kind, kind.emblem or self._emblem

    @property
    def columns(self) -> list[DesignColumn]:
        return super().columns if self._side == "front" else []

    @cached_property
    def _setting(self) -> SideContext:
        if self._kind not in self._game.loaded_kinds or not self._kind.cards:
            raise GameError(self._game.sources.findings)
        return self._kind.describe_cards()._replace(sources=self.sources)

    @property
    def _shown_name(self) -> str:
        is_usual = self._side == "back" and self._classify(self.name) == "auto"
        return type(self._kind.settings).model_fields[BACK].default if is_usual else self.name

    def _write_auto(self) -> str:
        layout = self._kind.design_front().model_dump(mode="json", exclude_unset=True)
        return scale_text(write_layout(layout), self._setting.size, self._setting.shape)

    def _list_cards(self, side: LayoutSide) -> list[Card]:
        cards = self._kind.cards
        return [
            Card(
                card.id, card.name, side.make_design(card.row.cells, Numbering(card.id, at, len(cards), 1, card.copies))
            )
            for at, card in enumerate(cards, 1)
        ]

    def _list_objections(self, look: Look, side: LayoutSide) -> list[Message]:
        is_telling = self._side == "back" and (side.read or side.shows_numbers)
        return [Message("list.telling_back")] if is_telling else []

    def _list_settings_to_keep(self) -> dict[Key, str | None]:
        return self._name_guessed_roles(self._kind.table) if self._kind in self._game.loaded_kinds else {}
