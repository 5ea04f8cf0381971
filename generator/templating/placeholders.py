"""Stand-ins for a row's cells, so that a template is filled and read once for all the cards that it draws alike.

A placeholder can be printed, which leaves its marker, and asked whether it is empty. Anything else that a template
does with it raises `ValueNeeded`; that column is then filled in as it is.
"""

import re
from collections.abc import Callable
from typing import NoReturn

# Noncharacters, which Unicode sets aside for such use.
MARK, END = "\ufdd0", "\ufdd1"
_MARKER = re.compile(f"{MARK}([^{END}]*){END}")


class ValueNeeded(BaseException):
    """No Exception, since Jinja and its filters catch those. Without `names`, every value is needed."""

    def __init__(self, *names: str) -> None:
        self.names = names


class Placeholder:
    __slots__ = ("_is_of_cell", "_name")

    def __init__(self, name: str, *, is_of_cell: bool = False) -> None:
        self._name, self._is_of_cell = name, is_of_cell

    def __bool__(self) -> bool:
        return True

    def _refuse(self, *_: object) -> NoReturn:
        raise ValueNeeded(self._name)

    __str__ = __repr__ = __format__ = __hash__ = __len__ = __iter__ = __contains__ = __getitem__ = _refuse
    __getattr__ = __int__ = __float__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse


def marker(placeholder: Placeholder) -> str:
    return f"{MARK}{placeholder._name}{END}"


def is_of_cell(placeholder: Placeholder) -> bool:
    """Whether what it stands for is printed otherwise than it is stored."""
    return placeholder._is_of_cell


def names_in(text: str) -> list[str]:
    return _MARKER.findall(text)


def need_values(value: object) -> None:
    """For a place where a marker would be taken for the value itself."""
    if isinstance(value, Placeholder):
        value._refuse()
    if isinstance(value, str) and MARK in value:
        raise ValueNeeded(*names_in(value))


def fill_markers(text: str, value_of: Callable[[str], str]) -> str:
    return _MARKER.sub(lambda match: value_of(match[1]), text)
