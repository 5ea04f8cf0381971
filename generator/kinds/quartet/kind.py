"""The quartet as a kind of game."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar, get_args

from pydantic import Field

from generator.core.messages import Message, Text, shorten
from generator.core.problems import make_error
from generator.folder.settings import CardListSettings, Key
from generator.folder.sizes import PieceSize
from generator.game.forms import SettingField
from generator.game.kind import Contents
from generator.game.list_cards import ListCard, ListCardKind
from generator.game.list_cells import (
    holds_pictures,
    list_cells,
    make_text_key,
    remove_markup,
)
from generator.game.list_kind import Entry
from generator.kinds.quartet import designing, sets, trumps
from generator.kinds.quartet.designing import CODE, PICTURE_ENDING, SET, SISTERS
from generator.kinds.quartet.figures import ARROWS, Figure, Winner, holds_figures, read_figure
from generator.tables import contents
from generator.tables.headings import name_by_position
from generator.tables.reading import Row
from generator.templating.layouts.schema import Layout
from generator.text.markup import escape_markup

_MOST_LISTED, _LETTERS = 10, "ABCD"
# To a layout "category" is the set, so a list's own column of that name goes by this one.
_OWN_CATEGORY = "own_category"
# Longer cells are printed as a text, and longer names of sisters are cut short.
_LONGEST_LISTED, _LONGEST_SISTER = 22, 48
# A column "Anzahl" with more different numbers than this holds a figure, and not the number of copies.
_MOST_DIFFERENT_COUNTS = 3
_RANGE = re.compile(r"\d\s*(?:[-–—]|bis|to)\s*\d")


class QuartetSettings(CardListSettings):
    """Makes it a quartet."""

    offered: ClassVar[tuple[str, ...]] = ("title", "image", "category")
    about_sample: ClassVar[tuple[str, ...]] = ("wins",)

    wins: dict[str, Winner] = Field(
        {}, description='For a figure, by its heading: whether "high" or "low" wins, or "none" if it is no trump.'
    )
    size: PieceSize = designing.SIZE
    back: str = Field("plain-back", description="As for a deck, but it must be the same on every card.")


class QuartetKind(ListCardKind):
    Settings = QuartetSettings
    name = "quartet"
    emblem = "quartet/emblem"

    settings: QuartetSettings
    _figures: Sequence[Figure] = ()

    def load(self) -> None:
        self._read_sets()
        entries, roles = self._entries, self.table.roles
        rows = [entry.row for entry in entries]
        free = self.list_free_columns(rows, (self._title, self._group, roles.get("image", ""), roles.get("colour", "")))
        self._inset = next((column for column in free if holds_pictures(rows, column)), "")
        words = [column for column in free if not holds_pictures(rows, column)]
        chosen = {contents.make_key(name): winner for name, winner in self.settings.wins.items()}
        self._figures = [read_figure(entries, own, chosen, self.sources) for own in words if holds_figures(rows, own)]
        self._trumps = [figure for figure in self._figures if figure.winner in ARROWS]
        numbers = {figure.column for figure in self._figures}
        self._texts = [own for own in words if own not in numbers and self._is_text(rows, own)]
        self._listed = [column for column in words if column not in self._texts]
        if len(self._listed) > _MOST_LISTED and self.settings.template == "auto":
            message = Message("quartet.too_many_figures", total=len(self._listed), limit=_MOST_LISTED)
            raise make_error(self.table.place.in_column(self._listed[_MOST_LISTED]), message)
        self.cards, self.unlisted = list(self._make_cards()), (_rename(self._group), *self._label_computed_columns())
        self._standings = trumps.rank_cards([figure.trump for figure in self._trumps])
        self._check_names()
        self._check_trumps()

    def design_front(self) -> Layout:
        rows = [card.row for card in self.cards]
        listed, texts = (list(map(_rename, columns)) for columns in (self._listed, self._texts))
        are_drawings = all(entry.is_drawing for entry in self._entries if entry.picture)
        return designing.design_card(
            designing.Content(rows, listed, texts, self._inset, bool(self._group), are_drawings)
        )

    def make_contents(self) -> Contents:
        front, language = self.make_front(), self.sources.language
        self.report_printed_columns(self._entries, front, needed=[self._group])
        if not front.printed & {CODE, *SISTERS}:
            self.findings.warning(self.get_place("template"), Message("quartet.no_codes"))
        deck = self.make_deck(front, language.say("quartet.cards"))
        labels = {
            winner: [
                escape_markup(language.translate(figure.label, self.table.place))
                for figure in self._trumps
                if figure.winner == winner and figure.label
            ]
            for winner in ARROWS
        }
        facts = {"cards": len(self.cards), "sets": len(self._sets), "trumps": len(self._trumps)}
        facts["has_gaps"] = any(None in figure.values for figure in self._trumps)
        facts["has_ranges"] = any(_RANGE.search(text) for figure in self._trumps for text in figure.texts)
        facts_of_trumps = {f"{winner}_wins": ", ".join(names) for winner, names in labels.items()}
        return Contents([deck], {**facts, **facts_of_trumps}, [partial(self.make_figures, "card", deck.pieces[:1])])

    def summarise(self) -> dict[str, object]:
        groups = {
            self._name_set(own) or str(number): [entry.name for entry in own.entries]
            for number, own in enumerate(self._sets, 1)
        }
        unbeatable, hopeless = ([entry.name for entry in found] for found in self._list_extremes())
        wins = {figure.label or figure.column: figure.winner for figure in self._trumps}
        return {"quartet": {"groups": groups, "wins": wins, "unbeatable": unbeatable, "hopeless": hopeless}}

    def list_notes(self) -> list[Text]:
        if any(len(own.entries) != sets.SIZE for own in self._sets):
            return []
        heading = self.table.rows[0].headings.get(self._group, "")
        made = Message("quartet.by_group" if self._group else "quartet.by_rows", count=len(self._sets), name=heading)
        if not self._trumps:
            return [made, Message("quartet.plain")]
        if any(self._list_extremes()):
            return [made]
        entry, standing = min(zip(self._entries, self._standings, strict=True), key=lambda own: max(own[1].wins))
        best = self._trumps[standing.wins.index(max(standing.wins))]
        values = {"name": entry.name, "label": self._label(best), "score": max(standing.wins)}
        return [made, Message("quartet.proven", total=len(self._entries) - 1, **values)]

    def list_settings(self) -> list[SettingField]:
        choices = [(winner, Message(f"quartet.wins.{winner}")) for winner in get_args(Winner)]
        return [
            SettingField(
                (self.name, "wins", figure.column),
                "choice",
                figure.winner,
                self._label(figure),
                Message("quartet.wins"),
                choices,
                shown_on=self.deck.id,
                store=partial(self._store_winner, figure),
            )
            for figure in self._figures
        ]

    def _store_winner(self, figure: Figure, winner: str) -> dict[Key, object]:
        """Also drops the settings for columns that are gone, which the studio has no other way to remove."""
        name = next((name for name in self.settings.wins if figure.is_called(name)), figure.label or figure.column)
        if not (stale := self._list_stale_settings()):
            return {(self.name, "wins", name): winner}
        kept = {key: value for key, value in self.settings.wins.items() if key not in stale}
        return {(self.name, "wins"): kept | {name: winner}}

    def _list_stale_settings(self) -> list[str]:
        return [name for name in self.settings.wins if not any(figure.is_called(name) for figure in self._figures)]

    def _read_sets(self) -> None:
        rows = self.read_table()
        if len({row["count"] for row in rows} - {"", "0"}) > _MOST_DIFFERENT_COUNTS and "count" not in rows[0].cells:
            self.drop_role("count")
        rows = [row for row in self._rows if row["count"] != "0"]
        if not rows:
            raise make_error(self.table.place, sets.ask_for_more(0))
        free = self.list_free_columns(rows, ())
        self._group = sets.find_group_column(rows, free) if len(free) > 1 else ""
        self._title = self.find_name_column(self._group)
        if "colour" in self.table.roles and not self._has_set_colours(rows):
            self.drop_role("colour")
        if not (entries := self.read_named_entries(self._title)):
            raise make_error(self.table.place, sets.ask_for_more(0))
        self._sets = sets.form_sets(entries, self._group, self.findings)
        self._entries = [entry for own in self._sets for entry in own.entries]

    def _has_set_colours(self, rows: Sequence[Row]) -> bool:
        """Whether the colours are those of the sets, and not a property of each entry."""
        colours: dict[object, set[str]] = {}
        for index, row in enumerate(rows):
            key = contents.make_key(row.cells[self._group]) if self._group else index // sets.SIZE
            colours.setdefault(key, set()).add(contents.read_colour(row["colour"]))
        are_codes = contents.holds_mostly((row["colour"] for row in rows), lambda cell: cell.startswith("#"))
        return are_codes or all(len(own) == 1 for own in colours.values())

    def _is_text(self, rows: Sequence[Row], column: str) -> bool:
        return column == self.table.roles.get("text") or max(map(len, list_cells(rows, column))) > _LONGEST_LISTED

    def _name_set(self, own: sets.CardSet) -> str:
        name = own.name and self.sources.language.translate(own.name, own.entries[0].row.place, self._group)
        return f"{name} {own.part}" if name and own.part else name

    def _label(self, figure: Figure) -> Text:
        return figure.label or Message("setting_label.column", number=figure.column.rpartition("_")[2])

    def _make_cards(self) -> Iterator[ListCard]:
        first = self.table.rows[0]
        title, image = self._title or "title", first.roles.get("image", "image")
        roles = {role: column for role, column in first.roles.items() if role != "answer" and column != title}
        roles |= {"title": title, "image": image, "category": SET}
        headings = {title: title, image: image, **first.headings, **self._label_computed_columns()}
        headings |= {figure.column: figure.label for figure in self._figures if figure.label}
        # The heading "category" is this program's, and no word to print.
        headings[_OWN_CATEGORY] = name_by_position(1)
        origins = {SET: self._group or SET, _OWN_CATEGORY: "category"}
        computed = (cells for number, own in enumerate(self._sets, 1) for cells in self._describe_set(own, number))
        ids = self.make_ids(self._entries)
        for index, (entry, own) in enumerate(zip(self._entries, computed, strict=True)):
            cells = entry.row.cells | self._read_cells(entry, index) | own | {title: entry.title, image: entry.picture}
            cells = {_rename(column): cell for column, cell in cells.items()}
            yield ListCard(ids[index], entry.name, Row(entry.row.place, cells, headings=headings, roles=roles), origins)

    def _read_cells(self, entry: Entry, index: int) -> dict[str, str]:
        cells = {figure.column: figure.texts[index] for figure in self._figures}
        cells |= {own: self.read_text(entry.row, own) for own in (*self._listed, *self._texts) if own not in cells}
        return cells | ({self._inset: self.read_picture(entry.row, self._inset)} if self._inset else {})

    def _describe_set(self, own: sets.CardSet, number: int) -> Iterator[dict[str, str]]:
        """Yields the computed cells of each of its cards."""
        codes = {entry: f"{number}{_LETTERS[at]}" for at, entry in enumerate(own.entries)}
        for entry, code in codes.items():
            cells = {CODE: code, SET: self._name_set(own) or str(number)}
            for name, sister in itertools.zip_longest(SISTERS, (other for other in codes if other is not entry)):
                cells[name] = f"**{codes[sister]}** {_shorten_title(sister.title)}".strip() if sister else ""
                cells[name + PICTURE_ENDING] = sister.picture if sister else ""
            yield cells

    def _label_computed_columns(self) -> dict[str, str]:
        labels = {CODE: Message("quartet.column.code"), SET: Message("quartet.column.set")}
        for number, name in enumerate(SISTERS, 1):
            labels[name] = Message("quartet.column.sister", number=number)
            labels[name + PICTURE_ENDING] = Message("quartet.column.sister_picture", number=number)
        return {column: self.write_heading(label) for column, label in labels.items()}

    def _check_names(self) -> None:
        first: dict[str, Entry] = {}
        for entry in self._entries:
            if not entry.title and not entry.row["image"]:
                self.findings.error(entry.row.at(self._title), Message("quartet.blank"))
            elif entry.title and (other := first.setdefault(make_text_key(entry.title), entry)) is not entry:
                message = Message("quartet.twice", name=entry.name, line=other.row.place.line)
                self.findings.warning(entry.row.at(self._title), message)

    def _list_extremes(self) -> tuple[list[Entry], list[Entry]]:
        """Returns the cards that no other beats, and those that beat no other."""
        ranked = list(zip(self._entries, self._standings, strict=False))
        unbeatable = [entry for entry, own in ranked if own.is_unbeatable]
        return unbeatable, [entry for entry, own in ranked if own.is_hopeless]

    def _check_trumps(self) -> None:
        for name in self._list_stale_settings() if self._figures else ():
            message = Message("quartet.no_figure", name=name, names=[figure.label for figure in self._figures])
            self.findings.warning(self.get_place("wins", name), message)
        if not any(extremes := self._list_extremes()):
            return
        index = trumps.find_figure_to_turn([figure.trump for figure in self._trumps])
        if index is None:
            remedy = Message("quartet.remedy.add")
        else:
            figure = self._trumps[index]
            remedy = Message(f"quartet.remedy.not_{figure.winner}", label=self._label(figure))
        for code, found in zip(("unbeatable", "hopeless"), extremes, strict=True):
            if found:
                message = Message(
                    f"quartet.trump.{code}", count=len(found), names=[entry.name for entry in found], reasons=remedy
                )
                self.findings.warning(found[0].row.place, message)


def _rename(column: str) -> str:
    return _OWN_CATEGORY if column == "category" else column


def _shorten_title(title: str) -> str:
    plain = remove_markup(title)
    is_short = len(plain) <= _LONGEST_SISTER and "\n" not in plain
    return title if is_short else escape_markup(shorten(plain, _LONGEST_SISTER))


KIND = QuartetKind
