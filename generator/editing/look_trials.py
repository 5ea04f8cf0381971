"""Loads a game with other settings for one deck, without saving them, to show and judge what they would print."""

from typing import Any

from generator.core.components import Component, Piece
from generator.core.messages import Text
from generator.core.problems import Finding, Level
from generator.editing.deck_settings import Settings, label_column
from generator.editing.designs import CardDesign
from generator.editing.settings_form import set_values
from generator.folder.game_folder import GameFolder
from generator.game.loading import LoadedGame, load_game
from generator.tables.reading import Row

_DECLARED = ("deck", "token", "board")


class LookTrial:
    def __init__(self, game: LoadedGame, design: CardDesign, settings: Settings) -> None:
        def edit(data: dict[str, Any], _: GameFolder) -> None:
            set_values(data, settings)
            # The other decks would only cost time.
            for name in _DECLARED:
                data[name] = [data[name][design.key[1]]] if design.key[0] == name else []
                # A deck that only some variant prints is shown all the same.
                for deck in data[name]:
                    deck.pop("variant", None)

        # Of two decks with one table, the rows would not tell which deck reads a column.
        tables = [(deck.source, deck.sheet) for deck in game.decks.values()]
        is_printed = any(own.id == design.id for own in game.components)
        is_loaded = is_printed and not settings and len(set(tables)) == len(tables)
        self.game = game if is_loaded else load_game(game.source, edit=edit, cache=game.cache, with_rules=False)
        self._design = design
        self._key = design.key if is_loaded or design.key[0] not in _DECLARED else (design.key[0], 0)
        self.component: Component | None = next((own for own in self.game.components if own.id == design.id), None)
        self._noted = {row.place: (row, read) for row, read, _ in self.game.sources.rows}

    def list_errors(self) -> list[Finding]:
        """Why the deck has no cards, or cannot have this look."""
        if self.component:
            return self._list_findings_at_settings("error")
        errors = [finding for finding in self.game.findings if finding.level == "error"]
        return [own for own in errors if own.message.code != "game.empty"] or errors

    def list_warnings(self) -> list[Finding]:
        """Unprinted answers are left to `find_unprinted_columns`."""
        warnings = self._list_findings_at_settings("warning")
        return [finding for finding in warnings if finding.message.code != "deck.answers_unprinted"]

    def _list_findings_at_settings(self, level: Level) -> list[Finding]:
        keys = {(*self._key, name) for name in ("size", *(side.key[-1] for side in self._design.sides.values()))}
        return [own for own in self.game.findings if own.level == level and own.place.setting in keys]

    def find_unprinted_columns(self) -> dict[str, Text]:
        """The labels of the filled columns that no card shows and that are no notes."""
        unprinted: dict[str, Text] = {}
        # What else a kind offers has fixed columns, and an error if one that it needs is left out.
        pieces = self._pieces if self._design.is_deck else ()
        noted = [self._noted[piece.place] for piece in pieces if piece.place in self._noted]
        read = {"id"}.union(*(columns for _, columns in noted))
        for row, _ in noted:
            for column in (own for own, cell in row.cells.items() if cell and own not in read and own not in unprinted):
                unprinted[column] = label_column(row.headings.get(column, column), column)
        return unprinted

    def choose_card(self, step: int) -> Piece:
        """Counts on from the first of the cards with the most filled cells, which shows a look best."""
        filled = [sum(map(bool, self._list_cells(piece))) for piece in self._pieces]
        return self._pieces[(filled.index(max(filled)) + step) % len(filled)]

    def find_longest_card(self) -> Piece:
        def measure(piece: Piece) -> int:
            shown = piece.cells.keys() - {*piece.picture_columns, *piece.back_columns}
            return sum(len(piece.cells[column]) for column in shown)

        return max(self._pieces, key=measure)

    @property
    def _pieces(self) -> tuple[Piece, ...]:
        return self.component.pieces if self.component else ()

    def _list_cells(self, piece: Piece) -> list[str]:
        """Its whole row, so that the same card is chosen whichever columns a look shows."""
        row: Row | None = self._noted[piece.place][0] if piece.place in self._noted else None
        return list((row or piece).cells.values())
