"""The kinds of game. Each is a folder in generator/kinds, named like its table in game.toml, and imported on demand."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from generator.core import builtin

if TYPE_CHECKING:
    from generator.game.kind import GameKind

_PACKAGE = "generator.kinds"


def list_kind_names() -> list[str]:
    return sorted(builtin.find_kinds())


def load_kind(name: str) -> "type[GameKind]":
    found: type[GameKind] = import_module(f"{_PACKAGE}.{name}.kind").KIND
    return found


def load_commands() -> list[Any]:
    """The click commands that the kinds add."""
    modules = (f"{_PACKAGE}.{name}.commands" for name in list_kind_names())
    return [command for module in modules if find_spec(module) for command in import_module(module).COMMANDS]
