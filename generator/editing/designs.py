"""The fronts and backs that can be designed: what each is now, the layout to start from, and how to save one."""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import tomlkit

from generator.core import builtin
from generator.core.components import Component
from generator.core.file_names import find_unused_file_name
from generator.core.geometry import Size
from generator.core.messages import Message, Text
from generator.core.outlines import Shape
from generator.core.problems import BadValueError, Finding, Findings, GameError
from generator.editing.settings_form import edit_settings
from generator.folder.files import File
from generator.folder.settings import Deck, Key
from generator.folder.toml_files import TomlFile
from generator.game.decks import looks
from generator.game.decks.cards import DeckReader
from generator.game.decks.kind_sides import KindSideReader
from generator.game.decks.looks import AUTO, BACK, FRONT, Look
from generator.game.decks.sides import Card, LayoutSide, Numbering, Setting, design_layout, is_replaced_by_answers
from generator.game.decks.table import DeckTable
from generator.game.forms import FileChanges
from generator.game.kind import DesignableSide, Sources
from generator.game.list_cards import ListCardKind
from generator.game.loading import LoadedGame
from generator.tables import contents
from generator.tables.headings import find_role, make_label
from generator.templating.layouts import stand_ins
from generator.templating.layouts.schema import Layout
from generator.templating.layouts.writing import scale_text, write_layout

Source = Literal[
    "own layout", "built-in layout", "auto", "built-in template", "original", "own template", "picture", "none"
]
_SETTINGS = {"front": FRONT, "back": BACK}


class Column(NamedTuple):
    name: str
    # How a layout names it.
    heading: str
    role: str
    holds_pictures: bool
    # What the studio calls it.
    label: Text


class Trial(NamedTuple):
    """A layout on a side's own cards."""

    side: LayoutSide
    cards: list[Card]
    # What is wrong with it whatever the card, and yet lets it be drawn.
    findings: list[Finding]


