"""Changes a TOML file, and keeps its comments."""

from collections.abc import Callable
from typing import Any

import tomlkit

from generator.folder.files import File
from generator.folder.toml_files import TomlFile


def edit_toml(
    file: File, edit: Callable[[Any], object], check: Callable[[TomlFile], object] | None = None
) -> dict[File, bytes]:
    """Apply `edit` to the file's TOML, and return the new content without writing it.

    `check` should raise if the game would no longer open, since no form of the studio could then repair it.
    """
    edit(document := tomlkit.parse(file.read_text()))
    text = tomlkit.dumps(document)
    if check:
        check(TomlFile(file.name, text, document.unwrap()))
    return {file: text.encode()}


def make_table(values: dict[str, Any]) -> Any:
    entry = tomlkit.table()
    entry.update(values)
    return entry


def make_multiline_string(text: str) -> Any:
    """Make a multi-line TOML string whose text starts on a line of its own."""
    return tomlkit.string(f"\n{text}", multiline=True)
