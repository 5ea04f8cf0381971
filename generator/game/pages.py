"""The formats of pages that are read: a sheet, and a booklet's page."""

from typing import NamedTuple

from generator.core.geometry import Size

PAGE = Size(190, 273)
TOP, LEFT, GUTTER = 15.0, 3.0, 8.0


class PageFormat(NamedTuple):
    size: Size
    first_top: float
    columns: int
    # The number of pages is a multiple of this.
    step: int = 1
    # How many of the pages hold no rules.
    covers: int = 0

    @property
    def width(self) -> float:
        return self.size.width - 2 * LEFT

    @property
    def bottom(self) -> float:
        return self.size.height - LEFT

    def count_pages(self, pages: int) -> int:
        return -(-(pages + self.covers) // self.step) * self.step


SHEET = PageFormat(PAGE, 36, 2)
# A5 with a margin of 10 mm.
BOOKLET = PageFormat(Size(128, 190), TOP, 1, 4, 2)
