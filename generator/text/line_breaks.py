"""Finds where a paragraph's lines end, from the widths of its words alone. Lengths are in ems."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from operator import add
from typing import NamedTuple

from generator.core.geometry import TOLERANCE

_BALANCE_STEP = 0.05
_NUMBER = re.compile(r"\d{1,2}\.")

# A breaker takes a word's index and the room that is left on the line. It splits the word and returns the widths of
# both parts, or returns None if the word cannot be split to fit.
Breaker = Callable[[int, float], tuple[float, float] | None]


class LineSlice(NamedTuple):
    """The words of one line, as a slice of its paragraph."""

    start: int
    stop: int
    indent: float
    width: float


class ParagraphWidths(NamedTuple):
    """A paragraph as if it were one long line: each word's width, and where it ends."""

    widths: list[float]
    ends: list[float]
    # The space before each word. The second part of a broken word has none.
    spaces: list[float]
    # The indent of all lines but the first, if the paragraph is a list item.
    hanging: float

    @classmethod
    def of(
        cls, first_word: str, widths: list[float], spaces: list[float], *, is_item: bool = False
    ) -> "ParagraphWidths":
        # A numbered paragraph hangs even if it stands alone, as those of the rules do.
        hangs = is_item or (len(widths) > 1 and spaces[1] and _NUMBER.fullmatch(first_word))
        ends = list(accumulate(map(add, widths, spaces)))
        return cls(widths, ends, spaces, widths[0] + spaces[1] if hangs else 0)

    def copy(self) -> "ParagraphWidths":
        return ParagraphWidths(list(self.widths), list(self.ends), list(self.spaces), self.hanging)

    def slice_line(self, start: int, stop: int, indent: float) -> LineSlice:
        return LineSlice(start, stop, indent, self.ends[stop - 1] - (self.ends[start] - self.widths[start]))

    def break_lines(self, width: float, breaker: Breaker | None = None) -> list[LineSlice]:
        """Break the paragraph into lines. When `breaker` splits a word, this object's lists are updated too."""
        widths, ends, spaces, hanging = self
        lines, start, indent = [], 0, 0.0
        while start < len(ends):
            left = ends[start] - widths[start]
            stop = bisect_right(ends, right := left + width + TOLERANCE - indent, start)
            if breaker and stop < len(ends) and (parts := breaker(stop, right - ends[stop] + widths[stop])):
                ends.insert(stop, ends[stop] - widths[stop] + parts[0])
                widths[stop : stop + 1] = parts
                spaces.insert(stop + 1, 0)
                stop += 1
            elif stop == start:
                stop += 1
            lines.append(LineSlice(start, stop, indent, ends[stop - 1] - left))
            start, indent = stop, hanging
        return lines

    def balance(self, lines: list[LineSlice]) -> list[LineSlice]:
        """Break the paragraph again into the same number of lines, of about equal length."""
        while len(lines) > 1:
            attempt = self.break_lines(narrower := max(line.width for line in lines) - _BALANCE_STEP)
            if len(attempt) != len(lines) or any(line.width > narrower + TOLERANCE for line in attempt):
                break
            lines = attempt
        return lines

    def avoid_lone_word(self, lines: list[LineSlice], width: float) -> list[LineSlice]:
        """If the last line has only one word, move the word before it down too, where that fits."""
        if len(lines) < 2 or lines[-1].stop - lines[-1].start > 1:
            return lines
        *others, above, last = lines
        moved = above.stop - 1
        if moved - above.start < 2 or not (self.spaces[moved] and self.spaces[last.start]):
            return lines
        last = self.slice_line(moved, last.stop, last.indent)
        return (
            [*others, self.slice_line(above.start, moved, above.indent), last]
            if last.indent + last.width <= width
            else lines
        )
