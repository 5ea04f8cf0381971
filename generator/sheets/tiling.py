"""Spreads a board across several sheets, with strips for gluing them together."""

import math

from generator.core.components import Component
from generator.core.geometry import TOLERANCE, Rect, Size
from generator.sheets import marks
from generator.sheets.layout import Sheet, Slot, Tab

OVERLAP = 8.0
# The picture goes on this far under the next sheet, so that no white shows if it is glued a little off.
_ART_UNDER_JOINT = 2.0


def tile_board(board: Component, paper: Size, area: Rect, bleed: float) -> list[Sheet]:
    """Lay out the sheets of each copy of a board.

    Each is cut at its top and left edge, and glued onto the strips of the sheets before it.
    """
    turn = min(
        (0, 1), key=lambda turn: math.prod(_count_columns_and_rows(board.size.rotate() if turn else board.size, area))
    )
    size = board.size.rotate() if turn else board.size
    columns, rows = _count_columns_and_rows(size, area)
    part = Size(_measure_part(size.width, columns), _measure_part(size.height, rows))
    trim = Rect(
        area.x + (area.width - part.width) / 2, area.y + min(marks.MARK_LENGTH, (area.height - part.height) / 2), *part
    )
    at_side = marks.needs_label_at_side(paper, trim)
    room = marks.find_room_for_marks(paper, at_side)
    inked = Rect.around([trim, trim.grow(bleed).clip(marks.find_room_for_bleed(room))])
    strip = OVERLAP - _ART_UNDER_JOINT
    sheets = []
    for number in range(1, columns * rows + 1):
        row, column = divmod(number - 1, columns)
        box = Rect(trim.x - column * (part.width - OVERLAP), trim.y - row * (part.height - OVERLAP), *size)
        right = trim.right - strip if column + 1 < columns else inked.right
        bottom = trim.bottom - strip if row + 1 < rows else inked.bottom
        tabs = []
        if column + 1 < columns:
            tabs.append(Tab(Rect(right, trim.y, strip, trim.height), number + 1))
        if row + 1 < rows:
            tabs.append(Tab(Rect.between(trim.x, bottom, min(right, trim.right), trim.bottom), number + columns))
        slot = Slot(board, board.pieces[0], box, Rect.between(inked.x, inked.y, right, bottom), turn)
        lines = tuple(marks.list_cut_marks([trim], inked, room))
        sheets.append(Sheet((slot,), lines, tabs=tuple(tabs), label_at_side=at_side, part=(number, columns, rows)))
    return [sheet._replace(slots=(sheet.slots[0]._replace(piece=piece),)) for piece in board.copies for sheet in sheets]


def _count_columns_and_rows(size: Size, area: Rect) -> tuple[int, int]:
    columns, rows = (
        max(1, math.ceil((length - OVERLAP) / (room - OVERLAP) - TOLERANCE))
        for length, room in zip(size, area.size, strict=True)
    )
    return columns, rows


def _measure_part(length: float, count: int) -> float:
    return (length + (count - 1) * OVERLAP) / count
