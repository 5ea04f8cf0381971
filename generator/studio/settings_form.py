"""The forms for game.toml: a game's name and colours, and its figures. The comments of game.toml stay as they are."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from generator.games.schema import read_settings
from generator.messages import Message
from generator.problems import Place
from generator.project.files import File
from generator.project.folder import GAME_FILE, GameFolder
from generator.project.forms import Changes, Field, FieldKind, Form, Setting, refuse_unknown
from generator.project.settings import CommonSettings
from generator.project.toml_editing import edited
from generator.project.values import Cmyk, whole_number

_IMPRINT_KINDS: dict[str, FieldKind] = {"logo": "picture"}


def settings_changed(folder: GameFolder, values: Mapping[tuple[str | int, ...], object]) -> Changes:
    def edit(document: Any) -> None:
        for (*tables, key), value in values.items():
            table = document
            for name in tables:
                table = table[name] if isinstance(name, int) else table.setdefault(name, {})
            table[key] = value

    return settings_edited(folder, edit)


def settings_edited(folder: GameFolder, edit: Callable[[Any], object]) -> Changes:
    return edited(folder.file(GAME_FILE), edit, read_settings)


class SettingsForm(Form):
    def __init__(self, folder: GameFolder, settings: Iterable[Setting]) -> None:
        self._folder = folder
        self.file, self.lines = folder.file(GAME_FILE), [1]
        self.settings = {".".join(map(str, setting.key)).removeprefix("look."): setting for setting in settings}

    def fields(self, index: int) -> list[Field]:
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

    def changed(self, index: int, values: Mapping[str, str]) -> Changes:
        typed: dict[tuple[str | int, ...], object] = {}
        others: dict[File, bytes] = {}
        refuse_unknown(values, self.settings)
        for name, value in values.items():
            setting = self.settings[name]
            typed[setting.key] = whole_number(value, "amount") if setting.kind == "count" else value
            others |= setting.follow(value) if setting.follow else {}
        return {**others, **settings_changed(self._folder, typed)}


def look_settings(settings: CommonSettings, families: list[str]) -> list[Setting]:
    look = settings.look
    return [
        Setting(("look", "group"), "line", look.group),
        Setting(("look", "logo"), "picture", look.logo),
        Setting(("look", "colour"), "colour", look.colour, detail=_cmyk(look.colour)),
        Setting(("look", "accent"), "colour", look.accent, detail=_cmyk(look.accent)),
        Setting(("look", "font"), "font", look.font, detail=families),
        Setting(("look", "heading_font"), "font", look.heading_font, detail=families),
        Setting(("title",), "line", settings.title),
        Setting(("subtitle",), "line", settings.subtitle),
        *(
            Setting(
                ("imprint", name),
                _IMPRINT_KINDS.get(name, "line"),
                value,
                Message(f"setting_label.imprint.{name}"),
                Message("setting_label.imprint"),
            )
            for name, value in settings.imprint
        ),
    ]


def _cmyk(colour: str) -> str:
    return " ".join(f"{ink:g}" for ink in colour.inks) if isinstance(colour, Cmyk) else ""
