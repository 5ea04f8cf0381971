"""The values that describe a sheet."""

from typing import Literal, NamedTuple

from generator.core.components import Component, Piece
from generator.core.geometry import Line, Rect

# The axis whose coordinate is mirrored when a sheet is turned over or folded.
Axis = Literal["x", "y"]


class Slot(NamedTuple):
    """One face on the paper. `box` is the trim of the whole face after turning; `window` is the part that shows."""

    component: Component
    piece: Piece
    box: Rect
    window: Rect
    # The number of clockwise quarter turns.
    turn: int = 0
    is_back: bool = False
    # How far the face shows beyond its outline, if the outline is not a rectangle.
    bleed: float = 0


class Tab(NamedTuple):
    """A strip of a board sheet that is glued under sheet `under`."""

    box: Rect
    under: int


class Sheet(NamedTuple):
    """One side of a sheet of paper. Paper is always upright, as mixed orientations confuse duplex printers."""

    slots: tuple[Slot, ...] = ()
    marks: tuple[Line, ...] = ()
    fold: Line | None = None
    tabs: tuple[Tab, ...] = ()
    # The label and measuring line run along the bottom edge, or else up the left one.
    label_at_side: bool = False
    # On a board's sheet, this is the sheet's number from 1, and how many columns and rows of sheets there are.
    part: tuple[int, int, int] | None = None
    # In a print of several sets, these are the numbers of those on this sheet.
    sets: range = range(0)

    @property
    def components(self) -> list[Component]:
        return list(dict.fromkeys(slot.component for slot in self.slots))
