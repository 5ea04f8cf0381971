"""A table that works out what it lacks."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_MOST_KEPT = 50_000


class Memo(dict[_Key, _Value]):
    """For what is looked up for every word, where a plain lookup saves the call of a cached function."""

    def __init__(self, make: Callable[[_Key], _Value]) -> None:
        self._make = make

    def __missing__(self, key: _Key) -> _Value:
        if len(self) > _MOST_KEPT:
            self.clear()
        value = self[key] = self._make(key)
        return value
