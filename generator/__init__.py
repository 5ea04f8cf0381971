"""spielpresse, a print-and-play generator.

The names in `__all__` are the public API and keep working in every later release. All submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from generator.api import Game, Part, Report, build, check, load
    from generator.core.problems import GameError, OptionError, Problem
    from generator.printing.options import Options

__all__ = ["Game", "GameError", "OptionError", "Options", "Part", "Problem", "Report", "build", "check", "load"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `spielpresse --help` does not wait for the whole pipeline.
    if name in __all__:
        return getattr(import_module("generator.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
