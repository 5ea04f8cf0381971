"""Keeps what is compiled from a template, which takes longer than setting a hundred cards.

All of it stays in memory for the next edition or keystroke. That of a built-in text also lies in the cache folder for
the next start. Nothing of a user's is ever written there.
"""

import hashlib
import marshal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

import jinja2

from generator.core.problems import GameError
from generator.host.storage import HAS_CACHE, cache_folder, write_all

_Result = TypeVar("_Result")
# Besides Jinja, these decide what a source compiles to.
_COMPILERS = ("sandbox.py", "template_logic.py", "templates.py")


class BuiltIn(str):
    """The source of a template or phrase that ships with spielpresse."""

    __slots__ = ()


def compile_cached(source: str, settings: tuple[object, ...], make: Callable[[], _Result]) -> _Result:
    """`settings` are all else that the result depends on. It must be a value that `marshal` takes."""
    if not (entry := _get_cache_entry(source, settings)):
        uses_disk = isinstance(source, BuiltIn) and HAS_CACHE
        entry.append(_compile_with_disk_cache(repr((source, settings)), make) if uses_disk else make())
    return cast(_Result, entry[0])


@lru_cache(maxsize=2000)
def _get_cache_entry(_source: str, _settings: tuple[object, ...]) -> list[Any]:
    """Return the list that holds this source's result, or is empty until it has been compiled.

    The caller fills it, because a cache that took `make` as an argument would keep every game's sandbox alive.
    """
    return []


def _compile_with_disk_cache(key: str, make: Callable[[], Any]) -> Any:
    name = f"templates/{hashlib.sha256(f'{sys.implementation.cache_tag}{key}'.encode()).hexdigest()}"
    with suppress(GameError, OSError, EOFError, ValueError, TypeError):
        version, result = marshal.loads((cache_folder() / name).read_bytes())
        if version == _version():
            return result
    result = make()
    with suppress(GameError):
        write_all([(cache_folder() / name, marshal.dumps((_version(), result)))])
    return result


@cache
def _version() -> str:
    sources = b"".join((Path(__file__).parent / name).read_bytes() for name in _COMPILERS)
    return f"{sys.version} {jinja2.__version__} {hashlib.sha256(sources).hexdigest()}"
