"""The find-the-match game as a kind of game."""

from typing import ClassVar

from pydantic import Field

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.core.messages import Message, Text, shorten
from generator.core.problems import make_error
from generator.folder.settings import ListSettings
from generator.game.forms import SettingField
from generator.game.kind import Contents, Sources
from generator.game.list_kind import Entry, ListKind
from generator.game.pages import PAGE
from generator.game.unique_entries import check_distinct, list_origins
from generator.kinds.match import planes
from generator.kinds.match.packing import arrange
from generator.kinds.match.symbols import Symbol, SymbolMaker

# How far the symbols keep from the cut, in mm. A shop asks for 3, and a plate's outline adds 0.25.
MARGIN = 4
_EXAMPLE_DIAMETER = 70
# A booklet prints the rules smaller, and the words in their picture must stay legible there.
_BOOKLET_RESERVE = 1.32


class MatchSettings(ListSettings):
    """Makes it a find-the-match game: any two round cards share exactly one symbol."""

    list_id: ClassVar[str] = "symbols"

    diameter: int = Field(84, ge=50, le=180, description="Of a card, in mm. Up to 84, six fit on A4 and on Letter.")


class MatchKind(ListKind):
    Settings = MatchSettings
    name: ClassVar[str] = "match"

    settings: MatchSettings

    def __init__(self, settings: MatchSettings, sources: Sources) -> None:
        super().__init__(settings, sources)
        self._maker = SymbolMaker(sources)
        self._is_distinct = False
        self._entries: list[Entry] = []
        self._left_out: list[Entry] = []
        self._cards: list[tuple[int, ...]] = []

    def load(self) -> None:
        self.read_table()
        entries = self.read_entries()
        self._is_distinct = check_distinct(entries, self.sources)
        length, larger = planes.find_nearest_lengths(len(entries))
        self._entries, self._left_out = entries[:length], entries[length:]
        self.report_columns(self._entries)
        if not length:
            raise make_error(self.table.place, Message("match.too_few", count=larger - len(entries), least=larger))
        if self._left_out:
            names = [entry.name for entry in self._left_out]
            remedy = (
                Message("match.add", count=larger - len(entries), goal=larger) if larger else Message("match.largest")
            )
            message = Message("match.left_out", count=len(names), names=names, number=length, what=remedy)
            self.findings.warning(self._left_out[0].row.place, message)
        self._cards = planes.deal_symbols(length)

    def make_contents(self) -> Contents:
        say, diameter = self.sources.language.say, self.settings.diameter
        symbols = [self._maker.make(entry.picture, entry.title, at) for at, entry in enumerate(self._entries)]
        back = Design("match/back.svg", shape="circle")
        pieces = tuple(self._make_card(number, symbols, back) for number in range(len(self._cards)))
        title, size, place = say("component.symbols"), Size(diameter, diameter), self.get_place("diameter")
        components = [Component(self.settings.list_id, title, size, pieces, place, shape="circle")]
        if has_names := any(entry.picture and entry.title for entry in self._entries):
            components.insert(0, self._make_key())
        facts = {"cards": len(pieces), "symbols": len(self._cards[0]), "has_names": has_names}
        facts["has_words"] = any(symbol.word for symbol in symbols)
        placed = self._place_example(symbols)
        facts["is_example_short"] = len(placed[0]) < len(self._cards[0])
        example = Design("match/example.svg", {"cards": placed, "diameter": _EXAMPLE_DIAMETER})
        return Contents(components, dict(facts), [lambda: {"example": example}])

    def summarise(self) -> dict[str, object]:
        cards = [[self._entries[at].name for at in card] for card in self._cards]
        return {"match": {"cards": cards, "left_out": [entry.name for entry in self._left_out]}}

    def list_notes(self) -> list[Text]:
        return [Message("match.proven", number=len(self._cards), each=len(self._cards[0]))] * self._is_distinct

    def list_settings(self) -> list[SettingField]:
        label, diameter = Message("match.setting.diameter"), self.settings.diameter
        return [SettingField(("match", "diameter"), "count", diameter, label, shown_on=self.settings.list_id)]

    def _make_card(self, number: int, symbols: list[Symbol], back: Design) -> Piece:
        """A card belongs to the row of its first symbol, so that the studio shows it beside that row."""
        card, diameter = self._cards[number], self.settings.diameter
        placed = _place_symbols([symbols[at] for at in card], diameter, number)
        if not placed:
            longest = self._entries[max(card, key=lambda at: symbols[at].outline.least)]
            if longest.picture:
                self.findings.error(self.get_place("diameter"), Message("match.too_small", each=len(card)))
            else:
                self.findings.error(longest.row.at("title"), Message("match.too_long", name=longest.title))
        entry = self._entries[number]
        return Piece(
            f"card-{number + 1}",
            entry.row.place,
            Design("match/card.svg", {"symbols": placed}, shape="circle"),
            back,
            name=shorten(entry.title, 30),
            origins=list_origins(self._entries[at] for at in card),
            has_running_id=True,
        )

    def _make_key(self) -> Component:
        """Makes the page that names each picture, since a match is called by its name."""
        title, named = self.sources.language.say("component.match_key"), [own for own in self._entries if own.picture]
        shown = [{"title": own.title, "picture": own.picture, "is_drawing": own.is_drawing} for own in named]
        design = Design(
            "match/key.svg", {"heading": title, "entries": shown, "longest": max(len(own.title) for own in named)}
        )
        piece = Piece("key", self.get_place(), design, origins=list_origins(named))
        return Component("key", title, PAGE, (piece,), piece.place, "pages", "paper", icon="paper")

    def _place_example(self, symbols: list[Symbol]) -> list[list[dict[str, object]]]:
        """Arranges two cards for the rules' picture: those whose symbols need the least room."""
        symbols = [_enlarge_least(symbol) if symbol.word else symbol for symbol in symbols]
        cards = sorted(self._cards, key=lambda card: sum(symbols[at].outline.least for at in card))[:2]
        (shared,) = set(cards[0]) & set(cards[1])
        # The picture is smaller than the cards. If their words do not fit, it leaves out the longest.
        ranked = [sorted(card, key=lambda at: (at != shared, symbols[at].outline.least)) for card in cards]
        for count in range(len(cards[0]), 0, -1):
            shown = ([symbols[at] for at in card[:count]] for card in ranked)
            placed = [_place_symbols(own, _EXAMPLE_DIAMETER, seed) for seed, own in enumerate(shown)]
            if all(placed):
                return placed
        return [[], []]


def _enlarge_least(symbol: Symbol) -> Symbol:
    return symbol._replace(outline=symbol.outline._replace(least=symbol.outline.least * _BOOKLET_RESERVE))


def _place_symbols(symbols: list[Symbol], diameter: float, seed: int) -> list[dict[str, object]]:
    """Returns the template's values for each symbol, or nothing if they do not fit."""
    placements = arrange(tuple(symbol.outline for symbol in symbols), diameter / 2 - MARGIN, seed)
    return [symbol.describe(placement) for symbol, placement in zip(symbols, placements or (), strict=False)]


KIND = MatchKind