class DesignSide(ABC):
    """The fronts or the backs of a component. `key` is the setting that names their look, and `name` its value."""

    _emblem = stand_ins.EmblemBack().emblem

    def __init__(self, game: LoadedGame, part: str, side: str, key: Key, name: str, size: Size, shape: Shape) -> None:
        self.key, self.name, self.size, self.shape = key, name, size, shape
        self._game, self._part, self._side, self._folder = game, part, side, game.sources.folder
        # What is found while trying a layout is no finding of the game.
        self.sources: Sources = replace(game.sources, findings=Findings(), origins=[])

    @property
    @abstractmethod
    def columns(self) -> list[Column]:
        """Raises GameError if the table cannot be read."""

    @cached_property
    def source(self) -> Source:
        return self._classify(self._shown_name)

    @property
    def file(self) -> File | None:
        return self._folder.find_file(self.name) if self.source == "own layout" else None

    @property
    def can_restore(self) -> bool:
        return self.source == "own layout"

    def read_layout(self) -> str | None:
        """The text to edit, for this size and shape, or None for a look that no layout can stand in for."""
        name = self._shown_name
        match self.source:
            case "own template":
                return None
            case "own layout" | "built-in layout":
                with self._raising_findings():
                    file = looks.find_look(name, self.sources).layout_file
                assert file
                return scale_text(file.text, self.size, self.shape)
            case "auto":
                return self._write_auto()
            case "picture":
                return write_layout(stand_ins.make_picture_layout(name, self._describe_outset()))
        if (beside := _find_layout_beside(name)).path.is_file():
            return scale_text(beside.read_text(), self.size, self.shape)
        outset = self._describe_outset()
        return write_layout(stand_ins.imitate_template(_drop_suffix(name) or "plain-back", outset, self._emblem))

    def try_layout(self, text: str) -> list[Card]:
        return self.start_trial(text).cards

    def start_trial(self, text: str) -> Trial:
        """Raises GameError if the text is no layout, or does not go with the table."""
        look = looks.read_layout("", self._parse(text))
        assert look.layout
        with self._raising_findings() as findings:
            setting = self._setting._replace(sources=replace(self.sources, findings=findings))
            side = LayoutSide(look.layout, look, setting)
        objections = (Finding("error", side.place, message) for message in self._list_objections(look, side))
        return Trial(side, self._list_cards(side), [*findings, *objections])

    def save(self, text: str) -> FileChanges:
        """Only a layout file that nothing else names is ever overwritten."""
        if self.source == "own template":
            raise BadValueError(Message("layout.own_template", name=self.name))
        given, original = self._parse(text).validate(Layout), self._find_original()
        if given.original != original:
            document = tomlkit.parse(text)
            document.pop("original", None)
            document.update({} if original is None else {"original": original})
            text = tomlkit.dumps(document)
        settings = self._list_settings_to_keep()
        if not (file := self.file) or self._count_uses(file) > 1:
            file = self._find_free_file()
            settings[self.key] = file.name
        return {file: text.encode(), **(self._write_settings(settings) if settings else {})}

    def restore(self) -> FileChanges:
        """Goes back to the look before the first save. The layout's file stays in the folder."""
        return self._write_settings({self.key: self._find_look_to_restore()}) if self.can_restore else {}

    @property
    def _shown_name(self) -> str:
        return self.name

    @property
    @abstractmethod
    def _setting(self) -> Setting:
        """Raises GameError if the table cannot be read."""

    @abstractmethod
    def _list_cards(self, side: LayoutSide) -> list[Card]: ...

    def _write_auto(self) -> str:
        return write_layout(design_layout(_SETTINGS[self._side], self._setting))

    def _list_objections(self, look: Look, side: LayoutSide) -> list[Message]:
        """Says why the game could not be played with this layout."""
        return []

    @abstractmethod
    def _find_look_to_restore(self) -> str | None:
        """None stands for the setting's default."""

    def _list_settings_to_keep(self) -> dict[Key, str | None]:
        """The settings to write down, because a layout would otherwise change what was chosen by itself."""
        return {}

    def _list_filled(self) -> tuple[set[str], set[str]]:
        """The roles and columns that any card fills, and those that all do."""
        rows = self._setting.rows
        names = {*rows[0].cells, *rows[0].roles} if rows else {"title"}
        used = {name for name in names if not rows or any(row[name] for row in rows)}
        return used, {name for name in used if all(row[name] for row in rows)}

    def _classify(self, name: str) -> Source:
        if not name:
            return "none"
        if name.lower().endswith(".toml"):
            return "own layout"
        with suppress(BadValueError, GameError):
            kind = looks.find_look(name, self.sources).kind
            if kind != "svg":
                return "built-in layout" if kind == "layout" else kind
            has_stand_in = _drop_suffix(name) in stand_ins.TEMPLATES or _find_layout_beside(name).path.is_file()
            if self._folder.is_built_in_template(name) and has_stand_in:
                return "built-in template"
        return "own template"

    def _describe_outset(self) -> stand_ins.Outset:
        logos = self._game.make_renderer().logos
        return stand_ins.Outset(self.size, self.shape, *self._list_filled(), logos, self._game.common)

    def _parse(self, text: str) -> TomlFile:
        return TomlFile.parse(self.file or self._find_free_file(), text)

    def _find_original(self) -> str | None:
        if self.source != "own layout":
            return self.name
        with suppress(BadValueError, GameError):
            layout = looks.find_look(self.name, self.sources).layout
            return layout.original if layout else None
        return None

    def _find_free_file(self) -> File:
        taken = {path.stem.casefold() for path in self._folder.root.iterdir()}
        return self._folder.locate_for_writing(find_unused_file_name(f"{self._part}-{self._side}", taken) + ".toml")

    def _count_uses(self, file: File) -> int:
        names = (posixpath.normpath(text.replace("\\", "/")) for text in _list_texts(self.sources.settings_file.data))
        return sum(name.casefold() == file.name.casefold() for name in names)

    def _write_settings(self, values: dict[Key, str | None]) -> FileChanges:
        def edit(document: Any) -> None:
            for (*tables, key), value in values.items():
                table = document
                for name in tables:
                    table = table[name] if isinstance(name, int) else table.setdefault(name, tomlkit.inline_table())
                if value is None:
                    table.pop(key, None)
                else:
                    table[key] = value

        return edit_settings(self._folder, edit)

    @contextmanager
    def _raising_findings(self) -> Iterator[Findings]:
        with (findings := Findings()).at(self.sources.settings_file.place(*self.key)):
            yield findings
        findings.raise_errors()


class _TableSide(DesignSide):
    """A side of cards that come from a table of the user's."""

    def __init__(self, game: LoadedGame, key: Key, deck: Deck, side: str) -> None:
        name = getattr(deck, _SETTINGS[side])
        super().__init__(game, deck.id, side, (*key, _SETTINGS[side]), name, deck.size, deck.shape)
        self._deck = deck

    @property
    def columns(self) -> list[Column]:
        table = self._setting.table
        assert table
        roles, first = {column: role for role, column in table.roles.items()}, table.rows[0]
        controls = set(table.list_control_columns()) - {table.roles.get("count"), table.roles.get("credit")}

        def describe(name: str) -> Column:
            heading, role = (
                first.headings[name] if make_label(first.headings.get(name, "")) else name,
                roles.get(name, ""),
            )
            cells = (row.cells[name] for row in table.rows)
            return Column(
                name, heading, role, role == "image" or contents.holds_mostly(cells, contents.is_picture), heading
            )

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


class _DeckSide(_TableSide):
    @cached_property
    def _present_reader(self) -> DeckReader:
        return self._read_deck(self._deck)

    @cached_property
    def _reader(self) -> DeckReader:
        """The deck as it is read once this side is a layout, when more columns have roles."""
        if self._classify(self.name) in ("own layout", "built-in layout", "auto"):
            with suppress(GameError):
                return self._present_reader
        return self._read_deck(self._deck.model_copy(update={_SETTINGS[self._side]: AUTO}))

    def _read_deck(self, deck: Deck) -> DeckReader:
        return DeckReader(deck, self.key[:-1], self.sources, self._game.common)

    @property
    def _setting(self) -> Setting:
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


