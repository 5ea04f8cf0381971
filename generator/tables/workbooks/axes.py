"""The rows or the columns of a sheet: how large each is, and which are hidden."""

import bisect
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple


class _Run(NamedTuple):
    first: int
    end: int
    size: float
    is_hidden: bool


class Axis:
    """Rows and columns are numbered from 1, and measured in points."""

    def __init__(self, usual_size: float) -> None:
        self.usual_size = usual_size
        self._runs: list[_Run] = []

    def add(self, first: int, count: int, size: float | None, *, is_hidden: bool) -> None:
        """Describe some rows or columns. They come in rising order, and those left out have the usual size."""
        end = self._runs[-1].end if self._runs else 1
        if first > end:
            self._append(_Run(end, first, self.usual_size, False))
        if first + count > end:
            self._append(_Run(max(first, end), first + count, size or self.usual_size, is_hidden or size == 0))

    def is_hidden(self, number: int) -> bool:
        return self._get_run(number).is_hidden

    def get_size(self, number: int) -> float:
        return self._get_run(number).size

    def locate(self, position: float) -> tuple[int, float]:
        """Return the row or column at this distance from the sheet's corner, and the distance from its own edge."""
        index = bisect.bisect_right(self._starts, position := max(0, position)) - 1
        run = self._runs[index] if index < len(self._runs) else self._get_rest()
        count, offset = divmod(position - self._starts[index], run.size)
        return run.first + int(count), offset

    def find_covered(self, number: int, offset: float, length: float) -> int:
        """Return the row or column of a picture that starts at `offset` in this one.

        A picture that was placed by hand often reaches a little into the row above its own.
        """
        size = self.get_size(number)
        return number + 1 if offset > 0 and size - offset < min(size, length) / 2 else number

    @cached_property
    def _starts(self) -> list[float]:
        starts = [0.0]
        for run in self._runs:
            starts.append(starts[-1] + (0 if run.is_hidden else (run.end - run.first) * run.size))
        return starts

    def _append(self, run: _Run) -> None:
        if self._runs and self._runs[-1][2:] == run[2:]:
            run = _Run(self._runs.pop().first, *run[1:])
        self._runs.append(run)

    def _get_run(self, number: int) -> _Run:
        index = bisect.bisect_right(self._runs, number, key=lambda run: run.end)
        return self._runs[index] if index < len(self._runs) else self._get_rest()

    def _get_rest(self) -> _Run:
        end = self._runs[-1].end if self._runs else 1
        return _Run(end, end, self.usual_size, False)


def name_column(number: int) -> str:
    letters = ""
    while number > 0:
        number, rest = divmod(number - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return letters


def name_cell(row: int, column: int) -> str:
    return f"{name_column(column)}{row}"


def name_ranges(numbers: Iterable[int]) -> list[str]:
    """Turn 2, 3, 4 and 7 into "2–4" and "7"."""
    ranges: list[list[int]] = []
    for number in sorted(set(numbers)):
        if ranges and ranges[-1][-1] == number - 1:
            ranges[-1][1:] = [number]
        else:
            ranges.append([number])
    return ["–".join(map(str, ends)) for ends in ranges]
