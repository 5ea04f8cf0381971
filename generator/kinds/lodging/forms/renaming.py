"""Writes the new name of a resource, a tent or a term into a game's tables, settings and rules."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from generator.core.problems import BadValueError
from generator.folder.game_folder import GameFolder
from generator.folder.toml_editing import edit_toml, make_multiline_string
from generator.game.forms import FileChanges
from generator.kinds.lodging.rules.amounts import format_plain_amount, parse_amount
from generator.kinds.lodging.rules.effects import parse_effect
from generator.kinds.lodging.rules.settings import LodgingSettings, Resource
from generator.kinds.lodging.rules.words import replace_words
from generator.tables.editing import EditableTable
from generator.tables.grids import SPREADSHEETS
from generator.tables.header import Expected

_AMOUNTS = ("start_stock", "start_bonus", "energy_bonus")
# The endings of "der" and "jeder", and of "ein" and "dein", as subject, object and after "mit".
_STRONG = {"der": ("er", "en", "em"), "die": ("e", "e", "er"), "das": ("es", "es", "em")}
_WEAK = {"der": ("", "en", "em"), "die": ("e", "e", "er"), "das": ("", "", "em")}
_DETERMINERS: list[dict[str, tuple[str, ...]]] = [
    {"der": ("der", "den", "dem"), "die": ("die", "die", "der"), "das": ("das", "das", "dem")},
    {article: tuple(f"jed{end}" for end in ends) for article, ends in _STRONG.items()},
    *(
        {article: tuple(stem + end for end in ends) for article, ends in _WEAK.items()}
        for stem in ("ein", "kein", "dein")
    ),
]


class Naming(NamedTuple):
    article: str
    name: str
    plural: str


@dataclass(frozen=True)
class Renaming:
    old: Naming
    new: Naming
    settings: LodgingSettings
    # With the new name, if it is a resource's.
    resources: tuple[Resource, ...]
    is_german: bool

    def reword(self, text: str) -> str:
        """Replaces the old name and its plural, and in German the article before it too."""
        old, new = self.old, self.new
        many = new.plural or new.name
        after_mit = f"{many}n" if self.is_german and many.endswith(("e", "el", "er")) else many
        plurals = [old.plural] if old.plural else [old.name + end for end in (("e",) if self.is_german else ("s",))]
        words = {**{f"{plural}n": after_mit for plural in plurals}, **dict.fromkeys(plurals, many), old.name: new.name}
        for forms in _DETERMINERS if self.is_german else ():
            # Where subject and object look alike, it is taken for the subject only at the start of a sentence.
            for case, shape in ((0, str), (1, str), (2, str), (1, str.title), (2, str.title), (0, str.title)):
                before, after = (f"{shape(forms[own.article][case])} {own.name}" for own in (old, new))
                words[before] = after
        return replace_words(text, words)

    def rewrite_amount(self, text: str) -> str:
        """Leaves an amount alone that does not use the resource, or that cannot be read."""
        with suppress(BadValueError):
            amount = parse_amount(text, self.settings.resource)
            changed = format_plain_amount(amount, self.resources)
            return text if changed == format_plain_amount(amount, self.settings.resource) else changed
        return text

    def rewrite_effect(self, text: str) -> str:
        with suppress(BadValueError):
            if (effect := parse_effect(text, self.settings.resource, {})).amount:
                before = format_plain_amount(effect.amount, self.settings.resource)
                if (after := self.rewrite_amount(before)) != before:
                    return f"{effect.verb} {after}" + (effect.per and f" per {effect.per}")
        return text

    def rewrite_tables(self, folder: GameFolder) -> FileChanges:
        """A workbook is left as it is. Its amounts and events follow by the setting `formerly`."""
        columns: dict[str, dict[str, Callable[[str], str]]] = {
            "lodgings": {"price": self.rewrite_amount, "rent": self.rewrite_amount},
            "events": {"title": self.reword, "text": self.reword, "effect": self.rewrite_effect},
        }
        changes = {}
        for key, rewriters in columns.items():
            file = folder.read_table(getattr(self.settings, key), getattr(self.settings, f"{key}_sheet"))
            if file.path.suffix.lower() not in SPREADSHEETS:
                table = EditableTable(file, Expected(optional={*rewriters, "name", "colour"}))
                if (content := table.with_columns(rewriters)) != table.encode(table.rows):
                    changes[file] = content
        return changes

    def rewrite_rules(self, folder: GameFolder, name: str) -> FileChanges:
        def edit(document: Any) -> None:
            for section in document.get("section", ()):
                for key in ("title", "text"):
                    if (text := self.reword(written := str(section.get(key, "")))) != written:
                        section[key] = make_multiline_string(text.strip()) if "\n" in text else str(text)

        changes = edit_toml(folder.file(name), edit)
        return {file: content for file, content in changes.items() if content != file.read_text().encode()}

    def rewrite_settings(self, document: Any) -> None:
        variants = document.get("variant", ())
        for lodging in (document["lodging"], *(variant.get("set", {}).get("lodging", {}) for variant in variants)):
            for table, key in (*((lodging, key) for key in _AMOUNTS), (lodging.get("even", {}), "seat_bonus")):
                if key in table:
                    table[key] = self.rewrite_amount(str(table[key]))
            if (winner := lodging.get("winning_resource")) and self.rewrite_amount(f"1 {winner}") != f"1 {winner}":
                lodging["winning_resource"] = self.new.name
        for table, key in ((document, "subtitle"), *((variant, "hint") for variant in variants)):
            if key in table:
                table[key] = str(self.reword(str(table[key])))
        for variant in (variant for variant in variants if "lacks" in variant):
            variant["lacks"] = [str(self.reword(str(word))) for word in variant["lacks"]]

    def rewrite_meaning(self, meaning: str) -> str:
        """A sentence that explains a part of the old name, such as "CO₂", says nothing true of the new one."""
        meaning = str(self.reword(meaning))
        lost = set(re.findall(r"\w+", self.old.name)) - set(re.findall(r"\w+", self.new.name))
        return "" if lost & set(re.findall(r"\w+", meaning)) else meaning
