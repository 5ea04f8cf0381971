"""The form for a section of the rules. The comments of the file stay as they are."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from generator.core.components import Piece
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place
from generator.folder.files import File
from generator.folder.toml_editing import edit_toml, make_multiline_string, make_table
from generator.folder.toml_files import TomlFile
from generator.game.forms import Field, FieldKind, FileChanges, Form, refuse_unknown
from generator.game.rules.sheet import RulesFile
from generator.game.variants import parse_condition

_FIELDS: dict[str, FieldKind] = {"title": "line", "text": "text"}


class RulesForm(Form):
    def __init__(self, file: File) -> None:
        written = TomlFile.read(file)
        self.file, self._sections = file, written.validate(RulesFile).section
        self.lines = [written.place("section", index).line or 1 for index in range(len(self._sections))]

    def list_fields(self, index: int) -> list[Field]:
        section = self._sections[index]
        texts = [Field(name, kind, getattr(section, name).strip()) for name, kind in _FIELDS.items()]
        return texts + self.list_condition_fields(section.variant)

    def name(self, index: int) -> str:
        return self._sections[index].title or f"#{index + 1}"

    def titles(self, pages: Iterable[Piece]) -> list[str]:
        """As they are printed, with the game's names filled in, and the variants that alone have them."""
        printed = {origin.place.setting: origin.value for page in pages for origin in page.origins}
        titles = {variant.id: variant.title for variant in self.variants}
        names = []
        for index, section in enumerate(self._sections):
            only = ", ".join(
                titles.get(name, name) for is_negated, name in parse_condition(section.variant) if not is_negated
            )
            names.append((printed.get(("section", index, "title")) or self.name(index)) + (only and f" ({only})"))
        return names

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
