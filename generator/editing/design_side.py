"""A front or back that can be designed: what it is now, the layout to start from, and how to save one."""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

import tomlkit

from generator.core import builtin
from generator.core.file_names import find_unused_file_name
from generator.core.geometry import Size
from generator.core.messages import Message, Text
from generator.core.outlines import Shape
from generator.core.problems import BadValueError, Finding, Findings, GameError
from generator.editing.settings_form import edit_settings, set_values
from generator.folder.files import File
from generator.folder.settings import Key
from generator.folder.toml_files import TomlFile
from generator.game.decks import looks
from generator.game.decks.looks import BACK, FRONT, Look
from generator.game.decks.sides import Card, LayoutSide, SideContext, design_layout
from generator.game.forms import FileChanges
from generator.game.kind import Sources
from generator.game.loading import LoadedGame
from generator.templating.layouts import stand_ins
from generator.templating.layouts.schema import Layout
from generator.templating.layouts.writing import scale_text, write_layout

Source = Literal[
    "own layout", "built-in layout", "auto", "built-in template", "original", "own template", "picture", "none"
]
SIDE_SETTINGS = {"front": FRONT, "back": BACK}


class DesignColumn(NamedTuple):
    name: str
    # How a layout names it.
    heading: str
    role: str
    holds_pictures: bool
    # What the studio calls it.
    label: Text


class LayoutTrial(NamedTuple):
    """A layout on a side's own cards."""

    side: LayoutSide
    cards: list[Card]
    # The faults of the layout itself that do not keep it from being drawn.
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
    def columns(self) -> list[DesignColumn]:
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
                with self._raise_errors():
                    file = looks.find_look(name, self.sources).layout_file
                assert file
                return scale_text(file.text, self.size, self.shape)
            case "auto":
                return self._write_auto()
            case "picture":
                return write_layout(stand_ins.make_picture_layout(name, self._describe_inputs()))
        if (beside := find_layout_beside(name)).path.is_file():
            return scale_text(beside.read_text(), self.size, self.shape)
        inputs = self._describe_inputs()
        return write_layout(stand_ins.imitate_template(_drop_suffix(name) or "plain-back", inputs, self._emblem))

    def try_layout(self, text: str) -> list[Card]:
        return self.start_trial(text).cards

    def start_trial(self, text: str) -> LayoutTrial:
        """Raises GameError if the text is no layout, or does not go with the table."""
        look = looks.read_layout("", self._parse(text))
        assert look.layout
        with self._raise_errors() as findings:
            setting = self._setting._replace(sources=replace(self.sources, findings=findings))
            side = LayoutSide(look.layout, look, setting)
        objections = (Finding("error", side.place, message) for message in self._list_objections(look, side))
        return LayoutTrial(side, self._list_cards(side), [*findings, *objections])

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
    def _setting(self) -> SideContext:
        """Raises GameError if the table cannot be read."""

    @abstractmethod
    def _list_cards(self, side: LayoutSide) -> list[Card]: ...

    def _write_auto(self) -> str:
        return write_layout(design_layout(SIDE_SETTINGS[self._side], self._setting))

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
            has_stand_in = _drop_suffix(name) in stand_ins.TEMPLATES or find_layout_beside(name).path.is_file()
            if self._folder.is_built_in_template(name) and has_stand_in:
                return "built-in template"
        return "own template"

    def _describe_inputs(self) -> stand_ins.TemplateInputs:
        logos = self._game.make_renderer().logos
        return stand_ins.TemplateInputs(self.size, self.shape, *self._list_filled(), logos, self._game.common)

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
        return edit_settings(self._folder, lambda document: set_values(document, values, tomlkit.inline_table))

    @contextmanager
    def _raise_errors(self) -> Iterator[Findings]:
        with (findings := Findings()).at(self.sources.settings_file.place(*self.key)):
            yield findings
        findings.raise_errors()


def find_layout_beside(template: str) -> File:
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