class _ComputedSide(_TableSide):
    """A side of the cards that a kind computes from its list. Their backs must all be alike."""

    def __init__(self, game: LoadedGame, key: Key, deck: Deck, side: str, kind: ListCardKind) -> None:
        super().__init__(game, key, deck, side)
        self._kind, self._emblem = kind, kind.emblem or self._emblem

    @property
    def columns(self) -> list[Column]:
        return super().columns if self._side == "front" else []

    @cached_property
    def _setting(self) -> Setting:
        if self._kind not in self._game.loaded_kinds or not self._kind.cards:
            raise GameError(self._game.sources.findings)
        return self._kind.describe_cards()._replace(sources=self.sources)

    @property
    def _shown_name(self) -> str:
        is_usual = self._side == "back" and self._classify(self.name) == "auto"
        return type(self._kind.settings).model_fields[BACK].default if is_usual else self.name

    def _write_auto(self) -> str:
        size, shape = self._setting.size, self._setting.shape
        return scale_text(
            write_layout(self._kind.design_front().model_dump(mode="json", exclude_unset=True)), size, shape
        )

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


class _KindSide(DesignSide):
    def __init__(self, game: LoadedGame, component: Component, side: str, offer: DesignableSide) -> None:
        super().__init__(game, component.id, side, offer.key, offer.look, component.size, component.shape)
        self._component, self._offer = component, offer

    @property
    def columns(self) -> list[Column]:
        first, offer = self._setting.rows[0], self._offer
        return [
            Column(name, name, first.roles.get(name, ""), name in offer.pictures, offer.labels.get(name, name))
            for name in first.cells
        ]

    @property
    def can_restore(self) -> bool:
        return bool(self.name)

    def read_layout(self) -> str | None:
        if self.name:
            return super().read_layout()
        if isinstance(start := self._offer.start, str):
            return scale_text(_find_layout_beside(start).read_text(), self.size, self.shape)
        return write_layout(stand_ins.imitate_back(start, self._describe_outset()))

    @cached_property
    def _reader(self) -> KindSideReader:
        return KindSideReader(self._component, self._side, self._offer, self.sources, self._game.common)

    def _classify(self, name: str) -> Source:
        return super()._classify(name) if name else "original"

    @property
    def _setting(self) -> Setting:
        return self._reader.setting

    def _list_cards(self, side: LayoutSide) -> list[Card]:
        return self._reader.list_cards(side)

    def _list_objections(self, look: Look, side: LayoutSide) -> list[Message]:
        return self._reader.list_missing_columns(look, side)

    def _find_look_to_restore(self) -> str | None:
        return None


@dataclass(frozen=True)
class CardDesign:
    id: str
    title: str
    size: Size
    shape: Shape
    # Its table in game.toml.
    key: Key
    # By "front" and "back". A kind may offer only one of them.
    sides: dict[str, DesignSide]
    # What a kind offers has a fixed size and shape, and fixed columns.
    is_deck: bool = True

    @property
    def columns(self) -> list[Column]:
        """Those of its first side. A kind's backs have other columns than its fronts."""
        return next(iter(self.sides.values())).columns


def list_designs(game: LoadedGame) -> dict[str, CardDesign]:
    """By the component's id. No table is read until a side is asked for something that needs it."""
    components, designs = {component.id: component for component in game.components}, {}
    for kind in game.loaded_kinds:
        for name, offers in kind.list_designable_sides().items():
            if own := components.get(name):
                sides: dict[str, DesignSide] = {
                    side: _KindSide(game, own, side, offer) for side, offer in offers.items()
                }
                key = next(iter(offers.values())).key[:-1]
                designs[name] = CardDesign(name, own.title, own.size, own.shape, key, sides, is_deck=False)
    for deck_key, deck in game.decks.items():
        title = components[deck.id].title if deck.id in components else deck.title or deck.id
        owner = game.kinds.get(str(deck_key[0]))
        sides = {
            side: _ComputedSide(game, deck_key, deck, side, owner)
            if isinstance(owner, ListCardKind)
            else _DeckSide(game, deck_key, deck, side)
            for side in _SETTINGS
        }
        designs[deck.id] = CardDesign(deck.id, title, deck.size, deck.shape, deck_key, sides)
    return designs


def _find_layout_beside(template: str) -> File:
    """A built-in SVG template may have a layout of its name that looks like it."""
    return File(name := f"{_drop_suffix(template)}.toml", builtin.TEMPLATES / name)


def _drop_suffix(name: str) -> str:
    return name.removesuffix(".svg")


def _list_texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _list_texts(part)
