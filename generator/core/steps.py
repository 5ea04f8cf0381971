"""Long work is written as a generator, so that the caller can show its progress, interleave it or stop it."""

from collections.abc import Generator, Iterable
from typing import NamedTuple, TypeVar, cast

_Item = TypeVar("_Item")


class Progress(NamedTuple):
    done: int
    total: int


Steps = Generator[Progress, None, _Item]


def collect(items: Iterable[_Item], total: int) -> Steps[list[_Item]]:
    found: list[_Item] = []
    yield Progress(0, total)
    for item in items:
        found.append(item)
        yield Progress(len(found), total)
    return found


def run_to_end(steps: Steps[_Item]) -> _Item:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(_Item, end.value)
