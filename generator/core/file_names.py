"""Makes and checks file names that are valid on Windows, macOS and Linux."""

import itertools
import re
from collections.abc import Collection

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LONGEST_NAME = 60


def make_safe_name(text: str) -> str:
    """Turn a text into a file name, without a suffix, that is valid on every system."""
    name = re.sub(r"[^\w-]+", "-", text).strip("-")[:_LONGEST_NAME] or "unnamed"
    return f"{name}_" if _RESERVED_ON_WINDOWS.fullmatch(name) else name


def find_unused_file_name(wish: str, taken: Collection[str]) -> str:
    """Return a safe name that is not taken, numbered if necessary.

    `taken` must be in lower case, since Windows and macOS ignore the case of file names.
    """
    names = (make_safe_name(wish) + (f"-{number}" if number > 1 else "") for number in itertools.count(1))
    return next(name for name in names if name.casefold() not in taken)


def is_portable(part: str) -> bool:
    """Whether every system can hold a file or folder of this name."""
    is_reserved = _RESERVED_ON_WINDOWS.fullmatch(part.partition(".")[0])
    return not (is_reserved or re.search(r'[<>:"|?*\x00-\x1f]|[. ]$', part))
