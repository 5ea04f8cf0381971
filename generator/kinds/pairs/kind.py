"""Pairs as a kind of game: twice the same, picture and word, or two things that belong together."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Literal, NamedTuple, get_args

from pydantic import Field

from generator.core.components import Component, Design, Origin, Piece
from generator.core.geometry import Size
from generator.core.messages import Message, Text
from generator.core.problems import make_error
from generator.folder.settings import CardListSettings
from generator.folder.sizes import PieceSize
from generator.game.decks.pictures import make_picture_keys
from generator.game.decks.sides import Side
from generator.game.forms import SettingField
from generator.game.kind import Contents
from generator.game.list_cards import ListCard, ListCardKind
from generator.game.list_cells import (
    is_camera_name,
    make_text_key,
    name_picture,
)
from generator.game.list_kind import Entry
from generator.game.pages import PAGE
from generator.kinds.pairs import partners, proof
from generator.kinds.pairs.designing import COLOURS, design_card
from generator.tables.reading import Row
from generator.templating.layouts.schema import Layout

Pairing = Literal["auto", "same", "word", "partner"]
# A computed column, which is 1 on a pair's first card and 2 on a second one that differs from it.
_HALF = "half"
_COLOUR = "pair_colour"
_LEAST_PAIRS, _SOLUTIONS_A_PAGE = 2, 16


class PairsSettings(CardListSettings):
    """Makes it a game of pairs."""

    offered: ClassVar[tuple[str, ...]] = ("title", "image", "answer")

    pairing: Pairing = Field(
        "auto",
        description="same: each card twice. word: a picture and its word. partner: an entry and what a second column"
        " holds. auto: partner if there is such a column, and else same.",
    )
    size: PieceSize = Size(60, 60)
    back: str = Field("pairs/back", description="As for a deck, but it must be the same on every card.")


class Half(NamedTuple):
    """What one card of a pair shows, and the columns that it comes from."""

    words: str
    picture: str
    words_column: str
    picture_column: str

    @property
    def name(self) -> str:
        return self.words or name_picture(self.picture)


class PairsKind(ListCardKind):
    Settings = PairsSettings
    name = "pairs"

    settings: PairsSettings

    def load(self) -> None:
        self.read_table()
        self._title = self.find_name_column()
        self._entries = self.read_named_entries(self._title)
        if len(self._entries) < _LEAST_PAIRS:
            raise make_error(self.table.place, Message("pairs.too_few", least=_LEAST_PAIRS))
        rows, self._image = [entry.row for entry in self._entries], self.table.roles.get("image", "")
        free = self.list_free_columns(rows, (self._title, self._image, self.table.roles.get("colour", "")))
        self._partner = partners.find_partner_words(rows, free), partners.find_partner_pictures(rows, free)
        self._pairing = self._choose_pairing()
        self._pairs = [self._make_pair(entry) for entry in self._entries]
        self.cards, self.unlisted = list(self._make_cards()), (_HALF, _COLOUR, *self._partner)

    def design_front(self) -> Layout:
        captions = (card.row["title"] for card in self.cards if card.row["image"])
        return design_card(captions, (card.row["title"] for card in self.cards if not card.row["image"]))

    def make_contents(self) -> Contents:
        front = self.make_front()
        self.report_printed_columns(self._entries, front, set_aside=() if self._pairing == "partner" else self._partner)
        self._check_partners(front)
        deck = self.make_deck(front, self.sources.language.say("pairs.cards"))
        # Through one layer of paper the fronts would show, so at home the backs are printed unless told otherwise.
        components = [replace(deck, has_content_backs=deck.has_backs)]
        if self._pairing == "partner":
            components.append(self._make_solutions())
        facts: dict[str, object] = {"pairs": len(self._pairs), "cards": 2 * len(self._pairs), "pairing": self._pairing}
        return Contents(components, facts, [lambda: self.make_figures("pair", self._choose_example(deck))])

    def summarise(self) -> dict[str, object]:
        return {"pairs": {"cards": [[half.name for half in pair] for pair in self._pairs], "pairing": self._pairing}}

    def list_notes(self) -> list[Text]:
        headings = self.table.rows[0].headings
        names = [headings[column] for column in self._partner if column]
        pairing = Message(f"pairs.made.{self._pairing}", count=len(self._pairs), names=names)
        return [pairing] if self.findings.error_count else [pairing, Message("pairs.proven")]

    def list_settings(self) -> list[SettingField]:
        choices = [(value, Message(f"pairs.pairing.{value}")) for value in get_args(Pairing)]
        key, label = (self.name, "pairing"), Message("pairs.pairing")
        return [SettingField(key, "choice", self.settings.pairing, label, detail=choices, shown_on=self.deck.id)]

    def _choose_pairing(self) -> Pairing:
        """A pairing that the list cannot give is an error, and the cards are then doubled so that they still show."""
        wanted, place = self.settings.pairing, self.get_place("pairing")
        if wanted == "auto":
            return "partner" if any(self._partner) else "same"
        if wanted == "partner" and not any(self._partner):
            self.findings.error(place, Message("pairs.no_partners"))
        elif wanted == "word" and not any(entry.title and entry.picture for entry in self._entries):
            self.findings.error(place, Message("pairs.no_words_or_pictures"))
        else:
            return wanted
        return "same"

    def _make_pair(self, entry: Entry) -> tuple[Half, Half]:
        own = Half(entry.title, entry.picture, self._title, self._image)
        if self._pairing == "same":
            return own, own
        if self._pairing == "word":
            return own._replace(words="", words_column=""), own._replace(picture="", picture_column="")
        words, picture = self.read_text(entry.row, self._partner[0]), self.read_picture(entry.row, self._partner[1])
        return own, Half("" if picture and is_camera_name(words) else words, picture, *self._partner)

    def _make_cards(self) -> Iterator[ListCard]:
        first = self.table.rows[0]
        title, image = self._title or "title", self._image or "image"
        roles = {
            role: column
            for role, column in first.roles.items()
            if column != title and role not in ("answer", "category")
        }
        roles |= {"title": title, "image": image}
        headings = {title: title, image: image, **first.headings, _HALF: self.write_heading(Message("pairs.half"))}
        # A template of the user's own may print further columns, on both cards.
        looks = self.table.looks
        named = {first.roles.get(name, name) for look in looks for name in (*look.variables, *look.list_headings())}
        is_same = self._pairing == "same"
        # Equal words alone are dull, and hard to remember. In other pairings a colour would tell the answer.
        colours = itertools.cycle(COLOURS)
        if is_coloured := is_same and not any(entry.picture or entry.row["colour"] for entry in self._entries):
            roles["colour"] = _COLOUR
            headings[_COLOUR] = self.write_heading(Message("pairs.colour"))
        for entry, pair, identifier in zip(self._entries, self._pairs, self.make_ids(self._entries), strict=True):
            cells = entry.row.cells | {
                column: self.read_text(entry.row, column) for column in named - {title, image} if column in first.cells
            }
            # A category that is not printed must not colour the cards either.
            cells = {column: cell for column, cell in cells.items() if column != "category" or column in named}
            cells |= {_COLOUR: next(colours)} if is_coloured else {}
            for number, half in enumerate(pair[:1] if is_same else pair, 1):
                own = cells | {title: half.words, image: half.picture, _HALF: str(number)}
                row = Row(entry.row.place, own, headings=headings, roles=roles)
                origins = {title: half.words_column, image: half.picture_column}
                yield ListCard(identifier + ("" if is_same else "ab"[number - 1]), half.name, row, origins, 1 + is_same)

    def _check_partners(self, front: Side) -> None:
        """It judges what the fronts print, which with a look of the user's own can be less than the list holds."""
        cards, roles = self.cards, self.cards[0].row.roles
        keys = make_picture_keys((card.row["image"] for card in cards), self.sources.folder)
        # Whoever designs a card from other columns alone tells the cards apart by those.
        worded = front.printed - front.pictured - {_HALF}
        worded = worded & {roles["title"]} or worded
        pairs = {entry.row.place: number for number, entry in enumerate(self._entries)}
        shown = [
            proof.Shown(
                pairs[card.row.place],
                " ".join(make_text_key(card.row.cells[column]) for column in sorted(worded)).strip(),
                keys.get(card.row["image"], "") if roles["image"] in front.printed else "",
            )
            for card in cards
        ]
        for card, own in zip(cards, shown, strict=True):
            if not own.words and not own.picture:
                self._report_blank(card, self._entries[own.pair])
        for clash in proof.find_clashes(shown):
            card, earlier = cards[clash.card], cards[clash.earlier]
            column = card.origins[roles["image" if clash.reason == "picture" else "title"]]
            names = {"name": self._entries[shown[clash.card].pair].name, "text": card.name}
            names["other"] = self._entries[shown[clash.earlier].pair].name
            message = Message(f"pairs.same.{clash.reason}", line=earlier.row.place.line, **names)
            report = self.findings.warning if clash.reason == "caption" else self.findings.error
            report(card.row.place.in_column(column), message)

    def _report_blank(self, card: ListCard, entry: Entry) -> None:
        columns = [column for column in card.origins.values() if column]
        if card.name:
            self.findings.error(self.get_place("template"), Message("pairs.blank.look"))
        # A picture that is named but missing has its error already.
        elif not entry.row.cells.get(card.origins[card.row.roles["image"]]):
            lacks = {"word": ("picture", "word"), "partner": ("entry", "partner")}.get(self._pairing, ("entry",))
            message = Message(f"pairs.blank.{lacks[card.row[_HALF] == '2']}", name=entry.name)
            self.findings.error(entry.row.at(next(iter(columns), "")), message)

    def _choose_example(self, deck: Component) -> list[Piece]:
        """A pair with pictures if there is one, and with short words."""
        _, place = min(
            ((not first.picture, len(first.words + second.words) // 30, number), entry.row.place)
            for number, ((first, second), entry) in enumerate(zip(self._pairs, self._entries, strict=True))
        )
        return [piece for piece in deck.copies if piece.place == place]

    def _make_solutions(self) -> Component:
        title, place = self.sources.language.say("pairs.solutions"), self.table.place
        pages = -(-len(self._pairs) // _SOLUTIONS_A_PAGE)
        pieces, each = [], -(-len(self._pairs) // pages)
        for page in range(pages):
            part = slice(page * each, (page + 1) * each)
            pairs, entries = self._pairs[part], self._entries[part]
            values = [[{"words": half.words, "picture": half.picture} for half in pair] for pair in pairs]
            origins = tuple(
                Origin(value, entry.row.at(column))
                for entry, pair in zip(entries, pairs, strict=True)
                for half in pair
                for value, column in ((half.words, half.words_column), (half.picture, half.picture_column))
                if value
            )
            design = Design("pairs/solutions.svg", {"heading": title, "pairs": values})
            pieces.append(Piece(f"solutions-{page + 1}", place, design, origins=origins))
        return Component("solutions", title, PAGE, tuple(pieces), place, "pages", "paper", "yes")


KIND = PairsKind
