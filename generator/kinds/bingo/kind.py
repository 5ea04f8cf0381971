"""Bingo as a kind of game."""

from typing import Annotated, ClassVar, Final, Literal

from pydantic import BeforeValidator, Field

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.core.messages import Message, Text, shorten
from generator.core.problems import BadValueError, OptionError, make_error
from generator.drawing.palette import load_palette
from generator.folder.settings import ListSettings
from generator.folder.sizes import CARD_SIZES
from generator.game.forms import SettingField
from generator.game.kind import Contents, Sources
from generator.game.list_kind import Entry, ListKind
from generator.game.unique_entries import check_distinct, list_origins
from generator.kinds.bingo.odds import GAMES, Odds, estimate_odds
from generator.kinds.bingo.sheets import GRIDS, Deal, choose_grid, count_possible_sheets, deal_sheets, list_lines
from generator.templating.layouts.estimates import measure_ems

MOST_SHEETS, MOST_ENTRIES = 500, 500
_AUTO: Final = "auto"
# Four small sheets fit on A4 and on Letter, or two large ones.
_SMALL, _LARGE = Size(92, 128), Size(128, 184)
# A longer title needs the cells of a large sheet. A grid of 5 always does.
_LONGEST_ON_SMALL = {3: 45, 4: 28, 5: -1}
_LONGEST_CLUE_ON_MINI = 110
_COLOURS = ("yellow", "water", "pink", "grass", "orange", "plum", "peach")


def _parse_grid(value: object) -> object:
    if str(value) not in (_AUTO, *map(str, GRIDS)):
        raise BadValueError(Message("bingo.no_grid", typed=value))
    return value if value == _AUTO else int(str(value))


