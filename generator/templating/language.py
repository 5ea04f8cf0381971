"""The words of one language: spielpresse's own phrases, and the translation of a game's texts."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from generator.core import builtin
from generator.core.cells import Cell, get_original, make_cell
from generator.core.geometry import Size
from generator.core.messages import Message
from generator.core.problems import Findings, Place, make_error, suggest_name
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.folder.toml_files import TomlFile
from generator.tables.reading import read_table
from generator.tables.workbooks.rich_text import Unformatted
from generator.templating.compiled import BuiltIn
from generator.templating.sandbox import Sandbox

# A phrase's text, its file, and its key in that file.
_Phrase = tuple[str, TomlFile, tuple[str, ...]]
_FALLBACK = "en"
# The columns of texts.csv.
COLUMNS = ("original", "translation")


def format_decimal(value: float | Size, say: Callable[..., str], digits: str = "g") -> str:
    """Formats a number or a size with the language's decimal sign."""
    text = str(value) if isinstance(value, Size) else format(value, digits)
    return text.replace(".", say("decimal_sign")) if "." in text else text


class Language:
    """`written_in` is the language of the game's own files; for any other, translations/<code>/ is read."""

    def __init__(self, code: str, written_in: str, folder: GameFolder, findings: Findings) -> None:
        self.code = code
        self._folder, self._findings = folder, findings
        self._home = "" if code == written_in else f"translations/{code}/"
        self.is_translation = code != written_in
        self._sandbox = Sandbox()
        phrases, untranslated = _load_built_in_phrases(code.split("-")[0])
        self._phrases, self._untranslated = dict(phrases), set(untranslated)
        if folder.holds_game and (own := folder.find_file(f"{self._home}words.toml")):
            self._override_phrases(TomlFile.read(own))
        self._texts: dict[str, str] = {}
        # The translations that have been asked for, by their original.
        self.used_texts: dict[str, str] = {}
        if self._home and (texts := folder.find_file(f"{self._home}texts.csv")):
            rows = read_table(texts, findings, required=COLUMNS)
            self._texts = {row["original"]: str(row["translation"]) for row in rows}

    @property
    def decimal_sign(self) -> str:
        return str(self._phrases["decimal_sign"][0])

    def say(self, key: str, /, **values: object) -> str:
        """Returns one of spielpresse's phrases, such as "guide.title", with the values filled in."""
        if key not in self._phrases:
            raise make_error(
                Place("words.toml"), Message("phrase.missing", key=key, hint=suggest_name(key, self._phrases))
            )
        if key in self._untranslated:
            message = Message("phrase.untranslated", key=key)
            self._findings.warning(Place(f"{self._home}words.toml"), message)
        text, file, path = self._phrases[key]
        # Finding a line takes reading the whole file again, and only a user's phrase can be at fault.
        place = Place(file.name) if isinstance(text, BuiltIn) else file.place(*path)
        return self._sandbox.fill_text(text, values, place, self.decimal_sign)

    def translate(self, text: str, place: Place, column: str = "") -> str:
        """Translates a text of the game.

        It is looked up by its wording, so an edited text never keeps a stale translation.
        """
        is_value = isinstance(text, Cell) and not isinstance(text.original, Unformatted)
        if not self._home or is_value or not re.search(r"[^\W\d_]", re.sub(r"\{\{.*?\}\}", "", text)):
            return text
        if not (translation := self._texts.get(text) or self._texts.get(get_original(text))):
            self._findings.warning(place.in_column(column), Message("text.untranslated", text=text, folder=self._home))
            return text
        self.used_texts[text] = translation
        return make_cell(translation, text)

    def _override_phrases(self, file: TomlFile) -> None:
        for path, text in _flatten(file.data):
            key = ".".join(path)
            if key not in self._phrases:
                self._findings.error(
                    file.place(*path), Message("phrase.unknown", key=key, hint=suggest_name(key, self._phrases))
                )
            self._phrases[key] = (text, file, path)
            self._untranslated.discard(key)


@cache
def _load_built_in_phrases(code: str) -> tuple[dict[str, _Phrase], set[str]]:
    """Returns the phrases by key, and the keys of those that are in English because this language lacks them.

    Every game has those of every kind, since any template or words.toml may name them.
    """
    folders = {"languages": builtin.DATA / "languages"}
    folders |= {f"kinds/{name}/phrases": folder / "phrases" for name, folder in builtin.find_kinds().items()}
    phrases: dict[str, _Phrase] = {}
    untranslated: set[str] = set()
    for label, folder in folders.items():
        is_translated = (folder / f"{code}.toml").is_file()
        if (source := folder / f"{code if is_translated else _FALLBACK}.toml").is_file():
            file = TomlFile.parse(File(f"{label}/{source.name}", source), source.read_text(encoding="utf-8"))
            found = {".".join(path): (BuiltIn(text), file, path) for path, text in _flatten(file.data)}
            phrases |= found
            untranslated.update(() if is_translated else found)
    return phrases, untranslated


def _flatten(table: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, (*above, name))
        else:
            yield (*above, name), str(value).strip()
