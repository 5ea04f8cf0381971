"""TOML files that remember the line of every key, and are checked against a schema."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from generator.core.messages import Message
from generator.core.problems import Findings, GameError, Place, make_error
from generator.folder.files import File
from generator.folder.schemas import explain, get_setting_name

Key = tuple[str | int, ...]
_Model = TypeVar("_Model", bound=BaseModel)

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[\[\]{}=\n]''', re.DOTALL
)


@dataclass(frozen=True)
class TomlFile:
    name: str
    text: str
    data: dict[str, Any]

    @classmethod
    def read(cls, file: File) -> "TomlFile":
        return cls.parse(file, file.read_text())

    @classmethod
    def parse(cls, file: File, text: str) -> "TomlFile":
        """Take `text` as the content of `file`, which need not exist yet."""
        try:
            return cls(file.name, text, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            raise _explain_syntax_error(file, text, str(error)) from error

    def place(self, *key: str | int) -> Place:
        """Return the place of `key`. If the file lacks that key, the line is that of the nearest table around it."""
        holder = key
        while holder and holder not in self._lines:
            holder = holder[:-1]
        return Place(self.name, self._lines.get(holder), setting=key)

    def source_line(self, number: int) -> str:
        return self._source_lines[number - 1]

    def validate(self, model: type[_Model]) -> _Model:
        try:
            return model.model_validate(self.data)
        except ValidationError as invalid:
            findings = Findings()
            for error in invalid.errors():
                subject = get_setting_name(error) if error["type"] == "value_error" else ""
                findings.error(self.place(*error["loc"]), explain(error, model), *filter(None, [subject]))
            raise GameError(findings) from invalid

    @cached_property
    def _source_lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _lines(self) -> dict[Key, int]:
        lines: dict[Key, int] = {}
        array_lengths: dict[Key, int] = {}
        table: Key = ()
        for line, head in _find_statements(self.text):
            if head.startswith("["):
                names = _split_key(head)
                table = ()
                for depth, name in enumerate(names, 1):
                    table += (name,)
                    lines.setdefault(table, line)
                    if head.startswith("[[") and depth == len(names):
                        array_lengths[table] = array_lengths.get(table, 0) + 1
                    if table in array_lengths:
                        table += (array_lengths[table] - 1,)
                lines[table] = line
            else:
                lines[(*table, *_split_key(f"{head}= 0"))] = line
        return lines


def remove_comments(text: str) -> str:
    """Remove the comments from `text`, which must be valid TOML."""
    return _TOKEN.sub(lambda token: "" if token[0].startswith("#") else token[0], text)


def _find_statements(text: str) -> Iterator[tuple[int, str]]:
    """Yield each table header, and each key before its "=", with its line. `text` must be valid TOML."""
    line = first_line = 1
    start = depth = 0
    in_value = False
    for token in _TOKEN.finditer(text + "\n"):
        sign = token[0]
        depth += (sign in ("[", "{")) - (sign in ("]", "}"))
        line += sign.count("\n")
        if sign == "=" and not in_value:
            in_value = True
            yield first_line, text[start : token.start()].strip()
        elif sign == "\n" and depth == 0:
            if not in_value and (head := text[start : token.start()].strip()).startswith("["):
                yield first_line, head
            start, first_line, in_value = token.end(), line, False


@lru_cache(maxsize=1024)
def _split_key(statement: str) -> tuple[str, ...]:
    names: list[str] = []
    value: object = tomllib.loads(statement)
    while isinstance(value, dict) and value:
        name, value = next(iter(value.items()))
        names.append(name)
    return tuple(names)


def _explain_syntax_error(file: File, text: str, reason: str) -> GameError:
    lines = text.split("\n")
    position = re.search(r"at line (\d+)", reason)
    number = int(position[1]) if position else len(text.rstrip().split("\n"))
    source = lines[number - 1]
    if re.search("=\\s*[„“”‚‘’]", source):
        remedy = Message("hint.straight_quotes")
    elif "\u00a0" in source:
        remedy = Message("hint.no_break_space")
    elif "\\" in source:
        remedy = Message("hint.backslash")
    elif re.search(r"=\s*-?\d+,\d", source):
        remedy = Message("hint.decimal_point")
    elif "overwrite" in reason or "twice" in reason:
        remedy = Message("hint.set_twice")
    else:
        remedy = Message("hint.setting")
    return make_error(
        file.place(number), Message("toml.syntax", source=source, reason=reason.split(" (at ")[0].lower(), hint=remedy)
    )
