"""The forms for game.toml: a game's name and colours, and its figures. The comments of game.toml stay as they are."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from generator.core.messages import Message
from generator.core.problems import Place
from generator.folder.files import File
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.folder.settings import CommonSettings, Key
from generator.folder.toml_editing import edit_toml
from generator.folder.values import Cmyk, parse_whole_number
from generator.game.forms import Field, FieldKind, FileChanges, Form, SettingField, refuse_unknown
from generator.game.schema import read_settings

_IMPRINT_KINDS: dict[str, FieldKind] = {"logo": "picture"}


def change_settings(folder: GameFolder, values: Mapping[Key, object]) -> FileChanges:
    return edit_settings(folder, lambda document: set_values(document, values))


def open_table(document: Any, key: Iterable[str | int], make_table: Callable[[], object] = dict) -> Any:
    """Returns the table at `key` in the data of game.toml, and adds it if it is missing."""
    table = document
    for name in key:
        table = table[name] if isinstance(name, int) else table.setdefault(name, make_table())
    return table


def set_values(document: Any, values: Mapping[Key, object], make_table: Callable[[], object] = dict) -> None:
    """Sets values by their keys in the data of game.toml. None removes a setting."""
    for (*tables, key), value in values.items():
        table = open_table(document, tables, make_table)
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value


def edit_settings(folder: GameFolder, edit: Callable[[Any], object]) -> FileChanges:
    return edit_toml(folder.file(GAME_FILE), edit, read_settings)


class SettingsForm(Form):
    def __init__(self, folder: GameFolder, settings: Iterable[SettingField]) -> None:
        self._folder = folder
        self.file, self.lines = folder.file(GAME_FILE), [1]
        self.settings = {".".join(map(str, setting.key)).removeprefix("look."): setting for setting in settings}

    def list_fields(self, index: int) -> list[Field]:
        return [
            Field(name, own.kind, str(own.value), own.detail, own.label, own.heading)
            for name, own in self.settings.items()
        ]

    def name(self, index: int) -> str:
        return ""

    def locate(self, place: Place) -> tuple[int, str] | None:
        if place.file != self.file.name:
            return None
        # Such as a rank, whose name is the first of its settings.
        is_entry = bool(place.setting) and isinstance(place.setting[-1], int)
        keys = {name: setting.key[:-1] if is_entry else setting.key for name, setting in self.settings.items()}
        return next(((0, name) for name, key in keys.items() if key == place.setting), None)

    def change(self, index: int, values: Mapping[str, str]) -> FileChanges:
        typed: dict[Key, object] = {}
        others: dict[File, bytes] = {}
        refuse_unknown(values, self.settings)
        for name, value in values.items():
            setting = self.settings[name]
            if setting.store:
                typed |= setting.store(value)
            else:
                typed[setting.key] = parse_whole_number(value, "amount") if setting.kind == "count" else value
            others |= setting.follow(value) if setting.follow else {}
        return {**others, **change_settings(self._folder, typed)}


def list_look_settings(settings: CommonSettings, families: list[str]) -> list[SettingField]:
    look = settings.look
    return [
        SettingField(("look", "group"), "line", look.group),
        SettingField(("look", "logo"), "picture", look.logo),
        SettingField(("look", "colour"), "colour", look.colour, detail=_format_inks(look.colour)),
        SettingField(("look", "accent"), "colour", look.accent, detail=_format_inks(look.accent)),
        SettingField(("look", "font"), "font", look.font, detail=families),
        SettingField(("look", "heading_font"), "font", look.heading_font, detail=families),
        SettingField(("title",), "line", settings.title),
        SettingField(("subtitle",), "line", settings.subtitle),
        *(
            SettingField(
                ("imprint", name),
                _IMPRINT_KINDS.get(name, "line"),
                value,
                Message(f"setting_label.imprint.{name}"),
                Message("setting_label.imprint"),
            )
            for name, value in settings.imprint
        ),
    ]


def _format_inks(colour: str) -> str:
    return " ".join(f"{ink:g}" for ink in colour.inks) if isinstance(colour, Cmyk) else ""
