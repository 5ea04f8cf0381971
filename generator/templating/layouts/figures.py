"""Arranges labelled values, such as "Größe 70 cm", as a tidy list."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.core.geometry import MM_PER_POINT, Rect, Size
from generator.tables.reading import Row
from generator.templating.layouts import estimates

INSET, GAP = 1.4, 1.6
_SMALLEST_PT = 6
# A row is at least so much higher than its text, and at most so many times as high as one line.
_AIR, _AIRIEST = 0.7, 1.9
# Values up to this width in ems stand flush right, like numbers. Longer ones start at a common line.
_SHORT_VALUE = 6.5


class Figures(NamedTuple):
    """What a deck's list must have room for."""

    # The most figures on one card.
    most: int = 0
    label: str = ""
    value: str = ""

    @classmethod
    def of(cls, rows: Sequence[Row], labels: dict[str, str]) -> "Figures":
        values = (
            value for column in labels for value in estimates.pick_longest(row.cells.get(column, "") for row in rows)
        )
        return cls(
            max(sum(bool(row.cells.get(column)) for column in labels) for row in rows),
            max(labels.values(), key=estimates.measure_ems, default=""),
            max(values, key=estimates.measure_ems, default=""),
        )


class Grid(NamedTuple):
    across: int
    down: int
    points: float
    label_width: float
    # The least that a row needs.
    row_height: float
    is_flush_right: bool

    @property
    def height(self) -> float:
        return self.down * self.row_height

    def list_cells(self, box: Rect, count: int) -> Iterator[Rect]:
        """The places of the figures, in the order of reading."""
        height = min(box.height / self.down, max(self.row_height, _AIRIEST * self.points * MM_PER_POINT * 1.2))
        width, top = (box.width - GAP * (self.across - 1)) / self.across, box.centre[1] - height * self.down / 2
        for at in range(count):
            yield Rect(box.x + at % self.across * (width + GAP), top + at // self.across * height, width, height)


def plan_grid(figures: Figures, width: float, points: float, across: int = 1) -> Grid:
    em, room = points * MM_PER_POINT, (width - GAP * (across - 1)) / across - 2 * INSET
    label, value = estimates.measure_ems(figures.label) * em, estimates.measure_ems(figures.value, is_bold=True) * em
    # A choice stays close to its letter.
    is_short = value <= _SHORT_VALUE * em and not (len(figures.label) == 1 and figures.label.isalnum())
    if not label:
        label_width = 0.0
    elif is_short:
        label_width = max(room * 0.3, room - value - 1)
    else:
        label_width = min(label + 2 * GAP, max(room * 0.45, room - value))
    height = max(
        estimates.measure_height(figures.label, label_width, points),
        estimates.measure_height(figures.value, room - label_width, points, is_bold=True),
    )
    return Grid(across, math.ceil(figures.most / across), points, label_width, height + _AIR, is_short)


def plan_lowest_grid(figures: Figures, width: float, points: float) -> Grid:
    """Figures stand side by side only if there are many, and none of them then takes a second line."""
    single = plan_grid(figures, width, points)
    wider = (plan_grid(figures, width, points, across) for across in (2, 3) if figures.most > 2 * across - 1)
    one_line = points * MM_PER_POINT * estimates.LEADING + _AIR + 0.01
    return min([single, *(grid for grid in wider if grid.row_height <= one_line)], key=lambda grid: grid.height)


def fit_grid(figures: Figures, size: Size, points: float) -> Grid:
    """The grid with the largest type that fits, in one column if that is as large."""
    while True:
        for grid in (plan_grid(figures, size.width, points), plan_lowest_grid(figures, size.width, points)):
            if grid.height <= size.height + 0.1:
                return grid
        if points <= _SMALLEST_PT:
            return grid
        points = max(_SMALLEST_PT, points - 0.5)
