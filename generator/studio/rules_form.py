"""The form for a section of the rules. The comments of the file stay as they are."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit

from generator.components import Piece
from generator.games.rule_sheet import RulesFile
from generator.messages import Message
from generator.problems import BadValueError, Place, suggestion
from generator.project.folder import File
from generator.project.forms import Changes, Field, FieldKind, Form
from generator.project.toml_files import TomlFile
from generator.project.variants import terms

_FIELDS: dict[str, FieldKind] = {"title": "line", "text": "text"}


class RulesForm(Form):
    def __init__(self, file: File) -> None:
        written = TomlFile.read(file)
        self.file, self._sections = file, written.validated(RulesFile).section
        self.lines = [written.place("section", index).line or 1 for index in range(len(self._sections))]

    def fields(self, index: int) -> list[Field]:
        section = self._sections[index]
        texts = [Field(name, kind, getattr(section, name).strip()) for name, kind in _FIELDS.items()]
        return texts + self.condition_fields(section.variant)

    def name(self, index: int) -> str:
        return self._sections[index].title or f"#{index + 1}"

    def titles(self, pages: Iterable[Piece]) -> list[str]:
        """As they are printed, with the game's names filled in, and the variants that alone have them."""
        printed = {origin.place.setting: origin.value for page in pages for origin in page.origins}
        titles = {variant.id: variant.title for variant in self.variants}
        names = []
        for index, section in enumerate(self._sections):
            only = ", ".join(titles.get(name, name) for is_negated, name in terms(section.variant) if not is_negated)
            names.append((printed.get(("section", index, "title")) or self.name(index)) + (only and f" ({only})"))
        return names

    def locate(self, place: Place) -> tuple[int, str] | None:
        found = super().locate(place)
        return found and (found[0], "title" if place.setting[2:] == ("title",) else "text")

    def shows(self, index: int, piece: Piece) -> bool:
        return any(origin.place.setting[:2] == ("section", index) for origin in piece.origins)

    def changed(self, index: int, values: Mapping[str, str]) -> Changes:
        document: Any = tomlkit.parse(self.file.read_text())
        for name, value in values.items():
            if name not in (*_FIELDS, "variant"):
                raise BadValueError(Message("edit.unknown_field", name=name, hint=suggestion(name, _FIELDS)))
            document["section"][index][name] = _string(value)
        return self._saved(document)

    def added(self, index: int, *, name: str | None) -> Changes:
        document: Any = tomlkit.parse(self.file.read_text())
        entry = tomlkit.table()
        entry.update(document["section"][index].unwrap() if name is None else {"title": name, "text": "…"})
        document["section"].insert(index + 1, entry)
        return self._saved(document)

    def removed(self, index: int) -> Changes:
        if len(self.lines) == 1:
            raise BadValueError(Message("edit.cannot_delete"))
        document: Any = tomlkit.parse(self.file.read_text())
        del document["section"][index]
        return self._saved(document)

    def _saved(self, document: Any) -> Changes:
        """Refused if the file would no longer open, since no form could then mend it."""
        text = tomlkit.dumps(document)
        TomlFile(self.file.name, text, document.unwrap()).validated(RulesFile)
        return {self.file: text.encode()}


def _string(text: str) -> Any:
    return tomlkit.string(f"\n{text.strip()}", multiline=True) if "\n" in text.strip() else text