class BingoSettings(ListSettings):
    """Makes it a bingo game: a different sheet for each player, and a card for each entry to call."""

    list_id: ClassVar[str] = "calls"
    offered: ClassVar[tuple[str, ...]] = ("title", "image", "text")
    # A short list could not fill as many sheets as the starter has.
    about_sample: ClassVar[tuple[str, ...]] = ("players",)

    grid: Annotated[Literal["auto", 3, 4, 5], BeforeValidator(_parse_grid)] = Field(
        _AUTO, description='The cells in a row. "auto" is the largest that suits the list.'
    )
    players: int = Field(12, ge=1, le=MOST_SHEETS // 2, description="How many sheets, unless --players says otherwise.")


class BingoKind(ListKind):
    Settings = BingoSettings
    name: ClassVar[str] = "bingo"

    settings: BingoSettings
    _deal: Deal
    _odds: Odds

    def __init__(self, settings: BingoSettings, sources: Sources) -> None:
        super().__init__(settings, sources)
        self._players = sources.choice.players or settings.players
        self._grid = GRIDS[0]
        self._is_distinct = False
        self._entries: list[Entry] = []
        # What the caller reads out before each entry's name, such as a riddle.
        self._clues: list[str] = []

    def load(self) -> None:
        if self._players > MOST_SHEETS:
            raise OptionError(Message("bingo.too_many_players", most=MOST_SHEETS))
        if len(self.read_table()) > MOST_ENTRIES:
            raise make_error(self.table.place, Message("bingo.too_many", most=MOST_ENTRIES))
        self._entries = self.read_entries()
        self._is_distinct = check_distinct(self._entries, self.sources)
        column = self.find_text_column()
        self._clues = [self.read_text(entry.row, column) for entry in self._entries]
        self.report_columns(self._entries)
        length = len(self._entries)
        grid = self._grid = choose_grid(length) if self.settings.grid == _AUTO else self.settings.grid
        if (lacking := grid * grid - length) > 0:
            if length < GRIDS[0] ** 2:
                raise make_error(self.table.place, Message("bingo.too_few", count=lacking, cells=grid * grid))
            raise make_error(self.get_place("grid"), Message("bingo.grid_too_large", count=lacking, cells=grid * grid))
        self._deal = deal_sheets(length, grid, self._players)
        self._odds = estimate_odds(self._deal.sheets, length, grid)
        if self._deal.distinct < self._players:
            is_certain = self._players > count_possible_sheets(length, grid)
            message = Message(
                "bingo.lines_must_repeat" if is_certain else "bingo.lines_repeat",
                number=self._deal.distinct,
                sheets=self._players,
            )
            self.findings.warning(self.table.place, message)

    def get_most_players(self) -> int:
        return self._players

    def describe_players(self) -> Message:
        return Message("bingo.players_hint")

    def make_contents(self) -> Contents:
        odds = self._odds
        facts = {
            "sheets": self._players,
            "cards": len(self._entries),
            "grid": self._grid,
            "calls": odds.median,
            "tie_percent": round(odds.ties * 100),
            "has_clues": any(self._clues),
        }
        lines = list_lines(self._grid)
        example = Design("bingo/lines.svg", {"grid": self._grid, "lines": [lines[1], lines[-3], lines[-2]]})
        return Contents([self._make_sheets(), self._make_cards()], dict(facts), [lambda: {"lines": example}])

    def summarise(self) -> dict[str, object]:
        grid, odds = self._grid, self._odds
        names = [[self._entries[at].name for at in sheet] for sheet in self._deal.sheets]
        found = {
            "sheets": [[sheet[at : at + grid] for at in range(0, len(sheet), grid)] for sheet in names],
            "grid": grid,
            "sheets_without_shared_line": self._deal.distinct,
            "first_bingo": {"early": odds.early, "median": odds.median, "late": odds.late, "mean": odds.mean},
            "ties": odds.ties,
            "games": GAMES,
        }
        return {"bingo": found}

    def list_notes(self) -> list[Text]:
        if not self._is_distinct:
            return []
        odds, sheets = self._odds, self._players
        notes: list[Text] = [Message("bingo.proven", sheets=sheets)] * (1 < sheets == self._deal.distinct)
        notes.append(Message("bingo.first", count=sheets, median=odds.median, lowest=odds.early, highest=odds.late))
        return notes + [Message("bingo.ties", share=odds.ties, games=GAMES)] * (sheets > 1)

    def list_settings(self) -> list[SettingField]:
        grids = [(str(grid), Message("bingo.setting.grid_of", number=grid, cells=grid * grid)) for grid in GRIDS]
        return [
            SettingField(
                ("bingo", "grid"),
                "choice",
                self.settings.grid,
                Message("bingo.setting.grid"),
                detail=[(_AUTO, Message("bingo.setting.grid_suited")), *grids],
                shown_on="sheets",
                store=lambda value: {("bingo", "grid"): _parse_grid(value)},
            ),
            SettingField(("bingo", "players"), "count", self.settings.players, Message("bingo.setting.players")),
        ]

    def _describe_entry(self, index: int) -> dict[str, object]:
        """Returns its values for the templates. A word has the same colour on all sheets and on its card."""
        entry = self._entries[index]
        return {
            "title": entry.title,
            "picture": entry.picture,
            "is_drawing": entry.is_drawing,
            "colour": load_palette()["colour"][_COLOURS[index % len(_COLOURS)]],
            "widest_word": max([1, *(measure_ems(word, is_bold=True) for word in entry.title.split())]),
        }

    def _make_sheets(self) -> Component:
        say, longest = self.sources.language.say, max(len(entry.title) for entry in self._entries)
        shared = {"grid": self._grid, "longest": longest, "name_label": say("bingo.name")}
        pieces = []
        for number, sheet in enumerate(self._deal.sheets, 1):
            cells, entries = list(map(self._describe_entry, sheet)), (self._entries[at] for at in sheet)
            design = Design("bingo/sheet.svg", shared | {"number": number, "cells": cells})
            pieces.append(Piece(f"sheet-{number}", self.get_place(), design, origins=list_origins(entries)))
        size = _SMALL if longest <= _LONGEST_ON_SMALL[self._grid] else _LARGE
        title = say("component.bingo_sheets")
        return Component("sheets", title, size, tuple(pieces), self.get_place(), stock="paper", icon="players")

    def _make_cards(self) -> Component:
        back = Design("plain-back", {"emblem": "bingo/emblem"})
        pieces = tuple(
            Piece(
                f"card-{number}",
                entry.row.place,
                Design("bingo/card.svg", {"entry": self._describe_entry(number - 1), "text": clue}),
                back,
                name=shorten(entry.title, 30),
                cells={
                    entry.row.roles[role]: cell for role, cell in (("image", entry.picture), ("text", clue)) if cell
                },
                origins=list_origins([entry]),
                has_running_id=True,
            )
            for number, (entry, clue) in enumerate(zip(self._entries, self._clues, strict=True), 1)
        )
        # A photo without a name cannot be called, so the whole group must make it out.
        is_shown = any(not entry.title for entry in self._entries)
        size = CARD_SIZES["poker" if is_shown or max(map(len, self._clues)) > _LONGEST_CLUE_ON_MINI else "mini"]
        title = self.sources.language.say("component.calls")
        return Component(self.settings.list_id, title, size, pieces, self.get_place())


KIND = BingoKind
