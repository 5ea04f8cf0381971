"""Keeps what is compiled from a template, which takes longer than setting a hundred cards.

All of it stays in memory for the next edition or keystroke. That of a built-in text also lies in the cache folder for
the next start. Nothing of a user's is ever written there.
"""

import hashlib
import marshal
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import jinja2

from generator.core.problems import GameError
from generator.host.storage import HAS_CACHE, cache_folder, write_all

_Result = TypeVar("_Result")
_MOST_KEPT = 2000
# Besides Jinja, these decide what a source compiles to.
_COMPILERS = ("sandbox.py", "template_logic.py", "templates.py")
_kept: dict[Hashable, Any] = {}


class BuiltIn(str):
    """The source of a template or phrase that ships with spielpresse."""

    __slots__ = ()


def compile_cached(source: str, settings: tuple[object, ...], make: Callable[[], _Result]) -> _Result:
    """`settings` are all else that the result depends on. It must be a value that `marshal` takes."""
    if (result := _kept.get(key := (source, settings))) is None:
        if len(_kept) > _MOST_KEPT:
            _kept.clear()
        result = _kept[key] = (
            _compile_with_disk_cache(repr(key), make) if isinstance(source, BuiltIn) and HAS_CACHE else make()
        )
    return cast(_Result, result)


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
