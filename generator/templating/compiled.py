"""Caches compiled templates, since compiling one takes longer than setting a hundred cards.

Every result stays in memory for the next edition or keystroke. Results for built-in templates and phrases are also
stored in the cache folder for the next start. A user's own text is never written there. A site brings the browser a
cache folder that is filled already.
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
from generator.host.storage import cache_folder, write_all

_Result = TypeVar("_Result")
# Besides Jinja itself, these files decide what a source compiles to, so a change in them voids the cache.
_COMPILERS = ("repairs", "sandbox", "template_logic", "templates", "variables")


class BuiltIn(str):
    """The source of a template or phrase that ships with spielpresse."""

    __slots__ = ()


def compile_cached(source: str, settings: tuple[object, ...], make: Callable[[], _Result]) -> _Result:
    """Return what `make` compiles from the source, from the cache if it is there.

    `settings` must hold everything else that the result depends on. The result must be a value that `marshal` can
    store.
    """
    if not (entry := _get_cache_entry(source, settings)):
        is_built_in = isinstance(source, BuiltIn)
        entry.append(_compile_with_disk_cache(repr((source, settings)), make) if is_built_in else make())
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
        if version == _describe_compiler_version():
            return result
    result = make()
    with suppress(GameError):
        write_all([(cache_folder() / name, marshal.dumps((_describe_compiler_version(), result)))])
    return result


@cache
def _describe_compiler_version() -> str:
    # A browser has them as bytecode, with another suffix.
    sources = b"".join(Path(__file__).with_stem(name).read_bytes() for name in _COMPILERS)
    return f"{sys.version} {jinja2.__version__} {hashlib.sha256(sources).hexdigest()}"
