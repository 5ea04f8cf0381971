"""The form for a game's name and colours. The comments of game.toml stay as they are."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from generator.games.game import LoadedGame
from generator.games.schema import read_settings
from generator.messages import Message
from generator.problems import BadValueError, Place, suggestion
from generator.project.folder import GAME_FILE, GameFolder
from generator.project.forms import Changes, Field, Form
from generator.project.settings import CommonSettings
from generator.project.toml_files import TomlFile


def settings_changed(folder: GameFolder, values: Mapping[tuple[str | int, ...], object]) -> Changes:
    """Refused if game.toml would no longer open, since no form could then mend it."""
    file = folder.file(GAME_FILE)
    document = tomlkit.parse(file.read_text())
    for (*tables, key), value in values.items():
        table: Any = document
        for name in tables:
            table = table[name] if isinstance(name, int) else table.setdefault(name, {})
        table[key] = value
    text = tomlkit.dumps(document)
    read_settings(TomlFile(file.name, text, document.unwrap()))
    return {file: text.encode()}


class LookForm(Form):
    def __init__(self, game: LoadedGame) -> None:
        self._folder, self._settings = game.sources.folder, game.settings
        self.file, self.lines = self._folder.file(GAME_FILE), [1]

    def fields(self, index: int) -> list[Field]:
        look = self._settings.look
        return [
            Field("group", "line", look.group),
            Field("logo", "picture", look.logo),
            Field("colour", "colour", look.colour),
            Field("accent", "colour", look.accent),
            Field("title", "line", self._settings.title),
            Field("subtitle", "line", self._settings.subtitle),
        ]

    def name(self, index: int) -> str:
        return ""

    def locate(self, place: Place) -> tuple[int, str] | None:
        names = (field.name for field in self.fields(0) if place.file == self.file.name)
        return next(((0, name) for name in names if place.setting == _key(name)), None)

    def changed(self, index: int, values: Mapping[str, str]) -> Changes:
        names = [field.name for field in self.fields(index)]
        for name in values.keys() - {*names}:
            raise BadValueError(Message("edit.unknown_field", name=name, hint=suggestion(name, names)))
        return settings_changed(self._folder, {_key(name): value for name, value in values.items()})


def _key(field: str) -> tuple[str, ...]:
    return (field,) if field in CommonSettings.model_fields else ("look", field)
