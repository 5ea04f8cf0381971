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
    """Raised when a template needs the real values of the columns in `names`, or of all if there are none.

    It is not an Exception, since Jinja and its filters catch those.
    """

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


def make_marker(placeholder: Placeholder) -> str:
    return f"{MARK}{placeholder._name}{END}"


def is_of_cell(placeholder: Placeholder) -> bool:
    """Whether the placeholder stands for a `Cell`, which is printed differently from how it is stored."""
    return placeholder._is_of_cell


def find_marked_names(text: str) -> list[str]:
    return _MARKER.findall(text)


def need_values(value: object) -> None:
    """Raise `ValueNeeded` if the value is a placeholder or holds a marker.

    Call this wherever a marker would be mistaken for the real value.
    """
    if isinstance(value, Placeholder):
        value._refuse()
    if isinstance(value, str) and MARK in value:
        raise ValueNeeded(*find_marked_names(value))


def fill_markers(text: str, value_of: Callable[[str], str]) -> str:
    return _MARKER.sub(lambda match: value_of(match[1]), text)
