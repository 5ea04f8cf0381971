"""A booklet's pages, two to a side, for folding across the middle of the sheet."""

from dataclasses import replace

from generator.core.components import Component, Piece
from generator.core.geometry import Rect, Size
from generator.sheets.layout import Sheet, Slot


def sheets(booklet: Component, paper: Size, area: Rect, *, has_backs: bool) -> list[Sheet]:
    """With backs, the sheets lie in each other. Without, each holds facing pages, to be glued back to back."""
    pages, last = booklet.pieces, len(booklet.pieces) - 1
    if has_backs:
        spreads = [
            (replace(pages[last - at], back=pages[last - at - 1].front), replace(pages[at], back=pages[at + 1].front))
            for at in range(0, len(pages) // 2, 2)
        ]
    else:
        spreads = [(pages[at - 1], pages[at]) for at in range(0, len(pages), 2)]
    return [
        Sheet(tuple(_slot(booklet, page, half, paper, area) for half, page in enumerate(spread))) for spread in spreads
    ]


def _slot(booklet: Component, page: Piece, half: int, paper: Size, area: Rect) -> Slot:
    """Turned clockwise, the left page lies on the upper half."""
    side = Size(paper.width, paper.height / 2)
    box = Rect.shrink_to_fit(booklet.size.rotate(), Size(area.width, side.height - 2 * area.y), side).move(
        0, half * side.height
    )
    return Slot(booklet, page, box, box.grow(1), turn=1)
