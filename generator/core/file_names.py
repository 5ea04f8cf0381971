"""Makes file names that are valid on Windows, macOS and Linux, and numbers a name that is taken."""

import itertools
import re
from collections.abc import Collection, Iterator

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LONGEST_NAME = 60


def make_safe_name(text: str) -> str:
    """Turn a text into a file name, without a suffix, that is valid on every system."""
    name = re.sub(r"[^\w-]+", "-", text).strip("-")[:_LONGEST_NAME] or "unnamed"
    return f"{name}_" if _RESERVED_ON_WINDOWS.fullmatch(name) else name


def find_unused_name(wish: str, taken: Collection[str], joint: str = " ") -> str:
    return next(name for name in _number_names(wish, joint) if name not in taken)


def find_unused_file_name(wish: str, taken: Collection[str]) -> str:
    """Return a safe name that is not taken, numbered if necessary.

    `taken` must be in lower case, since Windows and macOS ignore the case of file names.
    """
    return next(name for name in _number_names(make_safe_name(wish), "-") if name.casefold() not in taken)


def _number_names(name: str, joint: str) -> Iterator[str]:
    """Yields the name, and then the name with 2, 3 and so on after it."""
    yield name
    yield from (f"{name}{joint}{number}" for number in itertools.count(2))


def is_portable(part: str) -> bool:
    """Whether every system can hold a file or folder of this name."""
    is_reserved = _RESERVED_ON_WINDOWS.fullmatch(part.partition(".")[0])
    return not (is_reserved or re.search(r'[<>:"|?*\x00-\x1f]|[. ]$', part))
