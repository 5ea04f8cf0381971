"""The form for a section of the rules. The comments of the file stay as they are."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from generator.core.components import Piece
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place
from generator.folder.files import File
from generator.folder.settings import CommonSettings
from generator.folder.toml_editing import edit_toml, make_multiline_string, make_table
from generator.folder.toml_files import TomlFile
from generator.game.forms import Field, FieldKind, FileChanges, Form, SettingField, refuse_unknown
from generator.game.rules.sheet import RulesFile
from generator.game.variants import parse_condition

_FIELDS: dict[str, FieldKind] = {"title": "line", "text": "text"}
_CREDITS_ICON = "paper"


class RulesForm(Form):
    def __init__(self, file: File) -> None:
        written = TomlFile.read(file)
        self.file, self.sections = file, written.validate(RulesFile).section
        self.lines = [written.place("section", index).line or 1 for index in range(len(self.sections))]

    def list_fields(self, index: int) -> list[Field]:
        section = self.sections[index]
        texts = [
            Field(name, kind, getattr(section, name).strip(), {"condition": section.variant})
            for name, kind in _FIELDS.items()
        ]
        return texts + self.list_condition_fields(section.variant)

    def name(self, index: int) -> str:
        return self.sections[index].title or f"#{index + 1}"

    def titles(self, pages: Iterable[Piece]) -> list[str]:
        """As they are printed, with the game's names filled in, and the variants that alone have them."""
        printed = {origin.place.setting: origin.value for page in pages for origin in page.origins}
        names = []
        for index in range(len(self.sections)):
            only = self.name_variants(index)
            names.append((printed.get(("section", index, "title")) or self.name(index)) + (only and f" ({only})"))
        return names

    def name_variants(self, index: int) -> str:
        """Returns the titles of the variants that alone print the section."""
        titles = {variant.id: variant.title for variant in self.variants}
        terms = parse_condition(self.sections[index].variant)
        return ", ".join(titles.get(name, name) for is_negated, name in terms if not is_negated)

    def find_place_for_house_rule(self) -> int:
        """Returns the section that a new one should follow: the last before the credits and any closing wide ones."""
        indices = range(len(self.sections))
        rules = [at for at in indices if self.sections[at].icon != _CREDITS_ICON and self.sections[at].layout != "wide"]
        return (rules or indices)[-1]

    def move(self, index: int, before: int) -> FileChanges:
        """Puts the section before the one that now has the index `before`, or at the end."""
        return self._edit_sections(lambda sections: sections.insert(before - (before > index), sections.pop(index)))

    def locate(self, place: Place) -> tuple[int, str] | None:
        found = super().locate(place)
        return found and (found[0], "title" if place.setting[2:] == ("title",) else "text")

    def shows(self, index: int, piece: Piece) -> bool:
        return any(origin.place.setting[:2] == ("section", index) for origin in piece.origins)

    def change(self, index: int, values: Mapping[str, str]) -> FileChanges:
        refuse_unknown(values, (*_FIELDS, "variant"))
        texts = {
            name: make_multiline_string(text.strip()) if "\n" in text.strip() else text for name, text in values.items()
        }
        return self._edit_sections(lambda sections: sections[index].update(texts))

    def add(self, index: int, *, name: str | None) -> FileChanges:
        def add(sections: Any) -> None:
            sections.insert(
                index + 1, make_table(sections[index].unwrap() if name is None else {"title": name, "text": "…"})
            )

        return self._edit_sections(add)

    def remove(self, index: int) -> FileChanges:
        if len(self.lines) == 1:
            raise BadValueError(Message("edit.cannot_delete"))
        return self._edit_sections(lambda sections: sections.pop(index))

    def _edit_sections(self, edit: Callable[[Any], object]) -> FileChanges:
        return edit_toml(self.file, lambda document: edit(document["section"]), lambda file: file.validate(RulesFile))


def list_about_settings(settings: CommonSettings) -> Iterator[SettingField]:
    """The age and the playing time, where the game states them."""
    for key in (key for key in ("age", "minutes") if key in settings.about.model_fields_set):
        label, heading = Message(f"setting_label.about.{key}"), Message("setting_label.about")
        yield SettingField(
            ("about", key), "count", getattr(settings.about, key), label, heading, fills=(f"about.{key}",)
        )
