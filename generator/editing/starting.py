"""Makes a new game folder as a copy of a starter or of another game."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import Findings, Place, make_error
from generator.editing.archives import list_game_files
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.host.storage import write_all
from generator.tables.editing import EditableTable, encode_csv
from generator.tables.header import Expected
from generator.tables.reading import read_table
from generator.templating.language import COLUMNS


def refuse_occupied(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise make_error(Place(str(folder)), Message("folder.exists"))


def new_game(folder: Path, source: Path, replaced: Mapping[str, bytes], language: str | None = None) -> list[Path]:
    refuse_occupied(folder)
    return write_game(folder, read_game(source, language) | dict(replaced))


def write_game(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    return write_all((folder / name, content) for name, content in files.items())


def read_game(source: Path, language: str | None) -> dict[str, bytes]:
    """Reads all files of a game. A starter comes in `language`, if it has that translation."""
    files = {file.name: file.read_bytes() for file in list_game_files(source)}
    if source.is_relative_to(builtin.DATA):
        files.pop(builtin.STARTER_FILE, None)
        if language and (source / "translations" / language).is_dir():
            files = _swap_language(language, GameFolder(source), files)
    return files


def _swap_language(language: str, source: GameFolder, files: dict[str, bytes]) -> dict[str, bytes]:
    """Makes the translation the original and the original a translation, so that users edit the printed words."""
    import tomlkit

    from generator.folder.toml_editing import make_multiline_string

    settings = tomlkit.parse(files[GAME_FILE].decode())
    home, other = f"translations/{language}/", f"translations/{settings['language']}/"
    rows = read_table(source.file(f"{home}texts.csv"), Findings(), COLUMNS)
    texts = {row["original"]: row["translation"] for row in rows}

    def translate_text(text: str) -> str:
        # Amounts and effects hold names, as in "goto Lagerfeuer".
        return texts.get(text) or re.sub(r"\w+", lambda word: texts.get(word[0], word[0]), text)

    def translate_all(table: Any, translate: Callable[[str], str]) -> None:
        for key, value in list(table.items() if isinstance(table, dict) else enumerate(table)):
            if isinstance(value, dict | list):
                translate_all(value, translate)
            elif isinstance(value, str) and (text := translate(value)) != value:
                table[key] = make_multiline_string(text) if "\n" in text else text

    rules = tomlkit.parse(files[str(settings["rules"])].decode())
    translate_all(rules, lambda text: texts.get(text.strip(), text))
    translate_all(settings, translate_text)
    settings["language"] = language
    result = {name: content for name, content in files.items() if not name.startswith(home)}
    for name in [name for name in result if name.endswith(".csv")]:
        table = EditableTable(source.file(name), Expected())
        result[name] = table.encode([[translate_text(cell) for cell in cells] for cells in table.rows])
    return result | {
        GAME_FILE: tomlkit.dumps(settings).encode(),
        str(settings["rules"]): tomlkit.dumps(rules).encode(),
        f"{other}texts.csv": encode_csv([COLUMNS, *([new, old] for old, new in texts.items())]),
    }
